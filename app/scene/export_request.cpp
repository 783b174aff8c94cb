#include "scene/export_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "compute/cache.hpp"
#include "compute/options.hpp"
#include "compute/source.hpp"
#include "core/error.hpp"
#include "core/file_stamp.hpp"
#include "core/text.hpp"
#include "scene/scene_file.hpp"
#include "scene/video.hpp"

namespace vf {
namespace {

bool draws_all_flames(const ExportRequest& request) {
  const Motion motion = chosen_motion(request.project.scene, request.project.animation);
  return request.animate && (motion == Motion::morph || motion == Motion::sequence);
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) throw FileError(folder, "The folder cannot be made: {}.", error.message());
}

}  // namespace

void check_output(const fs::path& output, std::span<const fs::path> inputs) {
  for (const fs::path& input : inputs) {
    std::error_code absent;
    if (fs::equivalent(output, input, absent))
      throw FileError(output, "It is an input, and will not be replaced.");
  }
  const AtomicFile trial(output);
}

std::vector<fs::path> all_inputs(const ExportRequest& request) {
  std::vector<fs::path> inputs = linked_files(request.project.scene);
  inputs.insert(inputs.end(), request.inputs.begin(), request.inputs.end());
  const auto* flames = std::get_if<FlameScene>(&request.project.scene);
  if (!flames || !flames->flame.palette.image) return inputs;
  // An image palette is named after its file, which lies beside the flames and is found in any letter case.
  const std::string& source = flames->flame.palette.gradient.name;
  const fs::path name = request.output.filename();
  if (lowercase(source.substr(source.find_last_of("/\\") + 1)) != lowercase(name.string())) return inputs;
  for (const fs::path& input : request.inputs) inputs.push_back(input.parent_path() / name);
  return inputs;
}

std::vector<std::string> missing_features(const ExportRequest& request) {
  const auto* flames = std::get_if<FlameScene>(&request.project.scene);
  if (!flames) return {};
  const bool all = draws_all_flames(request);
  std::vector<std::string> sentences;
  for (int i = 0; i < flame_count(*flames); ++i) {
    if (!all && i != flames->index) continue;
    const Flame& flame = flame_at(*flames, i);
    const std::vector<std::string> missing = unsupported(flame, *flames->variations);
    if (missing.empty()) continue;
    sentences.push_back(fmt::format("Flame {}{} needs what Voxflame lacks: {}.", i,
                                    flame.name.empty() ? "" : " (" + flame.name + ")",
                                    fmt::join(missing, ", ")));
  }
  return sentences;
}

void check_export(const ExportRequest& request) {
  const View view = export_view(request.project);
  const bool frames = request.animate && !is_video(request.output);
  if (std::max(view.size.x, view.size.y) > max_picture_side) {
    throw Error("Its picture has {}x{} pixels, and the limit is {} a side. Give a smaller size.", view.size.x,
                view.size.y, max_picture_side);
  }
  if (request.animate) check_motion(request.project.scene, request.project.animation);
  if (request.animate && !frames) {
    check_video(request.output, view);
    if (request.encoding.depth != 8) throw FileError(request.output, "A video has 8 bits a channel.");
  } else {
    check_image(request.output, {view.size, view.transparent, request.encoding});
  }
  const std::vector<std::string> missing = missing_features(request);
  if (!missing.empty() && !request.allow_unsupported) throw UnsupportedError("{}", fmt::join(missing, "\n"));
  if (request.makes_folder) make_folder(request.output.parent_path());
  check_output(frames ? frame_path(request.output, 0) : request.output, all_inputs(request));
}

fs::path frame_path(const fs::path& pattern, int frame) {
  std::string name = pattern.stem().string();
  const auto numbered = [&](size_t at, size_t length, size_t digits) {
    name.replace(at, length, fmt::format("{:0{}}", frame, digits));
    return pattern.parent_path() / (name + pattern.extension().string());
  };
  constexpr size_t usual_digits = 4;
  constexpr std::string_view word = "{frame}";
  if (const size_t at = name.find(word); at != std::string::npos)
    return numbered(at, word.size(), usual_digits);
  if (const size_t at = name.rfind('%'); at != std::string::npos) {
    const std::string_view form = std::string_view(name).substr(at);
    if (form.starts_with("%d")) return numbered(at, 2, 1);
    if (form.size() >= 4 && form[1] == '0' && form[2] >= '1' && form[2] <= '9' && form[3] == 'd')
      return numbered(at, 4, form[2] - '0');
  }
  if (const size_t at = name.find("##"); at != std::string::npos) {
    const size_t length = std::min(name.find_first_not_of('#', at), name.size()) - at;
    return numbered(at, length, length);
  }
  name += '-';
  return numbered(name.size(), 0, usual_digits);
}

std::string job_stamp(const ExportRequest& request) {
  Project project = request.project;
  if (request.animate) project.animation.motion = chosen_motion(project.scene, project.animation);
  if (!request.animate) project.animation = {};
  if (!draws_all_flames(request)) project.scene = only_shown(project.scene);
  std::string facts = fmt::format("{} {} {}\n{}", VOXFLAME_VERSION, request.encoding.depth,
                                  request.encoding.jpeg_quality, project_to_text(project));
  std::vector<fs::path> files = linked_files(project.scene);
  for (const fs::path& folder : {user_kernel_folder(), user_variation_folder()}) {
    std::ranges::copy(kernel_files_in(folder), std::back_inserter(files));
  }
  files.push_back(builtin_options_file());
  for (const fs::path& file : files) facts += file_stamp(file) + '\n';
  if (const auto* lab = std::get_if<LabScene>(&project.scene)) facts += expand_source(lab_request(*lab)).text;
  return "job " + fingerprint(facts);
}

}  // namespace vf
