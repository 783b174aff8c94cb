#include "scene/exporter.hpp"

#include <fmt/format.h>

#include <thread>

#include "core/error.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_renderer.hpp"
#include "scene/video.hpp"

namespace vf {
namespace {

ProgressFn part_of(const ProgressFn& progress, size_t done, size_t count) {
  return [=, &progress](double fraction) { progress((done + fraction) / count); };
}

std::vector<int> frames_of(const Animation& animation, const Share& share) {
  // A range may name the frame after the last, which in a loop is the first again.
  const int count = frame_count(animation);
  if (share.first > count || share.last.value_or(0) > count) {
    throw Error("The range reaches past the animation, whose frames are 0 to {}.", count - 1);
  }
  std::vector<int> frames;
  for (int frame = share.first; frame <= share.last.value_or(count - 1); ++frame) {
    if (share.holds(frame)) frames.push_back(frame);
  }
  return frames;
}

/// Damage in any frame of a gzipped series shows only at its end, which may still be loading.
void await_checksums(const Scene& scene, const ProgressFn& progress) {
  const auto* volumes = std::get_if<VolumeScene>(&scene);
  if (!volumes) return;
  for (const Layer& layer : volumes->layers) {
    if (has_suffix(layer.path, ".nii")) continue;  // It has no checksum.
    while (layer.volume->frames_loaded() < layer.volume->header().frames) {
      if (const std::string error = layer.volume->load_error(); !error.empty()) throw Error("{}", error);
      progress(1);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }
}

}  // namespace

/// Runs one piece of work at a time in the background, each after the one before.
class Backlog {
 public:
  template <class Work>
  void add(Work work) {
    wait();
    running_ = std::async(std::launch::async, std::move(work));
  }
  void wait() {
    if (running_.valid()) running_.get();
  }
  /// Runs this last, and returns without waiting for what came before.
  template <class Work>
  std::future<void> end_with(Work work) {
    return std::async(std::launch::async, [before = std::move(running_), work = std::move(work)]() mutable {
      if (before.valid()) before.get();
      work();
    });
  }

 private:
  std::future<void> running_;
};

struct Exporter::Engine {
  Context context;
  std::unique_ptr<RendererOf<Scene>> renderer = make_scene_renderer(context);

  explicit Engine(Device device) : context(std::move(device)) {}

  /// The file is opened with the first band, so that a kill before then leaves nothing behind.
  template <class Picture>
  PendingPicture draw_as(const Scene& scene, const ExportRequest& request, const fs::path& path,
                         const std::string& stamp, const ProgressFn& progress) {
    const View view = export_view(request.project);
    const ImageHeader header{view.size, view.transparent, request.encoding, picture_settings(scene, view),
                             stamp};
    std::shared_ptr<ImageWriter> writer;
    Backlog backlog;
    const auto take = [&](Picture band) {
      if (!writer) writer = std::make_shared<ImageWriter>(path, header);
      backlog.add([writer, band = std::move(band)] { writer->write(band); });
    };
    Drawn drawn = draw_bands<Picture>(context, *renderer, scene, view, take, progress);
    if (!request.animate && std::holds_alternative<FlameScene>(scene) && drawn.hits == 0) {
      throw Error("{}", drawn.notices.empty() ? "This flame draws nothing here: no point lands in the frame."
                                              : drawn.notices.front());
    }
    await_checksums(scene, progress);
    return {std::move(drawn), backlog.end_with([writer] { writer->commit(); })};
  }

  PendingPicture draw(const Scene& scene, const ExportRequest& request, const fs::path& path,
                      const std::string& stamp, const ProgressFn& progress) {
    return is_deep(path, request.encoding) ? draw_as<FloatImage>(scene, request, path, stamp, progress)
                                           : draw_as<Image>(scene, request, path, stamp, progress);
  }

  void video(const ExportRequest& request, const std::vector<int>& frames, const ProgressFn& progress,
             FilmSummary& summary) {
    const Project& project = request.project;
    const View view = export_view(project);
    VideoWriter writer(request.output, view, project.animation.fps, frames.size());
    Backlog backlog;
    const auto take = [&](Image band) {
      backlog.add([&writer, band = std::move(band)] { writer.write(band); });
    };
    for (const int frame : frames) {
      const Scene scene = scene_at_frame(project.scene, project.animation, frame);
      const ProgressFn part = part_of(progress, summary.written++, frames.size());
      add_notices(summary.notices, draw_bands<Image>(context, *renderer, scene, view, take, part).notices);
    }
    backlog.wait();
    await_checksums(project.scene, progress);
    writer.commit(progress);
  }
};

Exporter::Exporter(const std::function<Device()>& choose)
    : engine_(std::async(std::launch::async, [choose] { return std::make_shared<Engine>(choose()); })) {}

const Device& Exporter::device() const { return engine_.get()->context.device(); }

PendingPicture Exporter::picture(const ExportRequest& request, const ProgressFn& progress,
                                 const std::string& stamp) {
  PendingPicture pending =
      engine_.get()->draw(request.project.scene, request, request.output, stamp, progress);
  add_notices(pending.drawn.notices, missing_features(request));
  return pending;
}

FilmSummary Exporter::film(const ExportRequest& request, const Share& share, const ProgressFn& progress) {
  const Project& project = request.project;
  std::vector<int> frames = frames_of(project.animation, share);
  FilmSummary summary{.notices = missing_features(request)};
  if (is_video(request.output)) {
    if (frames.empty()) throw Error("The range holds no frame.");
    engine_.get()->video(request, frames, progress, summary);
    return summary;
  }
  const auto stamp = [job = job_stamp(request)](int frame) { return fmt::format("{}#{}.", job, frame); };
  summary.skipped = static_cast<int>(std::erase_if(frames, [&](int frame) {
    return !share.redo && has_stamp(frame_path(request.output, frame), stamp(frame));
  }));
  const std::vector<fs::path> inputs = all_inputs(request);
  for (const int frame : frames) {
    if (const fs::path path = frame_path(request.output, frame); fs::exists(path)) check_output(path, inputs);
  }
  std::future<void> written;
  for (const int frame : frames) {
    PendingPicture pending = engine_.get()->draw(scene_at_frame(project.scene, project.animation, frame),
                                                 request, frame_path(request.output, frame), stamp(frame),
                                                 part_of(progress, summary.written++, frames.size()));
    add_notices(summary.notices, pending.drawn.notices);
    if (written.valid()) written.get();
    written = std::move(pending.written);
  }
  if (written.valid()) written.get();
  return summary;
}

std::vector<std::string> run_export(const Device& device, const ExportRequest& request,
                                    const ProgressFn& progress) {
  check_export(request);
  Exporter exporter([&] { return device; });
  if (request.animate) return exporter.film(request, {}, progress).notices;
  PendingPicture pending = exporter.picture(request, progress);
  pending.written.get();
  return std::move(pending.drawn.notices);
}

}  // namespace vf
