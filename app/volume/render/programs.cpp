#include "volume/render/programs.hpp"

namespace vf::raycast {
namespace {

ProgramRequest volume_request(const Device& device, std::string name, std::vector<fs::path> files) {
  // The casters wait on memory, so more rays in flight are worth a few spilled registers.
  const std::string registers = device.nvidia_capability > 0 ? " -cl-nv-maxrregcount=80" : "";
  return {.name = std::move(name),
          .files = std::move(files),
          .defines = {{"USE_IMAGE", prefers_images(device) ? "1" : "0"}},
          .options = "-cl-denorms-are-zero" + registers};
}

}  // namespace

ProgramRequest common_program(const Device& device) {
  ProgramRequest request =
      volume_request(device, "volume", {"volume/skip_map.cl", "volume/cast_single.cl", "volume/resolve.cl"});
  if (is_common_kernel(device, "draw_slice")) request.files.emplace_back("volume/draw_slice.cl");
  return request;
}

bool is_common_kernel(const Device& device, const std::string& kernel) {
  // A CPU's compiler spends its time on each program rather than on each line.
  return kernel == "cast_single" || (device.is_cpu && kernel == "draw_slice");
}

ProgramRequest pane_program(const Device& device, const PanePlan& plan, const DeviceLayers& layers) {
  ProgramRequest request = volume_request(device, "volume " + plan.kernel, {"volume/" + plan.kernel + ".cl"});
  if (device.is_cpu) return request;
  int kinds = 0;
  int types = 0;
  bool gradient_opacity = false;
  for (const DeviceLayer& layer : layers.records()) {
    kinds |= 1 << layer.kind;
    if (layer.route != ROUTE_IMAGE) types |= 1 << layer.type;
    gradient_opacity = gradient_opacity || layer.gradient_opacity > 0;
  }
  const auto define = [&](const char* name, int value) { request.defines[name] = std::to_string(value); };
  define("USED_KINDS", kinds);
  define("USED_TYPES", types);
  define("USES_CUBIC", plan.setup.sampling == SAMPLING_CUBIC);
  define("USES_SURFACE", plan.setup.mode == MODE_ISOSURFACE || plan.setup.mode == MODE_GLASS);
  define("USES_GRADIENT_OPACITY",
         gradient_opacity && (plan.kernel == "cast_layers" || plan.kernel == "trace"));
  return request;
}

}  // namespace vf::raycast
