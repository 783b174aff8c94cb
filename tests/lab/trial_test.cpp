#include <sys/wait.h>

#include <fmt/core.h>
#include <cstdlib>

#include "compute/options.hpp"
#include "core/folders.hpp"
#include "scene/live/run_mark.hpp"
#include "scene/live/trial.hpp"
#include "scene/scene_renderer.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

std::string kernel_with(const char* statement) {
  return fmt::format("kernel void k(global volatile uchar4* out, int frame) {{ {} }}", statement);
}

class Trial : public testing::Test {
 protected:
  Trial() { context.journal = std::make_shared<BuildJournal>(); }
  ~Trial() override {
    unsetenv("VOXFLAME_TRIAL_SECONDS");
    fs::remove_all(config_folder());
  }

  Image reload(const Scene& scene, glm::ivec2 size = {1, 1}) {
    ++context.journal->revision;
    return draw(context, *renderer, scene, {.size = size, .quality = 2});
  }
  std::string log() const {
    std::string text;
    for (const auto& record : context.journal->records()) text += to_text(record->log) + '\n';
    return text;
  }
  /// The exit status and what was written to stderr.
  std::string run_program(const std::string& arguments) const {
    const int status = std::system(fmt::format("cd '{}' && '{}/voxflame' {} 2>log", folder.path().string(),
                                               executable_path().parent_path().string(), arguments)
                                       .c_str());
    return fmt::format("{} {}", WEXITSTATUS(status), read_file(folder / "log"));
  }

  TempFolder folder;
  Context context{test_device()};
  std::unique_ptr<RendererOf<Scene>> renderer = make_scene_renderer(context);
};

TEST_F(Trial, BadKernelsNeverRunHere) {
  setenv("VOXFLAME_TRIAL_SECONDS", "2", 1);
  const Scene scene = open_lab(folder.write("k.cl", kernel_with("*out = 10;")));
  EXPECT_EQ(reload(scene).at(0, 0).r, 10);
  EXPECT_THAT(log(), HasSubstr("Passed its trial"));
  const std::pair<const char*, const char*> faults[] = {
      {"out[1L << 40] = 1;", "in its trial"},
      {"out[2000] = 1;", "wrote outside picture"},
      {"while (frame == 0) *out = 1;", "did not finish"},
      {"\n  nonsense;", "k.cl:2:3: error: use of undeclared"}};
  for (const auto& [statement, message] : faults) {
    folder.write("k.cl", kernel_with(statement));
    EXPECT_EQ(reload(scene).at(0, 0).r, 10);
    EXPECT_THAT(log(), AllOf(HasSubstr(message), testing::Not(HasSubstr("Passed"))));
    EXPECT_THAT(renderer->status().notices.at(0), HasSubstr(message));
  }
  folder.write("k.cl", kernel_with("*out = 20;"));
  EXPECT_EQ(reload(scene).at(0, 0).r, 20);
  EXPECT_TRUE(renderer->status().notices.empty());
}

TEST_F(Trial, CodeThatWasRunningInACrashWaitsToBeAskedFor) {
  const LabScene scene = open_lab(folder.write("k.cl", kernel_with("*out = 10;")));
  const std::string key = edit_key(expand_source(lab_request(scene)));
  {
    RunMark mark(key);
    EXPECT_FALSE(is_suspect(key));
    mark.abandon();
  }
  EXPECT_THAT(error_of([&] { reload(scene); }), HasSubstr("last crashed"));
  clear_suspects();
  EXPECT_EQ(reload(scene).at(0, 0).r, 10);
  renderer.reset();
  EXPECT_FALSE(is_suspect(key));
}

TEST_F(Trial, RenderSurvivesWithAClearError) {
  if (!context.device().is_cpu) GTEST_SKIP() << "Only a CPU's kernel crashes the process";
  folder.write("wild.cl", kernel_with("out[1L << 40] = 1;"));
  EXPECT_THAT(run_program("render wild.cl --size 1x1 -o out.png"),
              AllOf(testing::StartsWith("1 "), HasSubstr("wild.cl: error: The kernel crashed in its trial")));
  folder.write("late.cl",
               "kernel void k(global uchar4* out, int frame, global int* s /* @state */) { s[frame == 5 ? 1L "
               "<< 40 : 0] = 1; }");
  EXPECT_THAT(run_program("render late.cl --size 1x1 --set frame=9 -o out.png"),
              AllOf(testing::StartsWith("1 "), HasSubstr("late.cl: The program crashed")));
  folder.write("hang.cl",
               "kernel void k(global uchar4* out, int frame, global volatile int* s /* @state */) "
               "{ while (frame == 5) *s = 1; }");
  setenv("VOXFLAME_TRIAL_SECONDS", "1", 1);
  EXPECT_THAT(run_program("render hang.cl --size 1x1 --set frame=9 -o out.png"),
              AllOf(testing::StartsWith("1 "), HasSubstr("hang.cl: A kernel did not finish in 5 s")));
  EXPECT_FALSE(fs::exists(folder / "out.png"));
}

TEST_F(Trial, AnOverrideOfABuiltInKernelIsTriedAndCanBeRestored) {
  const Scene scene = make_volume_scene({phantom_layer()});
  const glm::ivec2 size(16, 16);
  const Image shipped = reload(scene, size);
  EXPECT_THAT(log(), testing::Not(HasSubstr("warning")));  // PoCL would count them on stderr.
  const KernelFile original = read_kernel_file("target.cl");
  const auto edit = [&](const std::string& statement) {
    std::string text = original.text;
    save_kernel_file(original.path, text.insert(text.find("  const size_t index"), statement));
    return reload(scene, size);
  };
  const Image red = edit("color = (float4)(1, 0, 0, 1);\n");
  EXPECT_EQ(red.at(8, 8), glm::u8vec4(255, 0, 0, 255));
  EXPECT_EQ(edit("target_buffer[1L << 40] = 1;\n"), red);
  EXPECT_THAT(log(), HasSubstr("in its trial"));
  restore_builtin("target.cl");
  EXPECT_EQ(reload(scene, size), shipped);
}

TEST_F(Trial, AUsersVariationIsTriedAndItsErrorsHaveTheirLine) {
  const auto flame_with = [&](const std::string& body) {
    save_kernel_file(user_variation_folder() / "own.cl",
                     fmt::format("/// Mine.\nVARIATION(own) {{\n{}\n}}\n", body));
    return parse_flames(
        R"(<flame size="16 16" scale="4" palette="1"><xform weight="1" own="1" coefs="1 0 0 1 0 0"/></flame>)",
        {});
  };
  const Image left = reload(flame_with("return xy(-1, 0);"), {16, 16});
  EXPECT_GT(max_difference(left, Image({16, 16})), 0);
  EXPECT_NE(left.at(4, 8), left.at(12, 8));
  EXPECT_THAT(log(), HasSubstr("Passed its trial"));
  EXPECT_THAT(error_of([&] { reload(flame_with("return nonsense;"), {16, 16}); }),
              HasSubstr((user_variation_folder() / "own.cl").string() + ":3:8: error: use of undeclared"));
}

}  // namespace
}  // namespace vf::test
