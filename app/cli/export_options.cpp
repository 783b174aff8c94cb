#include "cli/export_options.hpp"

#include <algorithm>

#include "compute/build.hpp"
#include "compute/errors.hpp"
#include "core/error.hpp"

namespace vf {
namespace {

void take_shard(Share& share, const std::string& text) {
  const size_t slash = text.find('/');
  if (slash == std::string::npos) throw UsageError("\"{}\" is not of the form I/N.", text);
  share.shards = static_cast<int>(integer_argument(text.substr(slash + 1), 1, 1'000'000));
  share.shard = static_cast<int>(integer_argument(text.substr(0, slash), 0, share.shards - 1));
}

}  // namespace

std::vector<Option> export_options(ExportOptions& options, const std::string& output_help,
                                   const std::vector<Option>& own) {
  using Text = const std::string&;
  std::vector<Option> all{
      files_option(options.scene, true),
      {"-o,--output", "OUT", output_help, [&](Text text) { options.output = text; }, Option::one, true},
      {"--size", "WxH",
       "The size in pixels; a flame's own frame is fitted inside it. The default is the file's, else "
       "1280x720.",
       [&](Text text) { options.size = size_argument(text); }},
      {"--quality", "N", "Samples a pixel. The default is the file's.",
       [&](Text text) { options.quality = number_argument(text, quality_limits.min, quality_limits.max); }},
      {"--seed", "N", "The same scene, seed and device give the same picture. The default is 0.",
       [&](Text text) { options.seed = integer_argument(text, 0, max_seed); }},
      flame_option(options.scene),
      set_option(options.scene),
      {"--transparent", "", "Leave the background clear.", [&](Text) { options.transparent = true; }},
      {"--opaque", "", "Fill the background, even if the scene was saved with a clear one.",
       [&](Text) { options.transparent = false; }},
      {"--depth", "8|16", "Bits a channel in a PNG. The default is 8.",
       [&](Text text) { options.encoding.depth = 8 << choice_argument(text, {"8", "16"}); }},
      {"--jpeg-quality", "N", "From 1 to 100. The default is 95.",
       [&](Text text) { options.encoding.jpeg_quality = static_cast<int>(integer_argument(text, 1, 100)); }},
  };
  all.insert(all.end(), own.begin(), own.end());
  all.insert(
      all.end(),
      {
          {"--shard", "I/N", "Make only every Nth picture or frame, starting with number I, from 0 to N-1.",
           [&](Text text) { take_shard(options.share, text); }},
          {"--redo", "", "Make again the pictures or frames that an earlier run of the same job finished.",
           [&](Text) { options.share.redo = true; }},
          {"--allow-unsupported", "",
           "Draw a flame even if it needs a variation or feature that Voxflame lacks.",
           [&](Text) { options.allow_unsupported = true; }},
          {"--allow-kernel", "",
           "Run the kernel that a scene file or PNG names. A kernel is a program: read it first.",
           [&](Text) { options.allow_kernel = true; }},
      });
  return all;
}

ExportRequest make_request(const ExportOptions& options, Project project,
                           const std::vector<fs::path>& files) {
  adjust_project(options.scene, project);
  View& view = project.view;
  view.size = options.size.value_or(view.size);
  if (options.quality) view.quality = options.quality;
  view.seed = options.seed.value_or(view.seed);
  view.transparent = options.transparent.value_or(view.transparent);
  if (auto* lab = std::get_if<LabScene>(&project.scene); lab && options.allow_kernel)
    lab->needs_consent = false;
  return {.project = std::move(project),
          .output = options.output,
          .encoding = options.encoding,
          .allow_unsupported = options.allow_unsupported,
          .inputs = files};
}

void check_request(const ExportRequest& request) {
  if (const auto* lab = std::get_if<LabScene>(&request.project.scene); lab && lab->needs_consent) {
    throw Error(
        "It would run the kernel {}, which is a program. If you trust both files, add --allow-kernel.",
        lab->path.string());
  }
  try {
    check_export(request);
  } catch (const UnsupportedError& error) {
    throw Error("{} Add --allow-unsupported to draw it without.", error.what());
  }
}

bool save_in_place_of_drawing(const ExportRequest& request) {
  if (file_kind(request.output) != FileKind::scene && !is_flame_file(request.output)) return false;
  check_output(request.output, all_inputs(request));
  save_project(request.output, request.project);
  return true;
}

bool names_folder(const fs::path& output) {
  std::error_code absent;
  return !output.empty() &&
         (!output.has_filename() || (fs::is_directory(output, absent) && !output.has_extension()));
}

std::string blame(const fs::path& input, const std::exception& error) {
  const std::string message = describe(error);
  const bool named = dynamic_cast<const FileError*>(&error) || dynamic_cast<const BuildError*>(&error) ||
                     message.starts_with(input.string() + ':');
  return named ? message : fmt::format("{}: {}", input.string(), message);
}

void blaming(const fs::path& input, const std::function<void()>& work) {
  try {
    work();
  } catch (const UsageError&) {
    throw;
  } catch (const std::exception& error) {
    throw Error("{}", blame(input, error));
  }
}

}  // namespace vf
