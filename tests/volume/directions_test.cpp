#include "volume/studio.hpp"

namespace vf::test {
namespace {

Layer uniform_directions(VolumeHeader header, glm::vec3 vector) {
  header.frames = 3;
  std::vector<float> values;
  for (int axis = 0; axis < 3; ++axis) values.insert(values.end(), header.frame_voxels(), vector[axis]);
  const auto bytes = std::as_bytes(std::span(values));
  return make_layer(std::make_shared<const Volume>(header, std::vector(bytes.begin(), bytes.end())), {},
                    true);
}

glm::ivec3 middle_of_slice(std::vector<Layer> layers) {
  VolumeScene scene = bare_scene(std::move(layers));
  scene.view.layout = Layout::axial;
  return studio().draw(scene, {.size = {16, 16}}).at(8, 8);
}

TEST(Directions, AreColouredByTheSubjectsAxesHoweverTheyAreStored) {
  VolumeHeader header = centered_grid({5, 5, 5}, 2);
  const Layer layer = uniform_directions(header, {-0.6F, 0.8F, 0});
  EXPECT_EQ(layer.kind, LayerKind::directions);
  EXPECT_EQ(middle_of_slice({layer}), glm::ivec3(153, 204, 0));
  std::swap(header.voxel_to_world[0], header.voxel_to_world[2]);
  EXPECT_EQ(middle_of_slice({uniform_directions(header, {-0.6F, 0.8F, 0})}), glm::ivec3(0, 204, 153));
  EXPECT_EQ(uniform_directions(header, {0.3F, 0.3F, 0}).kind, LayerKind::scalar);
}

TEST(Directions, TakeTheirBrightnessFromTheUnderlay) {
  Layer anisotropy = scalar_layer(centered_grid({7, 7, 7}, 3), [](glm::dvec3) { return 50; });
  Layer directions = uniform_directions(centered_grid({5, 5, 5}, 2), {0.36F, 0.8F, 0.48F});
  EXPECT_EQ(middle_of_slice({anisotropy, directions}).g, 102);
  anisotropy.window = {0, 200};
  EXPECT_EQ(middle_of_slice({anisotropy, directions}).g, 51);
  directions.modulate = false;
  EXPECT_EQ(middle_of_slice({anisotropy, directions}).g, 204);
}

}  // namespace
}  // namespace vf::test
