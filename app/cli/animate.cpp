#include <algorithm>
#include <climits>

#include "cli/export_options.hpp"
#include "cli/json_output.hpp"
#include "cli/progress_line.hpp"
#include "core/error.hpp"
#include "scene/video.hpp"

namespace vf {
namespace {

struct TypedKey {
  std::string name;
  double time = 0;
  std::string value;
};

struct AnimateOptions : ExportOptions {
  std::optional<int> frames;
  std::vector<TypedKey> keys;
};

TypedKey key_argument(const std::string& text) {
  const size_t equals = text.find('=');
  const size_t at = text.rfind('@', equals);
  if (equals == std::string::npos || at == std::string::npos)
    throw UsageError("\"{}\" is not of the form NAME@SECONDS=VALUE.", text);
  return {text.substr(0, at), number_argument(text.substr(at + 1, equals - at - 1), 0, max_film_seconds),
          text.substr(equals + 1)};
}

void take_range(Share& share, const std::string& text) {
  const size_t dash = text.find('-');
  share.first = static_cast<int>(integer_argument(text.substr(0, dash), 0, INT_MAX));
  if (dash == std::string::npos) {
    share.last = share.first;
  } else if (dash + 1 < text.size()) {
    share.last = static_cast<int>(integer_argument(text.substr(dash + 1), share.first, INT_MAX));
  }
}

/// An option that is short for --set, and takes its help from the parameter.
Option animation_option(SceneOptions& scene, const std::string& name, const std::string& value,
                        const std::string& more_help) {
  Animation defaults;
  const ParamList list = parameters(defaults);
  return {
      "--" + name, value, find_param(list, "animation." + name).info.help + " " + more_help,
      [&scene, name](const std::string& text) { scene.settings.emplace_back("animation." + name, text); }};
}

void add_keys(const std::vector<TypedKey>& keys, Project& project) {
  Scene scratch = project.scene;
  const ParamList list = scene_parameters(scratch);
  for (const TypedKey& key : keys) {
    try {
      const Param& param = find_param(list, key.name);
      const Value value = parse_value(param, key.value);
      param.set(value);  // Some values are refused only here.
      set_key(project.animation, key.name, {key.time, value});
    } catch (const Error& error) {
      throw UsageError("--key: {}", error.what());
    }
  }
}

void settle_animation(const AnimateOptions& options, Project& project) {
  Animation& animation = project.animation;
  add_keys(options.keys, project);
  if (animation.motion == Motion::automatic && animation.keys.empty() &&
      std::holds_alternative<FlameScene>(project.scene)) {
    if (options.scene.files.size() > 1) animation.motion = Motion::morph;
    if (options.scene.flame) animation.motion = Motion::loop;
  }
  const bool timed = std::ranges::any_of(options.scene.settings,
                                         [](const auto& set) { return set.first == "animation.seconds"; });
  if (timed && options.frames) throw UsageError("--frames and --seconds exclude each other.");
  const bool saved = std::ranges::any_of(
      options.scene.files, [](const fs::path& file) { return file_kind(file) == FileKind::scene; });
  if (options.frames) {
    animation.seconds = *options.frames / animation.fps;
    if (animation.seconds > max_film_seconds)
      throw UsageError("--frames: They would last longer than the limit of {} s.", max_film_seconds);
  } else if (!timed && !saved) {
    animation.seconds = natural_seconds(project.scene, animation);
  }
}

JsonReport make_film(const AnimateOptions& options, const CommonOptions& common) {
  ProgressLine line;
  Exporter exporter([&common] { return chosen_device(common); });
  const fs::path& input = options.scene.files.front();
  ExportRequest request = make_request(options, open_project(options.scene.files), options.scene.files);
  request.animate = true;
  settle_animation(options, request.project);
  report_problems(request.project.scene);
  if (file_kind(request.output) == FileKind::scene && save_in_place_of_drawing(request))
    return {{"output", request.output.string()}};
  if (names_folder(request.output)) request.output /= "frame-{frame}.png";
  request.makes_folder = !is_video(request.output);
  check_request(request);
  const FilmSummary summary =
      exporter.film(request, options.share, [&](double fraction) { line.show(fraction); });
  for (const std::string& notice : summary.notices) report(fmt::format("{}: {}", input.string(), notice));
  return {{"output", request.output.string()},
          {"frames", frame_count(request.project.animation)},
          {"written", summary.written},
          {"skipped", summary.skipped},
          {"notices", summary.notices}};
}

int run_animate(const AnimateOptions& options, const CommonOptions& common) {
  if (is_video(options.output) && options.share.shards > 1) {
    throw UsageError("--shard needs numbered frames; join them into a video afterwards.");
  }
  blaming(options.scene.files.front(), [&] {
    const JsonReport result = make_film(options, common);
    if (common.json) print_json(result);
  });
  return 0;
}

}  // namespace

Command animate_command() {
  const auto options = std::make_shared<AnimateOptions>();
  using Text = const std::string&;
  return {
      "animate", "Write numbered frames or a video, with no display.",
      export_options(
          *options,
          "An .mp4, .webm or .gif video; a folder; or a picture's name, in which `{frame}`, `%04d` or `####` "
          "is the frame's number. A .voxflame name saves the scene instead.",
          {animation_option(options->scene, "motion", "NAME",
                            "One of loop, morph, sequence, turntable, playback and none."),
           animation_option(options->scene, "seconds", "N", "The default suits the motion; a loop takes 4."),
           {"--frames", "N", "The same, in frames.",
            [options](Text text) { options->frames = integer_argument(text, 1, 1'000'000); }},
           animation_option(options->scene, "fps", "N", "The default is 30."),
           animation_option(options->scene, "shutter", "N", "The default is 0.5."),
           {"--key", "NAME@SECONDS=VALUE", "A parameter's value at a time. It may be repeated.",
            [options](Text text) { options->keys.push_back(key_argument(text)); }, Option::repeated},
           {"--range", "FIRST[-[LAST]]",
            "Make only these frames. The first frame is 0, and LAST is included.",
            [options](Text text) { take_range(options->share, text); }}}),
      [options](const CommonOptions& common) { return run_animate(*options, common); }};
}

}  // namespace vf
