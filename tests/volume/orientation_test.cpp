#include <rapidcheck.h>

#include <glm/geometric.hpp>
#include <sstream>

#include "core/error.hpp"
#include "volume/camera.hpp"
#include "volume/render/lettering.hpp"
#include "volume/studio.hpp"

namespace vf::test {
namespace {

/// Every standard 3D view, slice and mosaic, in both conventions.
std::vector<VolumeScene> all_views(VolumeScene scene) {
  std::vector<VolumeScene> views;
  for (const Convention convention : {Convention::neurological, Convention::radiological}) {
    scene.view.convention = convention;
    for (const Layout layout : {Layout::axial, Layout::coronal, Layout::sagittal, Layout::volume}) {
      scene.view.layout = layout;
      for (int side = 0; side < (layout == Layout::volume ? 6 : 1); ++side) {
        look_from(scene.camera, static_cast<StandardView>(side));
        views.push_back(scene);
      }
    }
  }
  return views;
}

/// Which way from the picture's middle the letter is written, found by its shape; 0 if it is not there.
glm::dvec2 side_with_letter(VolumeScene scene, glm::ivec2 size, const char* letter) {
  scene.view.letters = true;
  for (Layer& layer : scene.layers) layer.visible = false;
  const Image picture = studio().draw(scene, {.size = size, .transparent = true});
  const Image shape =
      raycast::Lettering().line(letter, text_height(scene, size), Color(0.9F), {0, 0}, {0, 0}).image;
  const auto matches = [&](glm::ivec2 corner) {
    for (int y = 0; y < shape.size.y; ++y) {
      for (int x = 0; x < shape.size.x; ++x) {
        if (picture.at(corner.x + x, corner.y + y).a != shape.at(x, y).a) return false;
      }
    }
    return true;
  };
  for (glm::ivec2 corner(0); corner.y + shape.size.y <= size.y; ++corner.y) {
    for (corner.x = 0; corner.x + shape.size.x <= size.x; ++corner.x) {
      if (matches(corner)) return glm::normalize(glm::dvec2(2 * corner + shape.size - size));
    }
  }
  return {0, 0};
}

VolumeScene corpus_scene(const std::string& name) {
  const fs::path path = corpus() / "nifti" / name;
  return make_volume_scene({make_layer(open_volume(path), path, false)});
}

TEST(Letters, MarkTheSideWhereThatPartOfTheSubjectIsDrawn) {
  VolumeHeader header = centered_grid({16, 16, 16}, 4);
  header.voxel_to_world = glm::dmat4(glm::dmat3(0, 0, -1, 1, 0, 0, 0, 1, 0)) * header.voxel_to_world;
  const glm::ivec2 size(48, 48);
  for (const auto& [letter, place] :
       {std::pair("L", glm::dvec3(-20, 0, 0)), std::pair("A", glm::dvec3(0, 20, 0)),
        std::pair("S", glm::dvec3(0, 0, 20))}) {
    const Layer marker =
        scalar_layer(header, [at = place](glm::dvec3 p) { return glm::distance(p, at) < 8 ? 100 : 0; });
    int marked = 0;
    for (const VolumeScene& scene : all_views(bare_scene({marker}))) {
      const glm::dvec2 side = side_with_letter(scene, size, letter);
      if (side == glm::dvec2(0)) continue;
      const Image picture = studio().draw(scene, {.size = size, .transparent = true});
      EXPECT_GT(glm::dot(centroid(find_pixels(picture, [](glm::ivec4 p) { return p.a > 128; })) - 24.0, side),
                10)
          << letter;
      ++marked;
    }
    EXPECT_EQ(marked, 12) << letter;  // All but the six that look along its axis.
  }
}

TEST(Letters, FollowTheConventionAndNeedAnOrientation) {
  VolumeHeader header = centered_grid({4, 4, 4}, 4);
  VolumeScene scene = bare_scene({scalar_layer(header, lumps)});
  scene.mosaic.count = 1;
  for (const Layout layout : {Layout::axial, Layout::coronal, Layout::mosaic}) {
    scene.view.layout = layout;
    scene.view.convention = Convention::neurological;
    EXPECT_LT(side_with_letter(scene, {48, 48}, "L").x, -0.9);
    scene.view.convention = Convention::radiological;
    EXPECT_GT(side_with_letter(scene, {48, 48}, "L").x, 0.9);
  }
  header.affine_source = AffineSource::none;
  scene.layers[0] = scalar_layer(header, lumps);
  EXPECT_EQ(side_with_letter(scene, {48, 48}, "L"), glm::dvec2(0));
}

TEST(Letters, LabelTheDrawnLOfTheNiftiReferencePair) {
  SKIP_WITHOUT_CORPUS();
  for (const char* name : {"nifti-jl/avg152T1_LR_nifti.nii.gz", "nifti-jl/avg152T1_RL_nifti.nii.gz"}) {
    // Only the two letters are this bright. The foot of the L reaches 68 mm from the midline, the R only 52.
    Layer letters = corpus_scene(name).layers[0];
    letters.window = {245, 255};
    VolumeScene base = bare_scene({letters});
    base.crosshair = {0, -52, -66};
    base.camera.orthographic = true;
    int checked = 0;
    for (const VolumeScene& scene : all_views(base)) {
      const glm::dvec2 side = side_with_letter(scene, {64, 64}, "L");
      if (side == glm::dvec2(0)) continue;
      const Image picture = studio().draw(scene, {.size = {64, 64}, .transparent = true});
      Range reach{0, 0};
      for (const glm::dvec2 pixel : find_pixels(picture, [](glm::ivec4 p) { return p.a > 64; })) {
        const double along = glm::dot(pixel - 32.0, side);
        reach = {std::min(reach.min, along), std::max(reach.max, along)};
      }
      EXPECT_GT(reach.max, 2 - reach.min) << name << " " << checked;
      ++checked;
    }
    EXPECT_EQ(checked, 12);
  }
}

TEST(StorageOrder, DoesNotChangeThePicture) {
  SKIP_WITHOUT_CORPUS();
  // A GPU's image filter has 8-bit weights, which round differently along a reversed axis. So every pixel is
  // compared without images, and the mean error with them.
  Device device = test_device();
  device.has_images = false;
  Studio exact(device);
  const auto compare = [&](const std::string& first, const std::string& second) {
    const auto picture = [](Studio& where, const std::string& name) {
      VolumeScene scene = corpus_scene(name + ".nii.gz");
      scene.view.layout = Layout::grid;
      return where.draw(scene, {.size = {128, 128}, .quality = 2});
    };
    const Image expected = picture(exact, first);
    EXPECT_GT(find_pixels(expected, is_lit).size(), 4000U);
    EXPECT_LE(max_difference(picture(exact, second), expected), 1) << second;
    EXPECT_LT(rms_difference(picture(studio(), second), picture(studio(), first)), 0.25) << second;
  };
  for (const std::string order : {"AIL", "IRP", "LAS", "LIA", "PLS", "SPR"})
    compare("niftispace/RAS", "niftispace/" + order);
  compare("nifti-jl/avg152T1_LR_nifti", "nifti-jl/avg152T1_RL_nifti");
}

TEST(Overlay, OnAnObliqueGridLandsWhereNibabelPutsIt) {
  const TempFolder folder;
  const fs::path script = folder.write("make.py", R"(
import os, nibabel, numpy
from nibabel.affines import apply_affine, from_matvec
from nibabel.eulerangles import euler2mat
os.chdir(os.path.dirname(__file__))
data = numpy.zeros((20, 24, 18), numpy.float32)
data[13:16, 5:8, 11:14] = 5
affine = from_matvec(euler2mat(0.5, -0.3, 0.8) @ numpy.diag([-2.0, 2.5, 3.0]), [21, 13, -31])
nibabel.save(nibabel.Nifti1Image(data, affine), "oblique.nii")
numpy.savetxt("place.txt", apply_affine(nibabel.load("oblique.nii").affine, [14, 6, 12]))
)");
  ASSERT_EQ(std::system(fmt::format("/usr/bin/python3 '{}'", script.string()).c_str()), 0);
  glm::dvec3 expected;
  std::istringstream(read_file(folder / "place.txt")) >> expected.x >> expected.y >> expected.z;

  Layer overlay = statistic_layer(centered_grid({1, 1, 1}, 1), lumps);
  overlay.volume = open_volume(folder / "oblique.nii");
  VolumeScene base =
      bare_scene({scalar_layer(centered_grid({25, 25, 25}, 4), [](glm::dvec3) { return 0; }), overlay});
  base.crosshair = expected;
  base.camera.orthographic = true;
  for (const VolumeScene& scene : all_views(base)) {
    const Pane pane = layout_panes(scene, {128, 128})[0];
    const Image picture = studio().draw(scene, {.size = {128, 128}, .quality = 1, .transparent = true});
    const glm::dvec2 seen = centroid(find_pixels(picture, [](glm::ivec4 p) { return p.a > 128; }));
    const glm::dvec3 miss = (pane.to_world(seen) - expected) * pane.axes;
    EXPECT_LT(std::hypot(miss.x, miss.y), 0.4);  // Millimetres, where voxels are 2 to 3.
  }
}

TEST(Pick, FindsTheSurfaceThatIsDrawn) {
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({48, 48, 48}, 1),
                                               [](glm::dvec3 p) { return glm::length(p) < 15 ? 100 : 0; })});
  const Pane pane = layout_panes(scene, {100, 100})[0];
  EXPECT_NEAR(glm::distance(pick(scene, pane, {50, 50}).value(), pane.axes[2] * 15.0), 0, 1);
  EXPECT_FALSE(pick(scene, pane, {3, 3}));
  scene.clip.planes[0] = {0.5, scene.camera.azimuth, scene.camera.elevation};
  EXPECT_NEAR(glm::length(pick(scene, pane, {50, 50}).value()), 0, 1);
}

TEST(Panes, MapPixelsBothWaysAndFollowThePointer) {
  const VolumeScene base = bare_scene({scalar_layer(centered_grid({5, 7, 3}, 20), lumps)});
  EXPECT_TRUE(rc::check([&] {
    VolumeScene scene = base;
    scene.view.layout = static_cast<Layout>(*rc::gen::inRange(0, 6));
    scene.view.convention = static_cast<Convention>(*rc::gen::inRange(0, 2));
    scene.camera.azimuth = *rc::gen::inRange(-180, 180);
    scene.camera.elevation = *rc::gen::inRange(-90, 91);
    const glm::ivec2 size(*rc::gen::inRange(8, 900), *rc::gen::inRange(8, 900));
    const glm::dvec2 pixel(*rc::gen::inRange(0, size.x), *rc::gen::inRange(0, size.y));
    const Pane pane = pane_at(scene, size, pixel).value();
    const glm::dvec3 point = pane.to_world(pixel);
    const Ray ray = pane.ray(pixel);
    RC_ASSERT(glm::distance(pane.to_pixel(ray.origin + ray.direction * 50.0).value(), pixel) < 1e-6);
    zoom(scene, pane, pixel, 1.7);
    pan(scene, pane_at(scene, size, pixel).value(), {5, -3});
    RC_ASSERT(glm::distance(pane_at(scene, size, pixel)->to_pixel(point).value(), pixel + glm::dvec2(5, -3)) <
              1e-6);
  }));
}

TEST(Panes, OfAMosaicLieWhereTheyAreAsked) {
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({5, 5, 5}, 20), lumps)});
  scene.view.layout = Layout::mosaic;
  const ParamList list = parameters(scene);
  find_param(list, "mosaic.positions").set(std::string("-20, 0,12.5"));
  std::vector<double> heights;
  for (const Pane& pane : layout_panes(scene, {300, 100})) heights.push_back(pane.center.z);
  EXPECT_THAT(heights, testing::ElementsAre(-20, 0, 12.5));
  EXPECT_THAT(error_of([&] { find_param(list, "mosaic.positions").set(std::string("3,top")); }),
              testing::HasSubstr("\"top\""));
}

TEST(Panes, StepThroughSlicesAndStopAtTheLast) {
  VolumeScene scene = bare_scene({scalar_layer(centered_grid({5, 5, 5}, 3), lumps)});
  scene.view.layout = Layout::coronal;
  const Pane pane = layout_panes(scene, {50, 50})[0];
  step_slice(scene, pane, 1);
  EXPECT_NEAR(scene.crosshair.y, 3, 1e-9);
  step_slice(scene, pane, -9);
  EXPECT_NEAR(scene.crosshair.y, -6, 1e-9);
}

}  // namespace
}  // namespace vf::test
