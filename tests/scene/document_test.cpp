// Scene files, undo, recovery and settings.
#include <rapidcheck.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <random>
#include <thread>

#include "scene/recovery.hpp"
#include "scene/samples.hpp"
#include "scene/scene_file.hpp"
#include "scene/settings.hpp"

namespace vf::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Project opened(const std::vector<fs::path>& paths) { return open_project(paths); }

std::map<std::string, std::string> values_of(Project project) {
  std::map<std::string, std::string> values;
  for (const Param& param : parameters(project)) values[param.info.name] = to_text(param.get());
  return values;
}

/// A NIfTI-1 file of 4x4x4 float voxels that rise to the top value.
std::string small_nifti(float top, std::string_view description) {
  std::string bytes(352, '\0');
  const auto put = [&](size_t at, auto value) { std::memcpy(&bytes[at], &value, sizeof value); };
  put(0, 348);
  put(40, std::array<int16_t, 5>{3, 4, 4, 4, 1});
  put(70, std::array<int16_t, 2>{16, 32});
  put(76, std::array<float, 4>{1, 1, 1, 1});
  put(108, 352.0F);
  bytes.replace(148, description.size(), description).replace(344, 3, "n+1").resize(352 + 256);
  for (int i = 0; i < 64; ++i) put(352 + 4 * i, top * std::sqrt(i / 63.0F));
  return bytes;
}

class SceneFiles : public testing::Test {
 protected:
  TempFolder folder;
  fs::path pack = folder.write("pack.flame", sample_pack());
  fs::path subject = folder.write("study/Jane Doe/t1 é.nii", small_nifti(100, "DOE^JANE"));
};

TEST_F(SceneFiles, FlamesComeBackWithTheirViewAndKeys) {
  Project project = opened({pack});
  choose_flame(project.scene, "three");
  set_parameter(project.scene, "tone.gamma", "2.345678901");
  project.view = {.size = {300, 200}, .quality = 7, .seed = 99, .transparent = true};
  project.animation.fps = 12;
  set_key(project.animation, "camera.center", {1.5, glm::dvec2(0.1, -2)});
  save_project(folder / "a.voxflame", project);
  const Project back = opened({folder / "a.voxflame"});
  EXPECT_TRUE(same_work(back, project));
  EXPECT_EQ(std::get<FlameScene>(back.scene).flame.name, "three");
}

TEST_F(SceneFiles, AnyVolumeSettingsComeBack) {
  const Project start = opened({subject, subject});
  EXPECT_TRUE(rc::check([&](unsigned seed) {
    std::mt19937 random(seed);
    Project project = start;
    for (const Param& param : parameters(project)) {
      const double number = std::lerp(param.info.range.min, param.info.range.max, random() / 0x1p32);
      if (random() % 8 != 0) continue;
      if (std::holds_alternative<double>(param.fallback)) param.set(number);
      if (std::holds_alternative<bool>(param.fallback)) param.set(random() % 2 == 0);
      if (std::holds_alternative<glm::dvec3>(param.fallback)) param.set(glm::dvec3(number));
      if (std::holds_alternative<Color>(param.fallback)) param.set(Color(number));
    }
    RC_ASSERT(values_of(project_from_text(project_to_text(project), {})) == values_of(project));
  }));
}

TEST_F(SceneFiles, AFolderOfSceneAndVolumesCanBeMoved) {
  save_project(folder / "study/figure.voxflame", opened({subject}));
  EXPECT_THAT(read_file(folder / "study/figure.voxflame"), HasSubstr("\"Jane Doe/t1 é.nii\""));
  fs::rename(folder / "study", folder / "moved");
  EXPECT_THAT(linked_files(opened({folder / "moved/figure.voxflame"}).scene),
              testing::ElementsAre(fs::canonical(folder / "moved/Jane Doe/t1 é.nii")));
}

TEST_F(SceneFiles, AnotherSubjectKeepsChosenValuesAndGetsItsOwnAutomaticOnes) {
  const fs::path other = folder.write("other.nii", small_nifti(4000, ""));
  Project project = opened({subject});
  set_parameter(project.scene, "camera.azimuth", "12");
  save_project(folder / "a.voxflame", project);
  auto values = values_of(opened({folder / "a.voxflame", other}));
  EXPECT_EQ(values["camera.azimuth"], "12");
  EXPECT_EQ(values["layer0.window"], values_of(opened({other}))["layer0.window"]);
  set_parameter(project.scene, "layer0.window", "3,50");
  save_project(folder / "a.voxflame", project);
  EXPECT_EQ(values_of(opened({other, folder / "a.voxflame"}))["layer0.window"], "3,50");
}

TEST_F(SceneFiles, AVolumesPictureNamesNobody) {
  const std::string settings = picture_settings(opened({subject}).scene, {});
  EXPECT_THAT(settings, AllOf(HasSubstr("camera.azimuth"), Not(HasSubstr("Jane")), Not(HasSubstr("JANE")),
                              Not(HasSubstr("t1")), Not(HasSubstr("/"))));
  EXPECT_THAT(error_of([&] { project_from_text(settings, "a.png"); }), HasSubstr("a.png: It holds a view"));
}

TEST_F(SceneFiles, FaultsAreNamed) {
  const auto fault = [&](std::string_view fields) {
    const std::string text = fmt::format(R"({{"format": "voxflame scene", {}}})", fields);
    return error_of([&] { opened({folder.write("study/bad.voxflame", text)}); });
  };
  const std::string start = R"("version": 1, "volumes": [{"path": "Jane Doe/t1 é.nii"}], )";
  EXPECT_EQ(fault(start + R"("parameters": {"camera.zoom": 2, "crosshair": [1, 2, 3]})"), "no error");
  EXPECT_THAT(fault(start + R"("parameters": {"camera.zom": 2})"),
              AllOf(HasSubstr("bad.voxflame: "), HasSubstr("\"camera.zoom\"")));
  EXPECT_THAT(fault(start + R"("pictur": {})"), HasSubstr("Did you mean \"picture\""));
  EXPECT_THAT(fault(start + R"("picture": {"width": 1e9, "height": 1})"),
              HasSubstr("width must be a number from 1"));
  EXPECT_THAT(fault(start + R"("parameters": )" + std::string(100000, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT(fault(R"("version": 2)"), HasSubstr("newer Voxflame"));
  EXPECT_THAT(fault(R"("version": 1, "volumes": [{"path": "gone.nii"}])"), HasSubstr("gone.nii"));
  EXPECT_THAT(fault("\n\n,"), HasSubstr("line 3"));
}

TEST_F(SceneFiles, ADragIsOneStepOfUndoAndBrowsingIsNone) {
  Document document(opened({pack}), {pack});
  choose_flame(document.project.scene, "1");
  document.checkpoint();
  EXPECT_FALSE(document.unsaved() || document.can_undo());
  for (const char* gamma : {"3", "2.5", "2"}) set_parameter(document.project.scene, "tone.gamma", gamma);
  document.checkpoint();
  EXPECT_TRUE(document.unsaved());
  document.undo();
  EXPECT_FALSE(document.unsaved() || document.can_undo());
  EXPECT_EQ(std::get<FlameScene>(document.project.scene).index, 1);
  document.redo();
  EXPECT_EQ(values_of(document.project)["tone.gamma"], "2");
}

TEST_F(SceneFiles, SaveNeverGoesToAFileThatWouldLoseSomething) {
  EXPECT_EQ(Document(opened({subject}), {subject}).save_path(), "");
  EXPECT_THAT(error_of([&] { save_project(subject, opened({subject})); }),
              HasSubstr("must end in .voxflame"));
  Document document(opened({pack}), {pack});
  EXPECT_EQ(document.save_path(), pack);
  set_key(document.project.animation, "tone.gamma", {1, 2.0});
  EXPECT_EQ(document.save_path(), "");
  document.save(pack);
  EXPECT_TRUE(document.unsaved());
  document.save(document.suggested_path());
  EXPECT_FALSE(document.unsaved());
}

/// Runs the work in a process of its own, and kills that once it is ready.
void kill_during(const std::function<void()>& work, const std::function<bool()>& ready) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(120);
    for (;;) work();
  }
  wait_until("the child to be at work", ready);
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

TEST_F(SceneFiles, AKillDuringASaveLosesNothing) {
  Project project = opened({pack});
  std::get<FlameScene>(project.scene).flame.name = std::string(200000, 'x');
  const fs::path file = folder / "saved/a.voxflame";
  int interrupted = 0;
  for (int attempt = 0; attempt < 50 && interrupted < 3; ++attempt) {
    fs::remove_all(file.parent_path());
    fs::create_directory(file.parent_path());
    save_project(file, project);
    const std::string whole = read_file(file);
    const auto writing = [&] { return names_in(file.parent_path()).size() > 1; };
    kill_during([&] { save_project(file, project); },
                [&] {
                  for (int look = 0; look < 2000 && !writing(); ++look) std::this_thread::yield();
                  return writing();
                });
    interrupted += writing() ? 1 : 0;
    ASSERT_TRUE(read_file(file) == whole);
  }
  EXPECT_GT(interrupted, 0);
}

TEST_F(SceneFiles, OnlyACrashLeavesWorkToRecover) {
  Document document(opened({pack}), {pack});
  set_parameter(document.project.scene, "tone.gamma", "1.25");
  const auto work = [&](const std::function<void()>& then) {
    Recovery recovery;
    recovery.keep(document);
    recovery.wait();
    then();
  };
  work([] { EXPECT_THAT(abandoned_work(), testing::IsEmpty()); });
  EXPECT_THAT(abandoned_work(), testing::IsEmpty());
  kill_during([&] { work([&] { folder.write("kept", ""), pause(); }); },
              [&] { return fs::exists(folder / "kept"); });
  const std::vector<fs::path> copies = abandoned_work();
  ASSERT_EQ(copies.size(), 1U);
  const Document back = recover_work(copies[0]);
  EXPECT_TRUE(back.unsaved() && same_work(back.project, document.project));
  discard_work(copies[0]);
  EXPECT_THAT(abandoned_work(), testing::IsEmpty());
}

TEST(SavedSettings, ComeBackAndSurviveDamage) {
  Settings settings{.device = "cpu", .layout = {{"left", "300"}}};
  for (const char* file : {"/a", "/b", "/c/../a"}) add_recent_file(settings, file);
  EXPECT_THAT(settings.recent_files, testing::ElementsAre("/a", "/b"));
  save_settings(settings);
  EXPECT_TRUE(load_settings() == settings);
  write_file(config_folder() / "settings.json", "[1,");
  EXPECT_TRUE(load_settings() == Settings());
}

}  // namespace
}  // namespace vf::test
