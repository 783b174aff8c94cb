#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "display/gl_window.hpp"
#include "ui/figures.hpp"
#include "ui/param_widgets.hpp"
#include "ui/shell_editors.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr std::array path_titles{"Shared texture", "Shared pixel buffer", "Copy through the host"};

void fact_row(std::string_view label, std::string_view words, ImU32 color = colors::text) {
  row_label(label);
  ImGui::AlignTextToFramePadding();
  wrapped_text(words, color);
  publish_fact(label, words);
}

void draw_device_choice(Workspace& workspace) {
  for (const Device& device : workspace.devices) {
    const char* kind = device.is_cpu ? "CPU" : "Other";
    const std::string label =
        fmt::format("{}  {}  {}", device.index, device.is_gpu ? "GPU" : kind, device.name);
    if (list_row(label, device.index == workspace.device,
                 fmt::format("{}, on {}.\nClick to draw on this device. The scene stays.", device.name,
                             device.platform))) {
      workspace.device = device.index;
      workspace.settings.device = lasting_name(workspace.devices, device);
      workspace.restart_device();
    }
    name_item(fmt::format("Device {}", device.index));
  }
  if (std::ranges::none_of(workspace.devices, &Device::is_gpu)) {
    wrapped_text(
        "No graphics card offers OpenCL here. If you have one, its OpenCL driver makes Voxflame many times "
        "faster.",
        colors::muted);
  }
  const Device& device = workspace.devices.at(workspace.device);
  publish_fact("device", std::to_string(device.index));
  ImGui::Spacing();
  fact_row("Device", device.name);
  fact_row("Platform", device.platform);
  fact_row("Driver", device.driver);
  fact_row("Units", fmt::format("{} at {} MHz", device.compute_units, device.clock_mhz));
  fact_row("Memory", bytes_text(static_cast<double>(device.memory_bytes)));
  fact_row("Images", device.has_images ? "Supported" : "Not supported");
}

void draw_sharing(Workspace& workspace) {
  const std::vector<std::string> names = sharing_path_names();
  std::string wanted = names.at(static_cast<size_t>(workspace.sharing));
  if (param_widget(
          bind_value(wanted, names.front(),
                     {.name = "sharing",
                      .help = "The best path to try: kernels write into a shared texture or a shared pixel "
                              "buffer, or the picture is copied through the host.",
                      .choices = names}),
          "Path to try")) {
    workspace.sharing = static_cast<SharingPath>(std::ranges::find(names, wanted) - names.begin());
    workspace.restart_device();
  }
  const SharingState& sharing = workspace.report.sharing;
  if (!sharing.reason.empty()) {
    const bool expected = sharing.path == workspace.sharing || !workspace.devices.at(workspace.device).is_gpu;
    fact_row("Path in use", path_titles.at(static_cast<size_t>(sharing.path)),
             expected ? colors::good : colors::warning);
    fact_row("Why", sharing.reason);
  }
  fact_row("Renderer", GlWindow::gl_description());
}

}  // namespace

std::string lasting_name(std::span<const Device> devices, const Device& device) {
  const auto twins_before = std::ranges::count(devices.first(device.index), device.name, &Device::name);
  return twins_before == 0 ? device.name : fmt::format("{} #{}", device.name, twins_before + 1);
}

Panel device_panel(Workspace& workspace) {
  return {"Device", "The OpenCL device, and how its pictures reach the screen.", [&workspace] {
            if (section("OpenCL")) draw_device_choice(workspace);
            if (section("OpenGL")) draw_sharing(workspace);
          }};
}

}  // namespace vf
