#pragma once

#include "support/support.hpp"
#include "volume/panes.hpp"
#include "volume/renderer.hpp"

namespace vf::test {

/// A device with a renderer.
struct Studio {
  explicit Studio(Device device = test_device()) : context(std::move(device)) {}

  Image draw(const VolumeScene& scene, const View& view) {
    return test::draw(context, *renderer, scene, view);
  }
  FloatImage draw_floats(const VolumeScene& scene, const View& view);

  Context context;
  std::unique_ptr<RendererOf<VolumeScene>> renderer = make_volume_renderer(context);
};

/// One for all tests, which thereby also show that nothing lingers from one scene to the next.
Studio& studio();

using Field = std::function<double(glm::dvec3 world)>;

/// A grid of cubic voxels around the world's origin.
VolumeHeader centered_grid(glm::ivec3 size, double spacing, VoxelType type = VoxelType::float32);

/// The field at each voxel's centre. A colour gets it as red, and a complex number as its imaginary part.
std::shared_ptr<const Volume> sampled_volume(const VolumeHeader& header, const Field& field);

/// White, with a window from 0 to 100 and an opacity that rises from 0 at 30.
Layer scalar_layer(const VolumeHeader& header, const Field& field);

/// Red from 3 up and blue from -3 down.
Layer statistic_layer(const VolumeHeader& header, const Field& field);

/// Labels 1, 2 and 3 are red, green and blue.
Layer label_layer(const VolumeHeader& header, const Field& field);

/// Balls of several sizes with whole values up to 100, within 30 mm of the origin.
double lumps(glm::dvec3 point);

/// With nothing written on it, a density of 1, the crosshair at the origin and two rays a pixel.
VolumeScene bare_scene(std::vector<Layer> layers);

using PixelTest = std::function<bool(glm::ivec4)>;
std::vector<glm::dvec2> find_pixels(const Image& image, const PixelTest& test);
glm::dvec2 centroid(const std::vector<glm::dvec2>& pixels);
inline bool is_red(glm::ivec4 p) { return p.r > 2 * p.g + 20 && p.r > 2 * p.b + 20; }
inline bool is_lit(glm::ivec4 p) { return p.r + p.g + p.b > 60; }

}  // namespace vf::test
