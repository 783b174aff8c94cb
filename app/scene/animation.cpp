#include "scene/animation.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "core/error.hpp"
#include "flame/morph.hpp"
#include "volume/significance.hpp"

namespace vf {
namespace {

std::vector<std::string> motion_names() {
  return {"automatic", "none", "loop", "morph", "sequence", "turntable", "playback"};
}

std::vector<const Flame*> all_flames(const FlameScene& scene) {
  std::vector<const Flame*> flames(flame_count(scene));
  for (int i = 0; i < std::ssize(flames); ++i) flames[i] = &flame_at(scene, i);
  return flames;
}

int longest_series(const VolumeScene& scene) {
  int frames = 1;
  for (const Layer& layer : scene.layers) {
    if (layer.is_series()) frames = std::max(frames, layer.volume->header().frames);
  }
  return frames;
}

Value between(const ParamInfo& info, const Value& from, const Value& to, double t) {
  if (from.index() != to.index()) return from;
  return std::visit(
      [&]<class T>(const T& a) -> Value {
        const T& b = std::get<T>(to);
        if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
          return a;
        } else if constexpr (std::is_same_v<T, int>) {
          return static_cast<int>(std::lround(std::lerp(a, b, t)));
        } else if constexpr (std::is_same_v<T, double>) {
          return info.logarithmic && a > 0 && b > 0 ? a * std::pow(b / a, t) : std::lerp(a, b, t);
        } else {
          return a + (b - a) * static_cast<typename T::value_type>(t);
        }
      },
      from);
}

Value value_at(const ParamInfo& info, const std::vector<Key>& keys, Easing easing, double time) {
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin()) return next->value;
  const Key& last = next[-1];
  if (next == keys.end()) return last.value;
  const double t = (time - last.time) / (next->time - last.time);
  return between(info, last.value, next->value, easing == Easing::smooth ? glm::smoothstep(0.0, 1.0, t) : t);
}

void apply_keys(Scene& scene, const Animation& animation, double time) {
  if (animation.keys.empty()) return;
  for (const Param& param : scene_parameters(scene)) {
    const auto track = animation.keys.find(param.info.name);
    if (track == animation.keys.end() || track->second.empty()) continue;
    const Value value = value_at(param.info, track->second, animation.easing, time);
    if (value.index() == param.fallback.index()) param.set(value);
  }
}

/// The phase runs from 0 at the first flame to 1 at the last.
Flame morph_at(const FlameScene& scene, double phase) {
  const std::vector<const Flame*> flames = all_flames(scene);
  double position = phase * (flames.size() - 1);
  if (const auto times = key_times(flames)) {
    const double time = std::lerp(times->front(), times->back(), phase);
    const auto next = std::upper_bound(times->begin() + 1, times->end() - 1, time);
    position = (next - times->begin() - 1) + (time - next[-1]) / (next[0] - next[-1]);
  }
  return morph(flames, position, *scene.variations);
}

Flame sequence_at(const FlameScene& scene, double phase) {
  const int count = flame_count(scene);
  const double position = phase * 2 * count;
  const int part = std::min(static_cast<int>(position), 2 * count - 1);
  const Flame& flame = flame_at(scene, part / 2);
  if (part % 2 == 0) return spin(flame, position - part, *scene.variations);
  return transition(flame, flame_at(scene, (part / 2 + 1) % count), position - part, *scene.variations);
}

/// The moment is a frame and an offset in frames, kept apart so that a loop repeats to the last bit.
Scene scene_at_moment(Scene scene, const Animation& animation, int frame, double offset) {
  const Motion motion = chosen_motion(scene, animation);
  const int frames = frame_count(animation);
  const double time = (frame + offset) / animation.fps;
  const double phase = glm::fract((frame % frames + offset) / frames);
  if (auto* lab = std::get_if<LabScene>(&scene)) {
    lab->time = time;
    lab->frame = frame;
  }
  auto* flames = std::get_if<FlameScene>(&scene);
  if (motion == Motion::morph) flames->flame = morph_at(*flames, (frame + offset) / std::max(frames - 1, 1));
  if (motion == Motion::sequence) flames->flame = sequence_at(*flames, phase);
  apply_keys(scene, animation, time);
  if (motion == Motion::loop) flames->flame = spin(std::move(flames->flame), phase, *flames->variations);
  if (motion == Motion::turntable) std::get<VolumeScene>(scene).camera.azimuth += 360 * phase;
  if (motion == Motion::playback) {
    for (Layer& layer : std::get<VolumeScene>(scene).layers) {
      set_frame(layer, static_cast<int>(int64_t{frame % frames} * layer.volume->header().frames / frames));
    }
  }
  return scene;
}

}  // namespace

ParamList parameters(Animation& animation) {
  ParamList list;
  const Binder bind(list, "animation.", animation);
  using A = Animation;
  bind(&A::motion, {.name = "motion",
                    .help = "What moves besides the keys. Flames loop, morph through their file, or do both "
                            "in a sequence; volumes turn, or play their 4D frames.",
                    .choices = motion_names()});
  bind(&A::seconds,
       {"seconds", "How long the animation lasts.", "s", {0.5, 120}, Range{1e-3, max_film_seconds}, true});
  bind(&A::fps, {"fps", "Frames a second.", "", {1, 60}, Range{0.01, 1000}});
  bind(&A::shutter, {"shutter",
                     "The part of a frame's time over which a flame is blurred; 0 keeps it sharp.",
                     "",
                     {0, 1},
                     Range{0, 10}});
  bind(&A::moments, {"moments", "How many moments make up that blur.", "", {2, 128}, Range{1, 1000}});
  bind(&A::easing, {.name = "easing",
                    .help = "Whether keyed values move at a steady rate, or slow down at each key.",
                    .choices = {"linear", "smooth"}});
  return list;
}

std::vector<Motion> motions_for(const Scene& scene) {
  using enum Motion;
  if (std::holds_alternative<FlameScene>(scene)) return {automatic, none, loop, morph, sequence};
  if (std::holds_alternative<VolumeScene>(scene)) return {automatic, none, turntable, playback};
  return {automatic, none};
}

Motion chosen_motion(const Scene& scene, const Animation& animation) {
  if (std::ranges::count(motions_for(scene), animation.motion) == 0) return Motion::none;
  if (animation.motion != Motion::automatic) return animation.motion;
  if (!animation.keys.empty()) return Motion::none;
  if (const auto* flames = std::get_if<FlameScene>(&scene)) {
    return flames->index == 0 && key_times(all_flames(*flames)) ? Motion::morph : Motion::loop;
  }
  if (const auto* volumes = std::get_if<VolumeScene>(&scene)) {
    return longest_series(*volumes) > 1 ? Motion::playback : Motion::turntable;
  }
  return Motion::none;
}

void check_motion(const Scene& scene, const Animation& animation) {
  const std::vector<Motion> suitable = motions_for(scene);
  if (std::ranges::count(suitable, animation.motion) == 0) {
    const std::vector<std::string> names = motion_names();
    std::string offered;
    for (const Motion motion : suitable)
      offered += (offered.empty() ? "" : ", ") + names[static_cast<size_t>(motion)];
    throw Error("This scene has no motion \"{}\"; it has {}.", names[static_cast<size_t>(animation.motion)],
                offered);
  }
  if (animation.motion == Motion::morph && flame_count(std::get<FlameScene>(scene)) < 2) {
    throw Error("A morph needs two flames or more.");
  }
  if (animation.motion == Motion::playback && longest_series(std::get<VolumeScene>(scene)) < 2) {
    throw Error("Playback needs a 4D volume.");
  }
}

double natural_seconds(const Scene& scene, const Animation& animation) {
  const double usual = Animation().seconds;
  const auto seconds_of = [&](double frames) { return std::min(frames / animation.fps, max_film_seconds); };
  const auto* flames = std::get_if<FlameScene>(&scene);
  switch (chosen_motion(scene, animation)) {
    case Motion::morph: {
      const auto times = key_times(all_flames(*flames));
      const int steps = std::max(flame_count(*flames) - 1, 1);
      // Keys a frame apart are a film already, unless there are too few of them to watch.
      const double frames = times ? times->back() - times->front() + 1 : 0;
      return frames >= 10 ? seconds_of(frames) : usual * steps;
    }
    case Motion::sequence:
      return std::min(2 * usual * flame_count(*flames), max_film_seconds);
    case Motion::playback:
      return seconds_of(longest_series(std::get<VolumeScene>(scene)));
    default:
      break;
  }
  double last_key = 0;
  for (const auto& [name, keys] : animation.keys)
    last_key = std::max(last_key, keys.empty() ? 0 : keys.back().time);
  return last_key > 0 ? seconds_of(last_key * animation.fps + 1) : usual;
}

void set_key(Animation& animation, const std::string& name, Key key) {
  std::vector<Key>& keys = animation.keys[name];
  const auto place = std::ranges::lower_bound(keys, key.time, {}, &Key::time);
  if (place != keys.end() && place->time == key.time) {
    *place = std::move(key);
  } else {
    keys.insert(place, std::move(key));
  }
}

void remove_key(Animation& animation, const std::string& name, double time) {
  std::erase_if(animation.keys[name], [&](const Key& key) { return key.time == time; });
  if (animation.keys[name].empty()) animation.keys.erase(name);
}

int frame_count(const Animation& animation) {
  return static_cast<int>(std::max(1L, std::lround(animation.seconds * animation.fps)));
}

Scene scene_at(const Scene& scene, const Animation& animation, double time) {
  const double frames = std::max(time, 0.0) * animation.fps;
  const auto frame = static_cast<int>(frames + 1e-6);
  return scene_at_moment(scene, animation, frame, frames - frame);
}

Scene scene_at_frame(const Scene& scene, const Animation& animation, int frame) {
  Scene result = scene_at_moment(scene, animation, frame, 0);
  auto* flames = std::get_if<FlameScene>(&result);
  if (!flames || animation.shutter == 0 || animation.moments < 2) return result;
  for (int i = 0; i < animation.moments; ++i) {
    const double offset = animation.shutter * ((i + 0.5) / animation.moments - 0.5);
    flames->exposure.push_back(std::get<FlameScene>(scene_at_moment(scene, animation, frame, offset)).flame);
  }
  if (flames->exposure.front() == flames->flame && flames->exposure.back() == flames->flame)
    flames->exposure.clear();
  return result;
}

}  // namespace vf
