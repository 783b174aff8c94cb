#include "volume/renderer.hpp"

#include <algorithm>
#include <cmath>

#include "volume/first_view.hpp"
#include "volume/render/annotations.hpp"
#include "volume/render/pane_work.hpp"
#include "volume/render/programs.hpp"
#include "volume/render/skip_map.hpp"

namespace vf {
namespace raycast {
namespace {

/// The longest that work stays queued, far below any display's watchdog.
constexpr double max_batch_seconds = 0.05;
/// A first picture that would take longer than this, and than the step, is drawn coarsely first.
constexpr double dragging_seconds = 0.03;
constexpr double still_seconds = 0.1;
constexpr int max_block = 32;
/// A picture's last launch is not waited for if it takes less than this, so that the resolve follows at once.
constexpr double brief_seconds = 0.002;

class VolumeRenderer final : public RendererOf<VolumeScene> {
 public:
  explicit VolumeRenderer(Context& context)
      : context_(context), program_(context), layers_(context), skip_map_(context) {}

  void set(const VolumeScene& scene, const View& view) override {
    const Device& device = context_.device();
    unfinished_.reset();
    const bool rebuilt = program_.update(common_program(device));
    if (rebuilt) skip_map_.forget();
    // If anything below throws, nothing stale is drawn or resumed.
    std::vector<PaneWork> before = std::exchange(work_, {});
    if (layers_.set(scene) || rebuilt) {
      skip_map_.invalidate();
      before.clear();
    }
    const Rect region = view.region();
    finish_ = {.region = {region.origin, region.size},
               .background = view.transparent ? float4(0) : float4(scene.render.background, 1)};
    std::vector<PaneWork> work = plan_work(scene, view);
    for (const PaneWork& pane : work) {
      const std::string& kernel = pane.plan().kernel;
      if (!is_common_kernel(device, kernel) &&
          program_of(kernel).update(pane_program(device, pane.plan(), layers_)))
        before.clear();
    }
    const bool same_areas = std::ranges::equal(work, before, {}, &PaneWork::area, &PaneWork::area);
    if (same_areas && region == region_ && !work.empty()) {
      for (size_t i = 0; i < work.size(); ++i) work[i].resume(before[i]);
    } else {
      const size_t bytes =
          std::max<size_t>(1, static_cast<size_t>(region.size.x) * region.size.y) * sizeof(float4);
      context_.reserve(sums_, bytes);
      context_.queue().enqueueFillBuffer(sums_, cl_float4{}, 0, bytes);
      region_ = region;
    }
    if (!std::ranges::all_of(work, &PaneWork::covered)) seconds_ = 0;
    sprites_.set(context_, annotate(scene, view, lettering_), region);
    dragging_ = view.dragging;
    notices_ = layer_notices(scene);
    work_ = std::move(work);
  }

  void step(double seconds) override {
    const Stopwatch watch;
    bool worked = false;
    for (PaneWork& pane : work_) {
      if (pane.covered()) continue;
      cover(pane, std::max(seconds, dragging_ ? dragging_seconds : still_seconds));
      worked = true;
    }
    // During a drag, the first picture is shown at once: the next move would discard anything finer.
    while (!worked || (!dragging_ && watch.seconds() < seconds)) {
      const auto next = std::ranges::min_element(
          work_, {}, [](const PaneWork& pane) { return pane.finished() ? HUGE_VAL : pane.passes_done(); });
      if (next == work_.end() || next->finished()) break;
      advance(*next, seconds - watch.seconds(), HUGE_VAL);
      worked = true;
    }
    seconds_ += watch.seconds();
  }

  void resolve(const Target& target) override {
    program_.run("resolve", region_.size, {32, 4}, target, sums_, sprites_.records, sprites_.pixels,
                 sprites_.bins, finish_);
    await_rays();
  }

  RenderStatus status() const override {
    RenderStatus status{.finished = std::ranges::all_of(work_, &PaneWork::finished), .seconds = seconds_};
    double all = 0;
    for (const PaneWork& pane : work_) {
      status.samples += pane.pixels() * pane.passes_done();
      status.quality = std::max(status.quality, pane.passes_done());
      all += pane.pixels() * pane.plan().passes;
    }
    status.fraction = status.finished ? 1 : status.samples / all;
    status.notices = layers_.notices();
    status.notices.insert(status.notices.end(), notices_.begin(), notices_.end());
    if (layers_.visible() == 0) status.notices.emplace_back("No layer is visible.");
    return status;
  }

  size_t bytes_per_pixel(const VolumeScene& /*scene*/) const override { return sizeof(float4); }

 private:
  Program& program_of(const std::string& kernel) {
    return is_common_kernel(context_.device(), kernel)
               ? program_
               : other_programs_.try_emplace(kernel, context_).first->second;
  }

  std::vector<PaneWork> plan_work(const VolumeScene& scene, const View& view) {
    std::vector<PaneWork> work;
    if (scene.layers.empty()) return work;
    for (const Pane& pane : layout_panes(scene, view.size)) {
      const Rect area = intersect(pane.rect, view.region());
      if (area.size.x == 0 || area.size.y == 0) continue;
      if (!pane.slice) {
        skip_map_.update(program_, layers_, iso_level(scene));
        const bool cinematic = scene.render.mode == RenderMode::cinematic;
        finish_.lit_area = to_area(area);
        finish_.gain = scene.render.brightness * (cinematic ? std::exp2(scene.cinematic.exposure) : 1);
        finish_.linear = cinematic;
        finish_.filmic = scene.cinematic.filmic;
      }
      work.emplace_back(plan_pane(scene, view, pane, layers_, skip_map_.grid()), area, view.region());
    }
    return work;
  }

  /// Gives every pixel of the pane a colour, in about this time.
  void cover(PaneWork& pane, double seconds) {
    const double overrun = pane.pixels() * ray_seconds(pane) / seconds;
    if (overrun > 1.5) {
      const int block = static_cast<int>(std::min<double>(std::ceil(std::sqrt(overrun)), max_block));
      timed(pane, [&](const PaneWork::Queue& queue) { return pane.preview(block, queue); });
    }
    while (!pane.covered()) advance(pane, max_batch_seconds, pane.pixels() * (1 - pane.passes_done()));
  }

  void advance(PaneWork& pane, double seconds, double max_rays) {
    const double rays = std::min(std::min(seconds, max_batch_seconds) / ray_seconds(pane), max_rays);
    timed(pane, [&](const PaneWork::Queue& queue) { return pane.advance(rays, queue); });
  }

  /// As last measured, or else a cautious guess.
  double ray_seconds(const PaneWork& pane) const {
    const std::string& kernel = pane.plan().kernel;
    const auto measured = ray_seconds_.find(kernel);
    if (measured != ray_seconds_.end()) return measured->second;
    const double on_cpu = kernel == "draw_slice" ? 4e-8 : kernel == "trace" ? 4e-6 : 5e-7;
    return context_.device().is_cpu ? on_cpu : on_cpu / 20;
  }

  /// Runs what the call queues.
  void timed(const PaneWork& pane, const std::function<double(const PaneWork::Queue&)>& call) {
    const PanePlan& plan = pane.plan();
    const Stopwatch watch;
    const double rays = call([&](const Launch& launch, glm::ivec2 items) {
      // Stencils of several sizes together leave no trace of the voxels' steps.
      PaneSetup setup = plan.setup;
      setup.smoothing *= 0.6F + 1.1F * glm::fract(0.36F + 0.618F * (launch.pass % 1024));
      layers_.run(program_of(plan.kernel), plan.kernel, items, {STRIP_ROWS, STRIP_ROWS}, skip_map_.ranges,
                  skip_map_.sets, skip_map_.majorants, skip_map_.distances, skip_map_.overlay_distances,
                  sums_, setup, launch);
    });
    unfinished_ = {&pane, rays, watch};
    // A CPU reads the voxels where they are, and must be done before they can go.
    const bool brief = !context_.device().is_cpu && rays * ray_seconds(pane) < brief_seconds;
    if (!brief || !std::ranges::all_of(work_, &PaneWork::finished)) await_rays();
  }

  /// Learns from them how long a ray takes.
  void await_rays() {
    if (!unfinished_) return;
    const auto [pane, rays, watch] = *unfinished_;
    unfinished_.reset();
    context_.finish();
    // A launch may have waited for the skip map or the driver's compiler, so one slow one counts only so far.
    const double slowest = 4 * ray_seconds(*pane);
    ray_seconds_[pane->plan().kernel] = std::clamp(watch.seconds() / rays, 1e-13, slowest);
  }

  /// Rays that are queued, and the time since.
  struct QueuedRays {
    const PaneWork* pane;
    double rays;
    Stopwatch watch;
  };

  Context& context_;
  Program program_;
  std::map<std::string, Program> other_programs_;
  DeviceLayers layers_;
  SkipMap skip_map_;
  Lettering lettering_;
  DeviceSprites sprites_;
  std::vector<PaneWork> work_;
  std::optional<QueuedRays> unfinished_;
  Rect region_;
  cl::Buffer sums_;  ///< For each pixel of the region, the mean of its passes.
  Finish finish_{};
  std::vector<std::string> notices_;
  bool dragging_ = false;
  double seconds_ = 0;
  std::map<std::string, double> ray_seconds_;  ///< By kernel.
};

}  // namespace
}  // namespace raycast

std::unique_ptr<RendererOf<VolumeScene>> make_volume_renderer(Context& context) {
  return std::make_unique<raycast::VolumeRenderer>(context);
}

}  // namespace vf
