#include <fmt/format.h>

#include <cmath>

#include "ui/chrome.hpp"
#include "ui/figures.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

struct StatusFigure {
  std::string name;
  std::string words;
  std::string help;
};

/// The last are the first to go when the line is short.
std::vector<StatusFigure> status_figures(const Workspace& workspace) {
  const RenderReport& report = workspace.report;
  const RenderStatus& status = report.status;
  if (report.pictures == 0) return {};
  const bool is_flame = std::holds_alternative<FlameScene>(workspace.scene);
  const bool is_lab = std::holds_alternative<LabScene>(workspace.scene);
  std::vector<StatusFigure> figures{
      {"speed", count_text(report.samples_per_second) + (is_flame ? " iterations/s" : " samples/s"),
       "The device's speed on this picture: flame iterations, rays or paths a second."},
      {"frame time", (is_lab ? "frame " : "first picture ") + duration_text(report.frame_seconds),
       fmt::format("The work on the first picture after a change. The last change reached the screen in {}.",
                   duration_text(report.latency_seconds))}};
  if (!is_lab) {
    figures.push_back(
        {"quality",
         "quality " + (status.quality >= 10 && status.quality < 1e5 ? fmt::format("{:.0f}", status.quality)
                                                                    : count_text(status.quality)),
         "Samples for each pixel so far."});
    figures.push_back({"time", duration_text(status.seconds), "The device's time on this picture."});
  }
  if (is_flame) {
    figures.push_back({"iterations", count_text(status.samples) + " iterations", "Points computed so far."});
    figures.push_back({"hits", count_text(status.hits) + " hits", "Points that landed in the picture."});
  }
  const glm::ivec2 size = workspace.shown.view.size;
  figures.push_back({"size", fmt::format("{} × {}", size.x, size.y), "The picture's size in pixels."});
  return figures;
}

/// Lays them out leftwards from the edge, as far as the limit, and returns where they begin.
float draw_figures(const std::vector<StatusFigure>& figures, float edge, float limit, float top) {
  for (const StatusFigure& figure : figures) {
    publish_fact(figure.name, figure.words);
    // Widths go in steps, so that the line does not tremble as the digits change.
    const float width = std::ceil((text_width(figure.words) + px(14)) / px(24)) * px(24);
    if (edge - width < limit) continue;
    ImGui::SetCursorScreenPos({edge - text_width(figure.words), top});
    text(figure.words, colors::muted);
    explain(figure.name, figure.help);
    edge -= width;
  }
  return edge;
}

}  // namespace

void draw_status_line(Workspace& workspace, const std::string& editor_status, ScreenBox& free) {
  const ScreenBox box{{free.min.x, free.max.y - std::round(px(24))}, free.max};
  free.max.y = box.min.y;
  begin_region("status line", box, colors::bar);
  {
    const UseFont font(Font::small);
    const RenderReport& report = workspace.report;
    const float top = std::floor(box.min.y + (box.size().y - ImGui::GetFontSize()) / 2);
    const float left = box.min.x + px(26);
    ImDrawList& list = *ImGui::GetWindowDrawList();

    const ImU32 working = report.settled ? colors::good : colors::accent;
    list.AddCircleFilled({box.min.x + px(14), box.min.y + box.size().y / 2}, px(3.5F),
                         report.error.empty() ? working : colors::error);
    if (!report.settled && !report.preparing) {
      const auto done = static_cast<float>(report.status.fraction);
      list.AddRectFilled(to_imgui(box.min), to_imgui(box.min + glm::vec2(box.size().x * done, px(2))),
                         colors::accent);
    }
    const std::string words =
        editor_status.empty() ? workspace.devices.at(workspace.device).name : editor_status;
    const float claimed = std::min(editor_status.empty() ? px(120) : text_width(words), box.size().x * 0.6F);
    const float end = draw_figures(status_figures(workspace), box.max.x - px(12), left + claimed, top);
    draw_fitted_text({left, top}, end - left, words, editor_status.empty() ? colors::muted : colors::text);
    publish_fact("status", words);
  }
  ImGui::End();
}

}  // namespace vf
