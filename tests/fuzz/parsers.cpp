// libFuzzer's entry point; VOXFLAME_FUZZ names the parser. An Error is a proper refusal. Any other exception
// is a finding, and so is a file that was accepted and cannot be saved and opened again.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "flame/motion.hpp"
#include "flame/render/filters.hpp"
#include "flame/render/walk_tables.hpp"
#include "palette/color_file.hpp"
#include "scene/scene_file.hpp"

namespace vf {
namespace {

fs::path as_file(std::string_view bytes, const fs::path& name) {
  std::ofstream(name, std::ios::binary) << bytes;
  return fs::absolute(name);
}

template <class Step>
void must_not_refuse(const Step& step) {
  try {
    step();
  } catch (const Error& error) {
    throw std::logic_error(error.what());
  }
}

void list_parameters(Scene scene) {
  must_not_refuse([&] {
    for (const Param& param : scene_parameters(scene)) to_text(param.get());
  });
}

void fuzz_flames(std::string_view bytes) {
  static const auto variations = load_variations();
  const FlameScene scene = parse_flames(bytes, "input.flame", variations);
  must_not_refuse([&] {
    unsupported(scene.flame, *variations);
    palette_colors(scene.flame.palette);
    parse_flames(flame_to_xml(scene.flame, *variations), "saved.flame", variations);
  });
  const Flame flame = with_motion(scene.flame, 0.3, *variations);
  if (std::ranges::none_of(flame.xforms, [](const Xform& xform) { return xform.weight > 0; })) return;
  const CellGrid grid = plan_cells(drawn_sampling(flame), flame.sampling.supersample, {.size = {8, 8}});
  walk_tables(flame, *variations, {.is_cpu = true}, {8, 8}, grid, {});
}

void fuzz_nifti(std::string_view bytes) {
  as_file(bytes, "input.img");
  const fs::path path = as_file(bytes, "input.hdr");
  const auto volume = open_volume(path);
  voxel_components(*volume, volume->header().size - 1);
  // Measuring the values takes thirty times as long as reading them.
  if (bytes.size() % 16 == 0) list_parameters(open_volumes(std::array{path}));
}

/// The first line is the file's extension.
void fuzz_colors(std::string_view bytes) {
  const std::string_view suffix = bytes.substr(0, bytes.find('\n'));
  if (std::ranges::count(split("lut json xml ugr map clut vp txt"), suffix) == 0) return;
  bytes.remove_prefix(std::min(bytes.size(), suffix.size() + 1));
  for (const ColorPreset& preset : read_color_file(as_file(bytes, fmt::format("input.{}", suffix)))) {
    for (const double position : {0.0, 0.3, 1.0}) preset.colors.at(position);
  }
}

void fuzz_scenes(std::string_view bytes) {
  const Project project = project_from_text(bytes, "input.voxflame");
  const std::string saved = project_to_text(project);
  must_not_refuse([&] { project_from_text(saved, "saved.voxflame"); });
}

/// As a kernel with includes and annotations, and as a file of variations.
void fuzz_kernels(std::string_view bytes) {
  must_not_refuse([&] { const VariationCatalogue catalogue({{"input.cl", std::string(bytes), true}}); });
  list_parameters(open_lab(as_file(bytes, "input.cl")));
}

void fuzz_logs(std::string_view bytes) {
  const ExpandedSource source{
      .runs = {{1, {"defines", 1}}, {3, {"/input.cl", 1}}, {40, {"far.cl", 1'000'000'000}}}};
  must_not_refuse([&] { parse_diagnostics(to_text(parse_build_log(bytes, source))); });
}

auto chosen_parser() {
  const std::map<std::string_view, void (*)(std::string_view)> parsers{
      {"flames", fuzz_flames}, {"nifti", fuzz_nifti},     {"colors", fuzz_colors},
      {"scenes", fuzz_scenes}, {"kernels", fuzz_kernels}, {"logs", fuzz_logs}};
  const char* name = std::getenv("VOXFLAME_FUZZ");
  if (!name || !parsers.contains(name)) throw Error("VOXFLAME_FUZZ must name a parser.");
  return parsers.at(name);
}

}  // namespace
}  // namespace vf

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const auto parse = vf::chosen_parser();
  try {
    parse({reinterpret_cast<const char*>(data), size});
  } catch (const vf::Error&) {
    return 0;
  }
  return 0;
}
