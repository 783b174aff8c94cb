#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "support/support.hpp"
#include "window/child.hpp"

namespace vf::test {

inline const fs::path brain_file = "/usr/share/mricron/templates/ch2bet.nii.gz";

/// All have one structure, so that one kernel draws them.
inline std::string sample_flame(std::string_view attributes, double shift = 0) {
  return fmt::format(R"(<flame size="64 48" scale="16" quality="20" palette="27" {}>
    <xform weight="1" color="0" spherical="1" coefs="0.6 0.3 -0.4 0.7 {} 0.1"/>
    <xform weight="2" color="1" spherical="1" coefs="0.9 -0.5 0.2 0.4 -0.6 0.3"/>
    <xform weight="1" color="0.5" spherical="0.4" coefs="0.5 0 0 0.5 0 -0.7"/></flame>
)",
                     attributes, 0.5 + shift);
}

inline std::string sample_pack() {
  return "<flames>\n" + sample_flame(R"(name="one")") + sample_flame(R"(name="../two")", 0.3) +
         sample_flame(R"(name="three")", -0.9) + "</flames>\n";
}

struct Finished {
  int status = 0;
  std::string output;  ///< With its errors.
};

/// Runs a program in the folder. Settings are "NAME=VALUE".
inline Finished run_in(const fs::path& folder, std::vector<std::string> command,
                       std::vector<std::string> settings = {}) {
  const TempFolder scratch;
  settings.insert(settings.begin(), {"--unset=DISPLAY", "--chdir=" + folder.string()});
  const int status = Child(std::move(command), scratch / "log", settings).wait();
  return {status, read_file(scratch / "log")};
}

/// A picture's or a video's samples as ffmpeg reads them.
inline std::string read_with_ffmpeg(const fs::path& file, const std::string& pixel_format) {
  const TempFolder folder;
  const Finished ran = run_in(folder.path(), {"ffmpeg", "-v", "error", "-err_detect", "crccheck+explode",
                                              "-i", file, "-f", "rawvideo", "-pix_fmt", pixel_format, "raw"});
  if (ran.status != 0 || !ran.output.empty()) throw Error("ffmpeg: {}", ran.output);
  return read_file(folder / "raw");
}

/// Hidden ones too, in order.
inline std::vector<std::string> names_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::path& path : fs::directory_iterator(folder)) names.push_back(path.filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace vf::test
