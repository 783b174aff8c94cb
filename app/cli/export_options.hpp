#pragma once

#include "cli/scene_options.hpp"
#include "scene/exporter.hpp"

namespace vf {

/// What `render` and `animate` both take. What is not given stays as the file has it.
struct ExportOptions {
  SceneOptions scene;
  fs::path output;
  std::optional<glm::ivec2> size;
  std::optional<double> quality;
  std::optional<uint64_t> seed;
  std::optional<bool> transparent;
  Encoding encoding;
  bool allow_unsupported = false;
  bool allow_kernel = false;
  Share share;
};

/// The files and the output, then the command's own options, then those that both commands have.
std::vector<Option> export_options(ExportOptions& options, const std::string& output_help,
                                   const std::vector<Option>& own);

/// With the options applied to the project that these files held. It has yet to be checked.
ExportRequest make_request(const ExportOptions& options, Project project, const std::vector<fs::path>& files);

/// As check_export, and it names the option that would let a refused scene through.
void check_request(const ExportRequest& request);

/// If the output is a scene file or a .flame file, saves the project there and returns true.
bool save_in_place_of_drawing(const ExportRequest& request);

/// Whether the output is a folder to put files in: one that exists, or a name that ends in a slash.
bool names_folder(const fs::path& output);

/// The error's message, after the input's name unless it names a file already.
std::string blame(const fs::path& input, const std::exception& error);

/// Runs the work, and blames the input for any failure but bad usage.
void blaming(const fs::path& input, const std::function<void()>& work);

}  // namespace vf
