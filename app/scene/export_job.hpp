#pragma once

#include <atomic>
#include <future>

#include "core/image_file.hpp"
#include "scene/project.hpp"

namespace vf {

struct ExportRequest {
  Project project;  ///< Its view gives the size, quality, seed and transparency.
  /// The extension chooses the format. For an animation it is a video (.mp4, .webm, .gif), or a picture
  /// whose name is given the frame's number.
  fs::path output;
  bool animate = false;
  Encoding encoding;
  bool allow_unsupported = false;  ///< Draw a flame even if it needs something that we lack.
  std::vector<fs::path> inputs;    ///< Files that must not be replaced, besides those the scene links to.
};

/// Throws an Error that says why the export could not succeed. It is quick and leaves nothing behind.
void check_export(const ExportRequest& request);

/// An export on a thread and an OpenCL context of its own. Destroying it cancels it.
class ExportJob {
 public:
  /// Throws what check_export throws.
  ExportJob(const Device& device, ExportRequest request);
  ~ExportJob();
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;

  double fraction() const { return fraction_; }
  std::optional<double> seconds_left() const;
  void cancel() { cancelled_ = true; }
  bool done() const;
  /// Waits, and returns the notices that the user should see. Throws what went wrong, or Cancelled.
  std::vector<std::string> result() const { return result_.get(); }

 private:
  Stopwatch clock_;
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::shared_future<std::vector<std::string>> result_;
};

/// Saves pixels from the screen as a PNG under a name that no file in the folder has, and returns its
/// path. Given the project, with the picture's size in its view, the PNG reopens as that scene.
fs::path save_screenshot(const fs::path& folder, const Image& image, const Project* project = nullptr);

}  // namespace vf
