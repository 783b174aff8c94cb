#include "palette/color_file.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "palette/color_files/formats.hpp"
#include "palette/flame_palettes.hpp"

namespace vf {
namespace {

std::vector<ColorPreset> parse_color_file(const fs::path& path) {
  using namespace color_files;
  if (has_suffix(path, ".lut")) {
    if (auto preset = parse_binary_lut(read_file(path, max_color_file_bytes))) return {*preset};
  }
  const std::string text = read_text_file(path, max_color_file_bytes);
  if (has_suffix(path, ".json")) return parse_json(text);
  if (text.find("<VolumeProperty") != std::string::npos) return parse_slicer_presets(text);
  if (text.find("<atlas") != std::string::npos) return {parse_fsl_atlas(text)};
  if (is_gradient_file(path)) {
    std::vector<ColorPreset> presets;
    for (const Gradient& gradient : read_gradients(path)) presets.push_back({gradient.name, gradient});
    return presets;
  }
  if (has_suffix(path, ".clut")) return {parse_mricrogl(text)};
  if (has_suffix(path, ".vp")) return {parse_slicer_property(text)};
  return {parse_table(text)};
}

}  // namespace

std::vector<ColorPreset> read_color_file(const fs::path& path) {
  std::vector<ColorPreset> presets;
  try {
    presets = parse_color_file(path);
  } catch (const FileError&) {
    throw;
  } catch (const Error& error) {
    throw FileError(path, "{}", error.what());
  }
  std::erase_if(presets, [](const ColorPreset& p) { return p.colors.stops.empty() && p.labels.empty(); });
  if (presets.empty()) throw FileError(path, "It holds no colour map, transfer function or label table.");
  for (ColorPreset& preset : presets) {
    if (preset.name.empty()) preset.name = path.stem().string();
    preset.colors.name = preset.name;
  }
  return presets;
}

ColorPreset read_color_preset(std::string_view source) {
  std::error_code error;
  const size_t mark = fs::exists(source, error) ? std::string_view::npos : source.rfind('#');
  const fs::path path = source.substr(0, mark);
  const std::vector<ColorPreset> presets = read_color_file(path);
  if (mark == std::string_view::npos) {
    if (presets.size() == 1) return presets.front();
    throw FileError(path, "It holds {} maps. Name one, as in \"{}#{}\".", presets.size(), path.string(),
                    presets.front().name);
  }
  const std::string_view name = source.substr(mark + 1);
  std::vector<std::string> names;
  for (const ColorPreset& preset : presets) {
    if (lowercase(preset.name) == lowercase(name)) return preset;
    names.push_back(preset.name);
  }
  throw FileError(path, "It has no map \"{}\". Did you mean \"{}\"?", name, nearest(name, names));
}

}  // namespace vf
