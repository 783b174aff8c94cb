#include "flame/scene.hpp"

#include "core/error.hpp"

namespace vf {

void select_flame(FlameScene& scene, int index) {
  if (index < 0 || index >= std::ssize(scene.library)) {
    throw Error("There is no flame {}: they are numbered from 0 to {}.", index,
                std::ssize(scene.library) - 1);
  }
  if (index == scene.index) return;
  std::shared_ptr<const Flame>& left = scene.library.at(scene.index);
  if (*left != scene.flame) left = std::make_shared<const Flame>(std::move(scene.flame));
  scene.flame = *scene.library[index];
  scene.index = index;
}

}  // namespace vf
