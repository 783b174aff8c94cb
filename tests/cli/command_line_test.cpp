// The real program, run as from a shell.
#include <csignal>
#include <nlohmann/json.hpp>

#include "core/image_file.hpp"
#include "scene/samples.hpp"

namespace vf::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

fs::path build_folder() { return executable_path().parent_path(); }
fs::path source_folder() { return fs::canonical(data_folder() / "kernels").parent_path(); }

class CommandLine : public testing::Test {
 protected:
  Finished run(std::vector<std::string> arguments, std::vector<std::string> settings = {}) const {
    arguments.insert(arguments.begin(), build_folder() / "voxflame");
    return run_in(folder.path(), std::move(arguments), std::move(settings));
  }

  /// What it printed, given that it exits so.
  std::string expect(int status, const std::vector<std::string>& arguments) const {
    const Finished ran = run(arguments);
    EXPECT_EQ(ran.status, status) << testing::PrintToString(arguments) << "\n" << ran.output;
    return ran.output;
  }

  nlohmann::json json(int status, std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    const std::string output = "\n" + expect(status, arguments);
    const size_t start = output.find("\n{");
    return nlohmann::json::parse(output.substr(start, output.rfind("\n}") + 2 - start));
  }

  int difference(const fs::path& a, const fs::path& b) const {
    return max_difference(read_image(folder / a), read_image(folder / b));
  }

  TempFolder folder;
  fs::path pack = folder.write("pack.flame", sample_pack());
};

TEST_F(CommandLine, BadUsageGives2AndBadInput1AndNeitherLeavesAFile) {
  EXPECT_THAT(expect(2, {"render", "pack.flame"}), HasSubstr("--output"));
  EXPECT_THAT(expect(2, {"render", "pack.flame", "-o", "a.png", "--size", "0x5"}), HasSubstr("--size"));
  EXPECT_THAT(expect(2, {"render", "pack.flame", "-o", "a.png", "--set", "gama=2"}),
              HasSubstr("Did you mean \"tone.gamma\""));
  EXPECT_THAT(expect(2, {"animate", "pack.flame", "-o", "a.png", "--shard", "2/2"}),
              HasSubstr("from 0 to 1"));
  EXPECT_THAT(expect(1, {"render", "gone.flame", "-o", "a.png"}), HasSubstr("gone.flame: "));
  EXPECT_THAT(expect(1, {"render", "pack.flame", "-o", "a.png", "--flame", "thre"}), HasSubstr("\"three\""));
  EXPECT_THAT(expect(1, {"render", "pack.flame", "-o", "pack.flame"}), HasSubstr("It is an input"));
  EXPECT_THAT(expect(1, {"-platform", "7", "-device", "3", "render", "pack.flame", "-o", "a.png"}),
              HasSubstr("\"7:3\""));
  EXPECT_THAT(expect(2, {"rendr", "pack.flame"}), HasSubstr("Did you mean \"render\""));
  EXPECT_THAT(expect(2, {"pack.flame", "-o", "a.png"}), HasSubstr("voxflame render"));
  EXPECT_THAT(expect(2, {"render", "pack.flame", "--all-flames", "-o", "{nam}/"}), HasSubstr("{nam}"));
  EXPECT_THAT(expect(0, {"help", "render"}), HasSubstr("--all-flames"));
  EXPECT_THAT(expect(1, {"info", "pack.flame", "--flame", "9"}), HasSubstr("pack.flame: "));
  EXPECT_THAT(expect(1, {"animate", "pack.flame", "-o", "pack.flame/a/"}),
              HasSubstr("folder cannot be made"));
  const Finished full =
      run_in(folder.path(), {"sh", "-c", "\"$0\" info pack.flame >/dev/full", build_folder() / "voxflame"});
  EXPECT_EQ(full.status, 1) << full.output;
  EXPECT_THAT(names_in(folder.path()), ElementsAre("pack.flame"));
}

TEST_F(CommandLine, WithJsonEveryFailureIsOneObjectThatSaysWhy) {
  folder.write("bad.cl", "nonsense");
  const std::tuple<int, std::vector<std::string>, const char*> failures[] = {
      {1, {"render", "gone.flame", "-o", "a.png"}, "gone.flame: "},
      {1, {"render", "-o", "out/", "--each", "gone.flame"}, "1 failed"},
      {1, {"animate", "pack.flame", "-o", "out/", "--motion", "turntable"}, "no motion"},
      {1, {"info", "gone.nii"}, "gone.nii: "},
      {1, {"check", "gone.cl"}, "gone.cl: "},
      {1, {"check", "bad.cl"}, "1 of 1"},
      {1, {"devices", "--device", "99"}, "\"99\""},
      {1, {"bench", "--flame", "gone.flame"}, "gone.flame: "},
      {1, {"pack.flame", "--screenshot", "out/a.png"}, "a.png: "},
      {2, {"check", "bad.cl", "-D", "G=0,5"}, "decimal comma"},
      {2, {"animate", "pack.flame", "-o", "a.voxflame", "--frames", "9000", "--fps", "0.1"}, "the limit"},
      {2, {"render", "--nonsense"}, "--help"}};
  for (const auto& [status, arguments, cause] : failures)
    EXPECT_THAT(json(status, arguments).value("error", ""), HasSubstr(cause));
  EXPECT_FALSE(json(0, {"info", "pack.flame"}).contains("error"));
  EXPECT_THAT(names_in(folder.path()), ElementsAre("bad.cl", "pack.flame"));
}

TEST_F(CommandLine, CheckWarnsOfWhatWouldKeepAKernelFromRunning) {
  folder.write("k.cl", "#include \"voxflame.cl\"\nkernel void k(OUTPUT, float a /* @slidr */) {}");
  EXPECT_THAT(expect(0, {"check", "k.cl"}), HasSubstr("k.cl:2:1: warning: There is no annotation @slidr"));
}

TEST_F(CommandLine, AFlameIsNeverPassedOffAsRight) {
  std::string text = sample_flame("");
  folder.write("odd.flame", text.replace(text.find("spherical"), 0, "no_such_variation=\"1\" "));
  EXPECT_EQ(json(0, {"info", "odd.flame"})["flames"][0]["unsupported"].size(), 1U);
  EXPECT_THAT(
      expect(1, {"render", "odd.flame", "-o", "a.png"}),
      AllOf(HasSubstr("odd.flame"), HasSubstr("no_such_variation"), HasSubstr("--allow-unsupported")));
  EXPECT_THAT(expect(1, {"render", "pack.flame", "-o", "a.png", "--set", "camera.center=1e9,1e9"}),
              HasSubstr("draws nothing"));
  EXPECT_FALSE(fs::exists(folder / "a.png"));
  EXPECT_THAT(expect(0, {"render", "odd.flame", "-o", "a.png", "--allow-unsupported"}),
              HasSubstr("no_such_variation"));
}

TEST_F(CommandLine, AKernelFromASceneRunsOnlyWithConsent) {
  folder.write(
      "mine.cl",
      "#include \"voxflame.cl\"\nkernel void red(OUTPUT) { put_pixel((float3)(1.0f, 0.0f, 0.0f)); }\n");
  expect(0, {"render", "mine.cl", "--size", "8x8", "-o", "mine.voxflame"});
  EXPECT_THAT(expect(1, {"render", "mine.voxflame", "-o", "a.png"}), HasSubstr("--allow-kernel"));
  expect(0, {"render", "mine.voxflame", "-o", "a.png", "--allow-kernel"});
  EXPECT_TRUE(read_image(folder / "a.png").at(3, 3) == glm::u8vec4(255, 0, 0, 255));
}

TEST_F(CommandLine, FlamesFromSeveralFilesAreSavedAsTheyWereWritten) {
  folder.write("other.flame", sample_flame("name='other'"));
  expect(0, {"animate", "pack.flame", "other.flame", "-o", "both.voxflame"});
  EXPECT_THAT(read_file(folder / "both.voxflame"), HasSubstr("name='other'"));
}

TEST_F(CommandLine, ABatchGoesOnPastBadInputAndARerunSkipsOnlyWhatIsCurrent) {
  folder.write("bad.flame", "no flame here");
  std::vector<std::string> batch{"render", "--all-flames", "-o",        "out/{name}.png",
                                 "--each", "bad.flame",    "pack.flame"};
  const auto statuses = [&] {
    std::vector<std::string> found;
    const nlohmann::json result = json(1, batch);
    for (const auto& output : result["outputs"]) found.push_back(output["status"]);
    return found;
  };
  EXPECT_THAT(statuses(), ElementsAre("failed", "written", "written", "written"));
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("_._two.png", "one.png", "three.png"));
  expect(0, {"render", "pack.flame", "--flame", "2", "-o", "single.png"});
  EXPECT_LE(difference("out/three.png", "single.png"), 1);
  fs::remove(folder / "out/one.png");
  EXPECT_THAT(statuses(), ElementsAre("failed", "written", "skipped", "skipped"));
  batch.insert(batch.end(), {"--set", "tone.gamma=2"});
  EXPECT_THAT(statuses(), ElementsAre("failed", "written", "written", "written"));
}

TEST_F(CommandLine, OneSceneServesManySubjects) {
  for (const char* subject : {"sub-01", "sub-02"}) {
    fs::create_directory(folder / subject);
    fs::create_symlink(brain_file, folder / subject / "T1.nii.gz");
  }
  expect(0, {"render", "sub-01/T1.nii.gz", "--set", "view.layout=axial", "--size", "48x48", "--quality", "1",
             "-o", "figure.voxflame"});
  const std::string out = "é {a} 5%s/";
  fs::create_directory(folder / out);
  expect(0, {"render", "figure.voxflame", "{}/T1.nii.gz", "-o", out, "--shard", "1/2", "--each", "sub-01",
             "sub-02"});
  EXPECT_THAT(names_in(folder / out), ElementsAre("sub-02.png"));
  EXPECT_THAT(read_file(folder / out / "sub-02.png"),
              AllOf(HasSubstr("axial"), testing::Not(HasSubstr("sub-0"))));
}

TEST_F(CommandLine, ShardsEqualTheSingleRunAndALoopCloses) {
  const auto animate = [&](const std::string& output, const std::string& option, const std::string& value) {
    return json(0, {"animate", "pack.flame", "--frames", "4", "--set", "animation.moments=4", "-o", output,
                    option, value});
  };
  animate("whole/", "--range", "0-4");
  EXPECT_EQ(animate("parts/", "--shard", "1/3")["written"], 1);
  EXPECT_EQ(animate("parts/", "--shard", "0/3")["written"], 2);
  const nlohmann::json rest = animate("parts/", "--range", "0-");
  EXPECT_EQ(rest["skipped"], 3);
  ASSERT_EQ(names_in(folder / "parts").size(), 4U);
  for (const std::string& name : names_in(folder / "parts"))
    EXPECT_LE(difference("parts/" + name, "whole/" + name), 1);
  EXPECT_LE(difference("whole/frame-0000.png", "whole/frame-0004.png"), 1);
  EXPECT_GT(difference("whole/frame-0000.png", "whole/frame-0002.png"), 50);
}

TEST_F(CommandLine, VideosHoldEveryFrameWhateverTheyAreCalled) {
  for (const std::string name : {"a $(b); c:d.mp4", "e.webm", "f%d.gif"}) {
    expect(0, {"animate", "pack.flame", "--frames", "3", "--fps", "25", "--shutter", "0", "--size", "31x24",
               "-o", name});
    EXPECT_EQ(read_with_ffmpeg(folder / name, "rgb24").size(),
              (name.ends_with("gif") ? 31U : 32U) * 24 * 3 * 3)
        << name;
  }
  const std::vector<std::string> film{"animate",   "pack.flame", "--frames", "2",
                                      "--shutter", "0",          "-o",       "e.webm"};
  const std::string before = read_file(folder / "e.webm");
  EXPECT_THAT(run(film, {"PATH=/nonexistent"}).output, HasSubstr("Video needs ffmpeg"));
  fs::permissions(folder.write("bin/ffmpeg", "#!/bin/sh\necho no such encoder >&2\nexit 1\n"),
                  fs::perms::owner_all);
  const Finished failed = run(film, {"PATH=" + (folder / "bin").string() + ":/usr/bin"});
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.output, HasSubstr("e.webm: ffmpeg failed: no such encoder"));
  EXPECT_EQ(read_file(folder / "e.webm"), before);
}

TEST_F(CommandLine, AFullDiskOrAnInterruptLeavesTheOldFileAndNoLitter) {
  const std::string program = build_folder() / "voxflame";
  const fs::path old = folder.write("out/a.voxflame", "precious");
  const Finished full =
      run_in(folder.path(), {"prlimit", "--fsize=1000", program, "render", "pack.flame", "-o", old});
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.output, HasSubstr("a.voxflame: It cannot be written"));
  EXPECT_EQ(read_file(old), "precious");

  Child endless(
      {program, "animate", pack, "--frames", "100000", "--shutter", "0", "-o", folder / "out/a.mp4"},
      folder / "log");
  wait_until("the video to have begun", [&] {
    std::error_code gone;
    return std::ranges::any_of(names_in(folder / "out"), [&](const std::string& name) {
      return name.ends_with(".mp4") && fs::file_size(folder / "out" / name, gone) > 0 && !gone;
    });
  });
  kill(endless.id(), SIGTERM);
  EXPECT_EQ(endless.wait(), 128 + SIGTERM);
  EXPECT_THAT(names_in(folder / "out"), ElementsAre("a.voxflame"));
}

TEST_F(CommandLine, AnInterruptWhileTheWorkIsStuckLeavesNoLitter) {
  fs::permissions(folder.write("bin/ffmpeg",
                               "#!/bin/sh\nhead -c1 >\"$0.read\"\nwhile kill -0 $PPID; do sleep 0.1; done\n"),
                  fs::perms::owner_all);
  fs::create_directory(folder / "out");
  Child stuck({build_folder() / "voxflame", "animate", pack, "--size", "640x480", "--quality", "0.1",
               "--frames", "1", "--shutter", "0", "-o", folder / "out/a.mp4"},
              folder / "log", {"PATH=" + (folder / "bin").string() + ":/usr/bin"});
  wait_until("the encoder to stop reading", [&] {
    return fs::exists(folder / "bin/ffmpeg.read") && !read_file(folder / "bin/ffmpeg.read").empty();
  });
  kill(stuck.id(), SIGHUP);
  EXPECT_EQ(stuck.wait(), 128 + SIGHUP);
  EXPECT_THAT(names_in(folder / "out"), ElementsAre());
}

TEST_F(CommandLine, TheGeneratedPagesAreCurrent) {
  for (const std::string page : {"command-line", "parameters"}) {
    EXPECT_TRUE(expect(0, {"manual", page}) == read_file(source_folder() / "docs" / (page + ".md")))
        << "Run ./dev docs to write docs/" << page << ".md again.";
  }
}

TEST_F(CommandLine, ThePackageRendersAFlameAndABrainFromWhereverItIsPut) {
  const auto tool = [&](const std::vector<std::string>& command) {
    const Finished ran = run_in(folder.path(), command);
    EXPECT_EQ(ran.status, 0) << ran.output;
    return ran.output;
  };
  tool({"cpack", "--config", build_folder() / "CPackConfig.cmake", "-B", folder / "deb", "-D",
        "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"});
  const std::string deb = "deb/" + names_in(folder / "deb").back();
  EXPECT_THAT(tool({"dpkg-deb", "--field", deb, "Depends"}),
              AllOf(HasSubstr("pocl-opencl-icd"), HasSubstr("libglfw3"), HasSubstr("fonts-inter")));
  tool({"dpkg-deb", "--extract", deb, "root"});
  const fs::path tree = folder / "moved here";
  fs::rename(folder / "root/usr", tree);
  for (const auto& entry : fs::recursive_directory_iterator(tree)) {
    EXPECT_FALSE(entry.is_symlink() &&
                 fs::canonical(entry).string().starts_with(source_folder().string() + "/"))
        << entry;
  }
  EXPECT_EQ(tool({"desktop-file-validate", tree / "share/applications/voxflame.desktop"}), "");
  EXPECT_THAT(tool({"zcat", tree / "share/man/man1/voxflame.1.gz"}), HasSubstr("\\-\\-shard"));
  for (const fs::path& input : {pack, brain_file}) {
    tool(
        {tree / "bin/voxflame", "render", input, "--size", "48x48", "--quality", "2", "-o", "installed.png"});
    const Image picture = read_image(folder / "installed.png");
    EXPECT_GT(rms_difference(picture, Image(picture.size)), 5) << input;
  }
}

}  // namespace
}  // namespace vf::test
