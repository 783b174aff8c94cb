#include "bench/kernels.hpp"

#include <random>
#include <semaphore>
#include <utility>

#include "compute/watcher.hpp"
#include "core/error.hpp"
#include "core/folders.hpp"
#include "scene/scene_renderer.hpp"

namespace vf {

BenchRows kernels_benchmark(const Device& device, glm::ivec2 size) {
  const fs::path file = cache_folder() / "bench" / "first.cl";
  const std::string example = read_file(shipped_kernel_folder() / "lab/first.cl");
  const auto save = [&](int number) {
    std::string text = example;
    const std::string_view dark = "(float3)(0.0f)";
    text.replace(text.find(dark), dark.size(),
                 fmt::format("(float3)(0.{}{:09}f)", number, std::random_device()() % 1'000'000'000));
    save_kernel_file(file, text);
  };
  save(0);
  const Scene scene = open_lab(file);
  Context context(device);
  context.journal = std::make_shared<BuildJournal>();
  const auto renderer = make_scene_renderer(context);
  const Target target = make_target(context, size);
  const auto draw = [&] {
    renderer->set(scene, {.size = size});
    while (!renderer->status().finished) renderer->step(0.1);
    renderer->resolve(target);
    return read_target(context, target);
  };
  const Stopwatch opening;
  Image picture = draw();
  const double open_seconds = opening.seconds();

  std::counting_semaphore<> saved(0);
  SourceWatcher watcher([&] { saved.release(); });
  watcher.watch({file});
  std::vector<double> seconds;
  for (int number = 1; number <= 5; ++number) {
    const Stopwatch watch;
    save(number);
    while (!watcher.take_change()) saved.acquire();
    ++context.journal->revision;
    const Image old = std::exchange(picture, draw());
    seconds.push_back(watch.seconds());
    if (picture == old) throw FileError(file, "Saving it did not change the picture.");
  }
  return {{"kernels.open_to_pixels", open_seconds, "s"}, {"kernels.save_to_pixels", median(seconds), "s"}};
}

}  // namespace vf
