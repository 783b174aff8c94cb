#include "cli/command.hpp"
#include "cli/json_output.hpp"
#include "compute/library.hpp"
#include "compute/options.hpp"
#include "scene/live/kernel_check.hpp"

namespace vf {
namespace {

struct CheckOptions {
  std::vector<fs::path> paths;
  std::string build;
  bool together = false;
};

JsonReport entry_report(const LibraryEntry& entry) {
  JsonReport report{{"files", entry.files},
                    {"built", entry.built},
                    {"seconds", entry.seconds},
                    {"kernels", JsonReport::array()},
                    {"diagnostics", JsonReport::array()},
                    {"log", to_text(entry.log)}};
  for (const KernelListing& kernel : entry.kernels) {
    JsonReport arguments = JsonReport::array();
    for (const KernelArgument& argument : kernel.arguments)
      arguments.push_back({{"name", argument.name}, {"type", argument.type}});
    report["kernels"].push_back({{"name", kernel.name}, {"arguments", arguments}});
  }
  for (const Diagnostic& line : entry.log) {
    if (line.severity == Severity::none) continue;
    report["diagnostics"].push_back({{"file", line.place.file},
                                     {"line", line.place.line},
                                     {"column", line.column},
                                     {"severity", severity_name(line.severity)},
                                     {"message", line.message}});
  }
  return report;
}

void print_entry(const LibraryEntry& entry) {
  std::string text;
  for (const fs::path& file : entry.files) text += (text.empty() ? "" : " + ") + file.string();
  text += !entry.built ? ": failed"
                       : fmt::format(": {} in {:.2f} s",
                                     entry.kernels.empty() ? "no kernels, built" : "built", entry.seconds);
  for (const KernelListing& kernel : entry.kernels) text += "\n  " + kernel.signature();
  std::puts(printable(text).c_str());
  std::fflush(stdout);
}

int check_library(const CheckOptions& options, const CommonOptions& common) {
  try {
    parse_build_options(options.build);
  } catch (const Error& error) {
    throw UsageError("{}", error.what());
  }
  const std::vector<fs::path> files = library_files(options.paths);
  Context context(chosen_device(common));
  KernelLibrary library(context, options.build);
  JsonReport programs = JsonReport::array();
  int failures = 0;
  const size_t count = options.together ? 1 : files.size();
  for (size_t i = 0; i < count; ++i) {
    const LibraryEntry entry = options.together ? library.add(files) : check_kernel_file(library, files[i]);
    if (!entry.built) ++failures;
    if (!entry.log.empty()) fmt::print(stderr, "{}\n", printable(to_text(entry.log)));
    if (common.json) {
      programs.push_back(entry_report(entry));
    } else {
      print_entry(entry);
    }
  }
  const std::string failure = fmt::format("{} of {} programs failed.", failures, count);
  return conclude(common, {{"device", context.device().name}, {"programs", programs}},
                  failures > 0 ? failure : "");
}

}  // namespace

Command check_command() {
  const auto options = std::make_shared<CheckOptions>();
  const auto add = [options](const std::string& flag) {
    return [options, flag](const std::string& text) {
      options->build += fmt::format(" {} {}", flag, quote_option(text));
    };
  };
  return {"check",
          "Build .cl files or folders, and list their kernels and arguments. Nothing is run.",
          {
              {"PATH", "", "A .cl file, or a folder of them. Each file builds on its own.",
               [options](const std::string& text) { options->paths.emplace_back(text); }, Option::list, true},
              {"-D,--define", "NAME[=VALUE]", "Define a macro: a number, or a type as in REAL=double.",
               add("-D"), Option::repeated},
              {"-I,--include", "FOLDER", "Look here for included files.", add("-I"), Option::repeated},
              {"--options", "TEXT", "More compiler options, as in --options=-cl-fast-relaxed-math.",
               [options](const std::string& text) { options->build += ' ' + text; }, Option::repeated},
              {"--together", "", "Build all the files, in order, as one program.",
               [options](const std::string&) { options->together = true; }},
          },
          [options](const CommonOptions& common) { return check_library(*options, common); }};
}

}  // namespace vf
