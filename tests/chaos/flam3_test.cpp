// Pictures against flam3-render's. VOXFLAME_THOROUGH=1 runs every flame where the default takes a few.

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "core/folders.hpp"
#include "core/image_file.hpp"
#include "flame/renderer.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

bool thorough() { return std::getenv("VOXFLAME_THOROUGH") != nullptr; }

void run_flam3(const std::string& command) {
  if (std::system((command + " 2>/dev/null").c_str()) != 0) throw std::runtime_error("Failed: " + command);
}

/// The flame as written, but at 160x120, quality 400 and supersample 2, and standing still.
std::string small_flame(pugi::xml_node flame) {
  const auto set = [&](const char* name, const std::string& value) {
    flame.remove_attribute(name);
    flame.append_attribute(name) = value.c_str();
  };
  glm::dvec2 size;
  std::istringstream(flame.attribute("size").value()) >> size.x >> size.y;
  set("scale",
      fmt::format("{}", flame.attribute("scale").as_double() * std::min(160 / size.x, 120 / size.y)));
  set("size", "160 120");
  set("quality", "400");
  flame.remove_attribute("oversample");
  set("supersample", "2");
  set("temporal_samples", "1");
  set("passes", "1");
  while (flame.remove_child("edit")) continue;
  std::ostringstream text;
  flame.print(text);
  return text.str();
}

/// Kept in the cache folder, since flam3 takes far longer than we do.
Image flam3_picture(const std::string& xml, int seed) {
  const fs::path picture =
      cache_folder() / fmt::format("flam3/{:x}-{}.png", std::hash<std::string>()(xml), seed);
  if (!fs::exists(picture)) {
    const TempFolder folder;
    run_flam3(fmt::format("cd '{}' && isaac_seed={} nthreads=1 out=out.png flam3-render <'{}'",
                          folder.path().string(), seed, folder.write("in.flam3", xml).string()));
    fs::create_directories(picture.parent_path());
    write_file(picture, read_file(folder / "out.png"));
  }
  return read_image(picture);
}

class AgainstFlam3 : public testing::Test {
 protected:
  /// Ours may differ from flam3's by 1.25 times flam3's difference from itself, plus 0.5 of 255.
  void compare(const fs::path& file, size_t most = SIZE_MAX) {
    pugi::xml_document document;
    ASSERT_TRUE(document.load_file(file.c_str())) << file;
    const pugi::xpath_node_set flames = document.select_nodes("//flame");
    for (size_t i = 0; i < std::min(flames.size(), most); ++i) {
      const std::string xml = small_flame(flames[i].node());
      const Image reference = flam3_picture(xml, 1);
      const double allowed = 1.25 * rms_difference(reference, flam3_picture(xml, 2), 4) + 0.5;
      const Image ours = draw(context, *renderer, parse_flames(xml, file), {.size = {160, 120}});
      const double difference = rms_difference(ours, reference, 4);
      ++compared;
      if (difference <= allowed) continue;
      const std::string name = fmt::format("{}-{}", file.stem().string(), i);
      write_image(cache_folder() / "flam3" / (name + "-ours.png"), ours);
      write_image(cache_folder() / "flam3" / (name + "-flam3.png"), reference);
      misses.push_back(fmt::format("{}: {:.2f} > {:.2f}", name, difference, allowed));
    }
  }

  void TearDown() override {
    if (IsSkipped()) return;
    fmt::print("{} of {} flames match flam3.\n", compared - misses.size(), compared);
    for (const std::string& miss : misses) fmt::print("  {}\n", miss);
    EXPECT_GT(compared, 0);
    EXPECT_LE(misses.size(), compared / 20);
  }

  Context context{test_device()};
  std::unique_ptr<RendererOf<FlameScene>> renderer = make_flame_renderer(context);
  size_t compared = 0;
  std::vector<std::string> misses;
};

TEST_F(AgainstFlam3, RandomGenomes) {
  const TempFolder folder;
  for (int seed = 1; seed <= (thorough() ? 100 : 2); ++seed) {
    const fs::path file = folder / fmt::format("genome{}.flam3", seed);
    run_flam3(fmt::format("isaac_seed={0} seed={0} tries=1 flam3-genome >'{1}'", seed, file.string()));
    compare(file);
  }
}

TEST_F(AgainstFlam3, EveryToneAndFilterSetting) {
  const TempFolder folder;
  const auto flame = [](std::string_view settings) {
    return fmt::format(R"(<flame size="160 120" scale="50" center="0.1 0.2" palette="27" {}>
        <xform weight="1" color="0" spherical="1" coefs="0.6 0.3 -0.4 0.7 0.5 0.1" chaos="0.2 1 2"/>
        <xform weight="2" color="1" color_speed="0.2" spherical="1" coefs="0.9 -0.5 0.2 0.4 -0.6 0.3" opacity="0.7"/>
        <xform weight="1" color="0.5" spherical="0.4" coefs="0.5 0 0 0.5 0 -0.7" post="0 1 1 0 0.2 0"/>
        <finalxform color="0.3" color_speed="0.1" spherical="0.8" coefs="1 0 0 1 0.3 0" opacity="0.8"/></flame>)",
                       settings);
  };
  compare(folder.write(
      "settings.flam3",
      "<flames>" + flame(R"(rotate="35" brightness="30" gamma="3" highlight_power="1.5" palette_mode="linear"
                            filter="1.5" filter_shape="lanczos3" estimator_radius="14" estimator_curve="0.3")") +
          flame(R"(brightness="9" gamma="2.2" gamma_threshold="0.3" vibrancy="0.4" highlight_power="-0.5"
                   background="0.1 0.3 0.5" contrast="1.4" filter="2" filter_shape="bell" estimator_radius="0")") +
          "</flames>"));
}

TEST_F(AgainstFlam3, Artworks) {
  SKIP_WITHOUT_CORPUS();
  const fs::path flames = corpus() / "flames";
  compare(flames / "flam3/test.flam3", 1);
  if (!thorough()) return compare(flames / "electric-sheep/electricsheep.247.29388.flam3", 1);
  for (const char* folder : {"electric-sheep", "flam3h"}) {
    for (const auto& file : fs::directory_iterator(flames / folder)) compare(file);
  }
}

}  // namespace
}  // namespace vf::test
