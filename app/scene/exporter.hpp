#pragma once

#include <future>

#include "scene/export_request.hpp"
#include "scene/tiles.hpp"

namespace vf {

/// The part of a job's frames or pictures that one run makes.
struct Share {
  int first = 0;
  std::optional<int> last;  ///< Included.
  int shard = 0;
  int shards = 1;
  bool redo = false;  ///< Makes even those that an earlier run finished.

  bool holds(int index) const {
    return index >= first && index <= last.value_or(index) && index % shards == shard;
  }
};

/// A picture that has been drawn, and is still being written.
struct PendingPicture {
  Drawn drawn;
  std::future<void> written;
};

struct FilmSummary {
  int written = 0;  ///< Frames.
  int skipped = 0;
  std::vector<std::string> notices;
};

/// Makes files of scenes on one device, and keeps its built kernels from one to the next. The requests
/// have passed check_export.
class Exporter {
 public:
  /// The device starts in the background, so that the caller can read its files meanwhile.
  explicit Exporter(const std::function<Device()>& choose);

  /// Waits for the device, and throws if it could not be started.
  const Device& device() const;

  /// Throws an Error that says why if a flame draws nothing.
  PendingPicture picture(const ExportRequest& request, const ProgressFn& progress,
                         const std::string& stamp = {});

  FilmSummary film(const ExportRequest& request, const Share& share, const ProgressFn& progress);

 private:
  struct Engine;
  std::shared_future<std::shared_ptr<Engine>> engine_;
};

/// Checks the request and makes its files, in an OpenCL context of its own. Returns the notices that the user
/// should see.
std::vector<std::string> run_export(const Device& device, const ExportRequest& request,
                                    const ProgressFn& progress = ignore_progress);

}  // namespace vf
