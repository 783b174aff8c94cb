#include "lab/scene.hpp"

namespace vf {

LabScene open_lab(const fs::path& path) { return {.path = fs::absolute(path)}; }

ParamList parameters(LabScene& scene) {
  ParamList list;
  const Binder bind(list, "", scene);
  bind(&LabScene::time,
       {.name = "time", .help = "The kernel's clock.", .unit = "s", .range = {0, 60}, .limits = any_number});
  return list;
}

}  // namespace vf
