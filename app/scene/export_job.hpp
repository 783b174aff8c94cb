#pragma once

#include <atomic>
#include <future>

#include "scene/export_request.hpp"

namespace vf {

/// An export on a thread and an OpenCL context of its own. Destroying it cancels it.
class ExportJob {
 public:
  /// Throws what check_export throws.
  ExportJob(const Device& device, ExportRequest request);
  ~ExportJob();
  ExportJob(const ExportJob&) = delete;
  ExportJob& operator=(const ExportJob&) = delete;

  double fraction() const { return fraction_; }
  std::optional<double> seconds_left() const { return clock_.seconds_left(fraction_); }
  void cancel() { cancelled_ = true; }
  bool done() const;
  /// Waits, and returns the notices that the user should see. Throws what went wrong, or Cancelled.
  std::vector<std::string> result() const { return result_.get(); }

 private:
  std::vector<std::string> run(const Device& device, const ExportRequest& request);

  Stopwatch clock_;
  std::atomic<double> fraction_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::shared_future<std::vector<std::string>> result_;
};

/// Saves pixels from the screen as a PNG under a name that no file in the folder has, and returns its
/// path. Given the project, the PNG reopens as that scene at the picture's size.
fs::path save_screenshot(const fs::path& folder, const Image& image, const Project* project = nullptr);

}  // namespace vf
