#include "lab/program.hpp"

#include <rapidcheck.h>

#include <fmt/core.h>
#include <algorithm>
#include <glm/common.hpp>

#include "lab/launches.hpp"
#include "lab/scene.hpp"
#include "scene/scene_file.hpp"
#include "support/support.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

LabProgram program_of(const std::string& text) {
  return read_lab_program(expand_source({.generated = text}));
}

TEST(Annotations, BecomeParameters) {
  const TempFolder folder;
  LabScene scene = open_lab(folder.write("k.cl",
                                         "typedef float real;\r\n#define COUNT unsigned int\r\n"
                                         "__kernel __attribute__((reqd_work_group_size(8, 8, 1))) void "
                                         "k(__global float4 *restrict out, int2 size,\r\n"
                                         "  real gain, // Ask me@home. @slider 0.1 10 log = 2.5\r\n"
                                         "  // On the line above. @Colour = #ff0000\r\n"
                                         "  const float4 tint,\r\n"
                                         "  int flip /* @checkbox = on */, COUNT plain,\r\n"
                                         "  float width, // @slider 1 3\r\n"
                                         "  int mode)  // @choice add Mix = mix\r\n{}"));
  EXPECT_EQ(to_text(scene.annotations.program->problems), "");
  const ParamList list = parameters(scene);
  const ParamInfo gain = find_param(list, "gain").info;
  EXPECT_EQ(gain.help, "Ask me@home.");
  EXPECT_EQ(gain.range, (Range{0.1, 10}));
  EXPECT_TRUE(gain.logarithmic);
  for (const auto& [name, value] : std::map<std::string, Value>{{"gain", 2.5},
                                                                {"tint", Color(1, 0, 0)},
                                                                {"flip", true},
                                                                {"plain", 1},
                                                                {"width", 2.0},
                                                                {"mode", std::string("Mix")}}) {
    EXPECT_EQ(find_param(list, name).get(), value) << name;
  }
}

TEST(Annotations, ValuesOutliveEditsWhileTheyFit) {
  const TempFolder folder;
  const auto write = [&](const char* arguments) {
    return folder.write("k.cl", fmt::format("kernel void k(OUTPUT, {}\n) {{}}", arguments));
  };
  LabScene scene = open_lab(write("float a, float b, int c // @choice x y"));
  const LabScene untouched = scene;
  for (const Param& param : parameters(scene)) param.set(parse_value(param, to_text(param.get())));
  EXPECT_EQ(scene, untouched);
  scene.values = {{"a", 0.25}, {"b", 0.75}, {"c", std::string("y")}};
  write("float added, int b, float a, int c // @choice x z");
  read_annotations(scene);
  EXPECT_EQ(find_param(parameters(scene), "a").get(), Value(0.25));
  EXPECT_EQ(find_param(parameters(scene), "b").get(), Value(1));
  EXPECT_EQ(find_param(parameters(scene), "c").get(), Value(std::string("x")));
}

TEST(Annotations, FaultsHaveTheirLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"float a // @slidr 0 1", "Did you mean @slider?"},
      {"float a // @slider 0,5 1", "a point for decimals"},
      {"float a // @slider 0 1 = 0,5", "a point for decimals"},
      {"int a // @slider 0 4 = 5", "between 0 and 4"},
      {"float a // @color", "a float3 or a float4"},
      {"float time // @slider 0 1", "built in"},
      {"struct s a", "scalar or vector types"},
      {"global float* a", "Say what a is"},
      {"global float* a // @buffer 0", "A size is"},
      {"global float* a // @buffer a", "A size is"},
      {"global float4* a // @image", "make it const"},
      {"global const float* a // @image", "cannot have the type float"},
      {"local float* a", "local memory"}};
  for (const auto& [argument, message] : cases) {
    EXPECT_THAT(to_text(program_of(fmt::format("kernel void k(OUTPUT,\n{}\n) {{}}", argument)).problems),
                AllOf(testing::StartsWith("generated:2:1: error: "), HasSubstr(message)));
  }
  EXPECT_THAT(
      to_text(
          program_of(
              "kernel void a(global float* b /* @state */) {}\nkernel void c(OUTPUT, global float4* b) {}")
              .problems),
      HasSubstr("generated:2:1: error: b cannot have the type float4"));
  EXPECT_THAT(to_text(program_of("float helper(void) { return 1; }").problems), HasSubstr("No kernel draws"));
}

TEST(Annotations, ComeFromTheBranchThatIsBuilt) {
  const auto branch = [](const std::string& condition) {
    const LabProgram program = program_of(fmt::format(
        "#define TWO 2\n#define SUM 1 + 1\n#define GONE\n#undef GONE\n#if 0\n#define DEAD\n#endif\n"
        "#{}\nkernel void a(OUTPUT) {{}}\n#else\nkernel void b(OUTPUT) {{}}\n#endif\n",
        condition));
    std::string names;
    for (const LabPass& pass : program.passes) names += pass.name;
    return names;
  };
  for (const char* holds :
       {"if 1", "ifdef TWO", "ifndef GONE", "if TWO == 2 /* Two. */", "if TWO >= 2 && \\\n TWO < 3",
        "if !(defined DEAD || defined(GONE))", "if DEVICE_CPU || TWO != 1"})
    EXPECT_EQ(branch(holds), "a") << holds;
  for (const char* fails :
       {"if 0", "ifdef DEAD", "if OTHER", "if TWO > 2", "if TWO <= 1", "if cl_khr_fp64 && 0"})
    EXPECT_EQ(branch(fails), "b") << fails;
  for (const char* open :
       {"if DEVICE_CPU", "ifdef cl_khr_fp64", "if TWO - 2", "if SUM == 2", "if 010 == 8", "if"})
    EXPECT_EQ(branch(open), "ab") << open;

  const LabProgram program = program_of(
      "#if 0\n#define T int\n#elif 1\n#define T float\n#else\n#define T char\n#endif\n"
      "kernel void k(OUTPUT,\n#ifdef NO\nint unused,\n#endif\nT gain) {}");
  ASSERT_EQ(program.settings.size(), 1U);
  EXPECT_EQ(program.settings[0].fallback, Value(0.5));
}

TEST(Annotations, NoneAboveAKernelIsPassedOver) {
  const LabPass pass = program_of("// @once @over 4 2 @repeat 3\nkernel void k(OUTPUT) {}").passes.at(0);
  EXPECT_TRUE(pass.once && pass.repeats == 3 && pass.range.fixed == glm::ivec3(4, 2, 1));
  for (const std::string line : {"@repeats 3", "@repeat(3)", "@over 1000000000 1000000000"})
    EXPECT_EQ(program_of("// " + line + "\nkernel void k(OUTPUT) {}").problems.size(), 1U) << line;
}

TEST(Annotations, ThatBuildOptionsBringKeepTheirValuesInAScene) {
  const TempFolder folder;
  folder.write("far/passes.h", "#ifdef ON\nkernel void k(OUTPUT, float gain) {}\n#endif\n");
  Project project{open_lab(folder.write("k.cl", "#include \"passes.h\"\n"))};
  set_parameter(project.scene, "build.options", "-I " + (folder / "far").string());
  set_parameter(project.scene, "build.defines", "ON");
  set_parameter(project.scene, "gain", "0.25");
  Scene reopened = project_from_text(project_to_text(project), folder / "k.voxflame").scene;
  EXPECT_EQ(find_param(scene_parameters(reopened), "gain").get(), Value(0.25));
}

TEST(LabPalette, TakesANameOrStops) {
  Scene scene = LabScene();
  const Gradient& palette = std::get<LabScene>(scene).palette;
  set_parameter(scene, "palette", "Gray_r");
  EXPECT_TRUE(palette.at(0) == Color(1));
  set_parameter(scene, "palette", "-1 0,0,0; 1 #ff0000");
  EXPECT_TRUE(palette.at(0) == Color(0.5, 0, 0));
}

TEST(Annotations, AnyTextIsReadOrRefused) {
  EXPECT_TRUE(rc::check([] {
    const auto pieces = *rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "kernel void k(", "kernel ", "(", ")", ") {}", ",", "\n", "OUTPUT", "float a", "global int* b",
        "global int* b_before", "// @state ", "// @repeat ", "// @over ", "// @slider ", "b ", "3 ", "= ",
        "/*", "*/", "typedef ", "#define ", ";", "#if ", "#else", "#endif", "defined", "!", "\\"));
    std::string text;
    for (const std::string& piece : pieces) text += piece;
    const LabProgram program = program_of(text);
    RC_ASSERT(!program.problems.empty() || program.memory.contains(lab_picture));
  }));
}

TEST(Launches, CoverEachElementOnce) {
  EXPECT_TRUE(rc::check([](bool is_cpu) {
    const glm::ivec3 size(*rc::gen::inRange(1, 3000), *rc::gen::inRange(1, 3000), 1);
    const LaunchRules rules{.max_group = *rc::gen::element<size_t>(1, 48, 1024)};
    const std::vector<Launch> launches = plan_launches({.is_cpu = is_cpu}, rules, {0, 0}, size);
    int area = 0;
    for (const Launch& a : launches) {
      const glm::ivec2 end = a.offset + a.size;
      area += a.size.x * a.size.y;
      RC_ASSERT(end.x <= size.x && end.y <= size.y);
      RC_ASSERT(a.size % glm::max(a.group, 1) == glm::ivec3(0));
      RC_ASSERT(a.group.x * a.group.y <= static_cast<int>(rules.max_group));
      RC_ASSERT(std::ranges::count_if(launches, [&](const Launch& b) {
                  return b.offset.x < end.x && b.offset.y < end.y && a.offset.x < b.offset.x + b.size.x &&
                         a.offset.y < b.offset.y + b.size.y;
                }) == 1);
    }
    RC_ASSERT(area == size.x * size.y);
  }));
}

}  // namespace
}  // namespace vf::test
