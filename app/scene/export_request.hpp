#pragma once

#include "core/error.hpp"
#include "core/image_file.hpp"
#include "scene/project.hpp"

namespace vf {

/// A flame needs something that we lack, and the request does not allow that.
class UnsupportedError : public Error {
 public:
  using Error::Error;
};

struct ExportRequest {
  Project project;  ///< Its view gives the size, quality, seed and transparency.
  /// The extension chooses the format. For an animation it is a video (.mp4, .webm, .gif), or a name as
  /// frame_path takes it.
  fs::path output;
  bool animate = false;
  Encoding encoding;
  bool allow_unsupported = false;  ///< Draw a flame even if it needs something that we lack.
  std::vector<fs::path> inputs;    ///< Files that must not be replaced, besides those the scene links to.
  bool makes_folder = false;       ///< The output's, if it is missing.
};

/// Throws an Error that says why the export could not succeed. It is quick, and a refusal leaves nothing
/// behind.
void check_export(const ExportRequest& request);

/// Throws a FileError if the output is one of the inputs, by any name, or cannot be written.
void check_output(const fs::path& output, std::span<const fs::path> inputs);

/// The request's inputs and the files that its scene links to.
std::vector<fs::path> all_inputs(const ExportRequest& request);

/// A sentence for each flame to be drawn that needs something we lack.
std::vector<std::string> missing_features(const ExportRequest& request);

/// The frame's number replaces {frame}, %04d or a run of # in the file's name; else it ends the name.
fs::path frame_path(const fs::path& pattern, int frame);

/// A word that changes with anything that changes the request's pixels, and from which nothing can be
/// read back. A rerun tells by it which outputs are finished.
std::string job_stamp(const ExportRequest& request);

}  // namespace vf
