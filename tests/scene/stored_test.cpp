// What users stored with an earlier version opens whole.
#include <nlohmann/json.hpp>

#include "lab/drafts.hpp"
#include "scene/project.hpp"
#include "scene/samples.hpp"
#include "scene/settings.hpp"

namespace vf::test {
namespace {

fs::path stored(const fs::path& name) {
  return fs::canonical(data_folder() / "kernels").parent_path() / "tests/scene/stored/0.1.0" / name;
}

Project open_stored(std::vector<fs::path> names) {
  for (fs::path& name : names) name = stored(name);
  return open_project(names);
}

/// All but those whose names begin in one of these ways.
void expect_stored_values(Project project, const std::string& kind,
                          const std::vector<std::string>& absent = {}) {
  const auto values = nlohmann::json::parse(read_file(stored("values.json")));
  const ParamList list = parameters(project);
  for (const auto& entry : values.at(kind).items()) {
    if (std::ranges::any_of(absent, [&](const std::string& start) { return entry.key().starts_with(start); }))
      continue;
    const Param& param = find_param(list, entry.key());
    const std::string text = entry.value();
    const Value opened = param.get();
    Value wanted = parse_value(param, param.info.is_path ? stored(text).string() : text);
    if (opened != wanted && std::holds_alternative<std::string>(wanted)) {
      param.set(wanted);  // It may be spelt in another way now.
      wanted = param.get();
    }
    EXPECT_EQ(to_text(opened), to_text(wanted)) << kind << ": " << entry.key();
  }
}

const View stored_view{.size = {24, 16}, .quality = 2, .seed = 7, .transparent = true};

TEST(Stored, ScenesKeepEveryValueAndKey) {
  for (const auto& [kind, keyed] : std::map<std::string, std::string>{
           {"flame", "tone.gamma"}, {"volume", "camera.zoom"}, {"kernel", "gain"}}) {
    const Project project = open_stored({kind + ".voxflame"});
    expect_stored_values(project, kind);
    EXPECT_TRUE(project.view == stored_view) << kind;
    EXPECT_TRUE(project.animation.keys == (decltype(Animation::keys){{keyed, {{0, 2.0}, {1.5, 3.0}}}}))
        << kind;
  }
}

TEST(Stored, PicturesKeepTheirSettings) {
  const std::map<std::string, std::vector<fs::path>> pictures{
      {"flame", {"flame.png"}},
      {"volume", {"volume.png", "series.nii.gz", "zstat.nii.gz", "atlas.nii.gz"}},
      {"kernel", {"kernel.png", "kernel.cl"}}};
  for (const auto& [kind, files] : pictures) {
    const Project project = open_stored(files);
    expect_stored_values(project, kind, {"animation.", "photo"});
    EXPECT_TRUE(project.view == stored_view) << kind;
  }
}

TEST(Stored, FlamesKeepTheirNeighboursPalettesAndUnknownAttributes) {
  for (const char* name : {"flame.voxflame", "flames.flame"}) {
    Project project = open_stored({name});
    choose_flame(project.scene, "été");
    expect_stored_values(project, "flame", {"animation."});
    const auto& flames = std::get<FlameScene>(project.scene);
    ASSERT_EQ(flame_count(flames), 2);
    EXPECT_EQ(flame_at(flames, 0).name, "first");
    EXPECT_TRUE(flames.flame.palette.gradient.stops.at(1).color == Color(0, 128, 255) / 255.0F);
    EXPECT_THAT(flames_to_xml(flames), testing::HasSubstr("remark=\"kept\""));
  }
}

TEST(Stored, SettingsAndUnsavedKernelTextComeBack) {
  fs::create_directories(config_folder());
  write_file(config_folder() / "settings.json", read_file(stored("settings.json")));
  const Settings settings = load_settings();
  fs::remove(config_folder() / "settings.json");
  EXPECT_THAT(settings.recent_files, testing::ElementsAre("/tmp/kernels/été.cl"));
  EXPECT_EQ(settings.device, "basic-haswell-AMD EPYC");
  EXPECT_EQ(settings.layout.at("zoom"), "1.25");

  using namespace std::string_literals;
  fs::create_directories(state_folder() / "drafts");
  write_file(state_folder() / "drafts/any", "/gone.cl\0saved\0edited"s);
  EXPECT_EQ(Drafts().files().at("/gone.cl").text, "edited");
  fs::remove(state_folder() / "drafts/any");
}

}  // namespace
}  // namespace vf::test
