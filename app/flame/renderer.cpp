#include "flame/renderer.hpp"

#include <algorithm>
#include <climits>
#include <cmath>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "flame/render/developer.hpp"
#include "flame/render/filters.hpp"

namespace vf {
namespace {

bool has_weight(const Flame& flame) {
  return std::ranges::any_of(flame.xforms, [](const Xform& xform) { return xform.weight > 0; });
}

/// Empty while there is something to see.
std::string why_empty(const Flame& flame, const FlameHistogram& histogram, bool whole_picture) {
  if (flame.xforms.empty()) return "This flame draws nothing: it has no xforms.";
  if (!has_weight(flame)) return "This flame draws nothing: every xform's weight is 0.";
  if (histogram.hits > 0 || histogram.iterations == 0) return {};
  if (std::ranges::none_of(flame.xforms, [](const Xform& x) { return x.weight > 0 && x.opacity > 0; })) {
    return "This flame draws nothing: every xform's opacity is 0.";
  }
  if (histogram.bad_points > 0.5 * histogram.iterations) {
    return "This flame draws nothing: its xforms send the points to infinity.";
  }
  return whole_picture ? "This flame draws nothing here: no point lands in the frame." : "";
}

bool fits_device(const CellGrid& grid, const Device& device) {
  return grid.cells() < INT_MAX && 16 * grid.cells() <= device.max_allocation_bytes &&
         bytes_per_cell * grid.cells() <= device.memory_bytes;
}

class FlameRenderer final : public RendererOf<FlameScene> {
 public:
  explicit FlameRenderer(Context& context)
      : device_(context.device()), accumulator_(context), developer_(context) {}

  void set(const FlameScene& scene, const View& view) override {
    const Flame& flame = scene.flame;
    const double quality = view.quality.value_or(flame.sampling.quality) * std::exp2(2 * flame.camera.zoom);
    const double iterations = std::clamp(quality * view.size.x * view.size.y, 1.0, 1e18);
    const int supersample = affordable_supersample(drawn_sampling(flame), view.region());
    ChaosGame game = plan_game(scene, view, supersample, iterations);
    // While a drag restarts the picture again and again, a CPU skips the supersampling.
    if (view.dragging && device_.is_cpu && supersample > 1 && game != accumulator_.game()) {
      game = plan_game(scene, view, 1, iterations);
    }
    developer_.build();
    if (accumulator_.set(std::move(game), iterations)) {
      developer_.forget();
      seconds_ = 0;
    }
    flame_ = flame;
    view_ = view;
    supersample_ = supersample;
  }

  void step(double seconds) override {
    if (accumulator_.fraction() == 1) return;
    const Stopwatch watch;
    accumulator_.run(seconds);
    developer_.forget();
    seconds_ += watch.seconds();
  }

  void resolve(const Target& target) override {
    developer_.develop(accumulator_.histogram(), flame_, view_, target);
  }

  RenderStatus status() const override {
    const FlameHistogram& histogram = accumulator_.histogram();
    const double pixels = std::max(1.0 * view_.size.x * view_.size.y, 1.0);
    RenderStatus status{.finished = accumulator_.fraction() == 1,
                        .fraction = accumulator_.fraction(),
                        .samples = histogram.iterations,
                        .hits = histogram.hits,
                        .quality = histogram.iterations / (pixels * std::exp2(2 * flame_.camera.zoom)),
                        .seconds = seconds_};
    if (std::string cause = why_empty(flame_, histogram, !view_.tile); !cause.empty()) {
      status.notices.push_back(std::move(cause));
    }
    if (supersample_ < flame_.sampling.supersample) {
      status.notices.push_back(
          fmt::format("Supersampling is reduced to {} to fit the memory of {}.", supersample_, device_.name));
    }
    return status;
  }

  size_t bytes_per_pixel(const FlameScene& scene) const override {
    const int supersample = scene.flame.sampling.supersample;
    return bytes_per_cell * supersample * supersample;
  }

 private:
  int affordable_supersample(const Sampling& sampling, const Rect& region) const {
    for (int supersample = std::max(sampling.supersample, 1); supersample >= 1; --supersample) {
      if (fits_device(plan_cells(sampling, supersample, region), device_)) return supersample;
    }
    throw Error("A flame of {}x{} pixels does not fit the memory of {}.", region.size.x, region.size.y,
                device_.name);
  }

  ChaosGame plan_game(const FlameScene& scene, const View& view, int supersample, double iterations) const {
    const std::span<const Flame> moments =
        scene.exposure.empty() ? std::span(&scene.flame, 1) : scene.exposure;
    ChaosGame game{.grid = plan_cells(drawn_sampling(scene.flame), supersample, view.region()),
                   .crew = plan_crew(device_, iterations, moments.size()),
                   .seed = view.seed};
    for (const Flame& moment : moments) {
      if (!has_weight(moment)) continue;
      game.moments.push_back(
          walk_tables(moment, *scene.variations, device_, view.size, game.grid, game.crew));
    }
    return game;
  }

  const Device& device_;
  Accumulator accumulator_;
  Developer developer_;
  Flame flame_;
  View view_;
  int supersample_ = 1;
  double seconds_ = 0;
};

}  // namespace

std::unique_ptr<RendererOf<FlameScene>> make_flame_renderer(Context& context) {
  return std::make_unique<FlameRenderer>(context);
}

}  // namespace vf
