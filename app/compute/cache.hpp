#pragma once

#include <list>
#include <mutex>
#include <optional>

#include "compute/device.hpp"
#include "compute/source.hpp"

namespace vf {

/// 32 hexadecimal digits that stand for the bytes.
std::string fingerprint(std::string_view bytes);

/// Stands for all that decides a built program: the text, the options, the device and its driver.
std::string program_key(const ExpandedSource& source, const Device& device);

struct StoredProgram {
  std::string binary;
  std::string log;  ///< As the driver gave it, so that a cached build still shows its warnings.
  bool operator==(const StoredProgram&) const = default;
};

/// Built programs on disk. Several processes may share it. It never throws: what it cannot do is a miss.
struct DiskCache {
  fs::path folder;
  size_t max_bytes = size_t{256} << 20;

  std::optional<StoredProgram> load(const std::string& key) const;
  /// Drops the entries that were used longest ago, to stay within max_bytes.
  void store(const std::string& key, const StoredProgram& program) const;
};

struct BuiltProgram {
  cl::Program program;
  std::string log;
};

/// The programs that one context built last. Any thread may use it.
class MemoryCache {
 public:
  std::optional<BuiltProgram> find(const std::string& key);
  void add(const std::string& key, const BuiltProgram& program);

 private:
  static constexpr size_t capacity = 48;
  std::mutex mutex_;
  std::list<std::pair<std::string, BuiltProgram>> entries_;  ///< The last used comes first.
};

}  // namespace vf
