#include <fmt/format.h>
#include <glm/geometric.hpp>

#include "ui/volume/state.hpp"
#include "ui/widgets.hpp"
#include "volume/statistics.hpp"

namespace vf::volume_ui {
namespace {

using HeaderRows = std::vector<std::pair<std::string, std::string>>;

HeaderRows header_rows(const Layer& layer) {
  const VolumeHeader& header = layer.volume->header();
  const FileDetails& file = header.file;
  const auto statistics = layer.volume->statistics();
  const auto spacing = [&](int axis) { return glm::length(header.voxel_to_world[axis]); };
  const std::vector<int64_t> size{header.size.x, header.size.y, header.size.z};
  HeaderRows rows{
      {"File", layer.path.filename().string()},
      {"Folder", layer.path.parent_path().string()},
      {"Format", file.format.empty() ? "Generated"
                                     : fmt::format("{}{}, {}-endian", file.format, file.pair ? " pair" : "",
                                                   file.big_endian ? "big" : "little")},
      {"Size", fmt::format("{}", fmt::join(file.shape.empty() ? size : file.shape, " × "))},
      {"Voxel", fmt::format("{:.4g} × {:.4g} × {:.4g} mm", spacing(0), spacing(1), spacing(2))},
      {"Frame time",
       header.frames > 1 && file.frame_seconds > 0 ? fmt::format("{:.5g} s", file.frame_seconds) : ""},
      {"Datatype", std::string(voxel_type_name(header.type))},
      {"Scaling", header.slope == 1 && header.intercept == 0
                      ? ""
                      : fmt::format("× {:.6g} + {:.6g}", header.slope, header.intercept)},
      {header.frames > 1 ? "First frame" : "Values",
       fmt::format("{:.6g} to {:.6g}", statistics->range.min, statistics->range.max)},
      {"NaN voxels", statistics->nan_count > 0 ? std::to_string(statistics->nan_count) : ""},
      {"Storage order",
       header.affine_source == AffineSource::none ? "Unknown" : axis_codes(header.voxel_to_world)},
      {"Intent", file.intent_code != 0 ? fmt::format("{} ({})", file.intent, file.intent_code) : ""},
      {"Description", file.description},
      {"Extensions", file.extensions.empty() ? "" : std::to_string(file.extensions.size())},
  };
  std::erase_if(rows, [](const auto& row) { return row.second.empty(); });
  return rows;
}

std::string matrix_text(const glm::dmat4& matrix) {
  std::string rows;
  for (int row = 0; row < 3; ++row) {
    rows += fmt::format("{:7.3f} {:7.3f} {:7.3f} {:8.2f}\n", matrix[0][row] + 0.0, matrix[1][row] + 0.0,
                        matrix[2][row] + 0.0, matrix[3][row] + 0.0);
  }
  return rows;
}

/// Draws one of the two transforms, and returns it as text.
std::string form_section(const char* name, int code, const std::optional<glm::dmat4>& form, bool used) {
  constexpr std::array spaces{"absent", "scanner", "aligned", "Talairach", "MNI152", "template"};
  const char* space = code >= 0 && code < std::ssize(spaces) ? spaces.at(code) : "unknown";
  const std::string title = fmt::format("{}: {} ({}){}", name, space, code,
                                        used                ? ", in use"
                                        : code > 0 && !form ? ", unusable"
                                                            : "");
  text(title, used ? colors::text : colors::muted);
  if (!form) return title + "\n";
  const UseFont font(Font::mono);
  text(matrix_text(*form), used ? colors::text : colors::muted);
  return title + "\n" + matrix_text(*form);
}

}  // namespace

void header_panel(State& state) {
  const VolumeHeader& header = state.layer().volume->header();
  std::string copied;
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  for (const auto& [name, value] : header_rows(state.layer())) {
    row_label(name);
    wrapped_text(value);
    publish_fact(name, value);
    copied += fmt::format("{}: {}\n", name, value);
  }
  ImGui::PopStyleVar();
  if (!header.file.format.empty() && section("Voxels to millimetres")) {
    const FileDetails& file = header.file;
    const std::string disagreement = form_disagreement(header);
    publish_fact("disagreement", disagreement);
    if (!disagreement.empty()) wrapped_text(disagreement, colors::warning);
    copied += form_section("sform", file.sform_code, file.sform, header.affine_source == AffineSource::sform);
    copied += form_section("qform", file.qform_code, file.qform, header.affine_source == AffineSource::qform);
  }
  if (button("Copy header", "Copies all of this as text.", -1)) ImGui::SetClipboardText(copied.c_str());
}

}  // namespace vf::volume_ui
