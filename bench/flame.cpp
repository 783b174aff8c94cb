#include "bench/flame.hpp"

#include <cmath>

#include "core/error.hpp"
#include "core/progress.hpp"
#include "flame/renderer.hpp"

namespace vf {

BenchRows flame_benchmark(Context& context, std::span<const FlameScene> flames, glm::ivec2 size) {
  const auto renderer = make_flame_renderer(context);
  BenchRows rows;
  for (const int supersample : {1, 2}) {
    const std::string group = fmt::format("flame.supersample{}.", supersample);
    double logarithms = 0;
    for (size_t i = 0; i < flames.size(); ++i) {
      FlameScene scene = flames[i];
      if (const auto missing = unsupported(scene.flame, *scene.variations); !missing.empty()) {
        throw Error("Flame {} cannot be timed: it needs {}.", i, missing.front());
      }
      scene.flame.sampling.supersample = supersample;
      View view{.size = size,
                .quality = (context.device().is_cpu ? 50 : 2000) / std::exp2(2 * scene.flame.camera.zoom)};
      renderer->set(scene, view);
      renderer->step(0);  // Some drivers finish their build at the first launch.
      ++view.seed;
      renderer->set(scene, view);
      while (!renderer->status().finished) renderer->step(1);
      const double rate = renderer->status().samples / renderer->status().seconds / 1e9;
      rows.push_back({group + std::to_string(i), rate, "G iterations/s"});
      logarithms += std::log(rate);
    }
    rows.push_back({group + "geometric_mean", std::exp(logarithms / flames.size()), "G iterations/s"});
  }
  return rows;
}

BenchRows flame_edits_benchmark(Context& context, FlameScene scene, glm::ivec2 size) {
  const auto renderer = make_flame_renderer(context);
  const Target target = make_target(context, size);
  Flame& flame = scene.flame;
  flame.sampling = {.quality = 20};
  const auto milliseconds = [&](const std::function<void()>& edit) {
    std::vector<double> times(5);
    for (double& time : times) {
      edit();
      const Stopwatch watch;
      renderer->set(scene, {.size = size});
      renderer->step(0);
      renderer->resolve(target);
      context.finish();
      time = watch.seconds() * 1000;
    }
    return median(times);
  };
  const auto finish = [&] {
    renderer->set(scene, {.size = size});
    while (!renderer->status().finished) renderer->step(1);
  };

  BenchRows rows;
  finish();
  rows.push_back({"flame.edit.gamma", milliseconds([&] { flame.tone.gamma += 0.01; }), "ms"});
  for (const int radius : {9, 90}) {
    flame.sampling.estimator_radius = radius;
    finish();
    rows.push_back({fmt::format("flame.edit.density_radius{}", radius),
                    milliseconds([&] { flame.tone.contrast += 0.01; }), "ms"});
  }
  flame.sampling = {};
  rows.push_back(
      {"flame.edit.affine", milliseconds([&] { flame.xforms.at(0).affine.origin.x += 0.01; }), "ms"});
  std::vector<std::string> additions{"swirl", "julian", "ngon", "waves2", "cpow"};
  const auto add_variation = [&] {
    flame.xforms.at(0).variations.push_back({.name = additions.back(), .weight = 0.1});
    additions.pop_back();
  };
  rows.push_back({"flame.edit.new_variation", milliseconds(add_variation), "ms"});
  return rows;
}

}  // namespace vf
