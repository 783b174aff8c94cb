#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace vf {

/// A failure that the user can act on. The message is a whole sentence. The program exits with 1.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Reads "path: cause".
class FileError : public Error {
 public:
  template <class... Args>
  FileError(const std::filesystem::path& path, fmt::format_string<Args...> cause, Args&&... args)
      : Error("{}: {}", path.string(), fmt::format(cause, std::forward<Args>(args)...)) {}
};

/// A wrong option or option value. The program exits with 2.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// Thrown out of long work once the user has cancelled it.
class Cancelled : public Error {
 public:
  Cancelled() : Error("Cancelled.") {}
};

}  // namespace vf
