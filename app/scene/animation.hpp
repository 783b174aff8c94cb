#pragma once

#include <map>

#include "scene/scene.hpp"

namespace vf {

inline constexpr double max_film_seconds = 86400;

/// What moves besides the keyed parameters. The values are in the order of the parameter's choices.
enum class Motion {
  automatic,  ///< See chosen_motion.
  none,
  loop,       ///< Flames: each animated xform turns once.
  morph,      ///< Flames: through the file's flames in order, as flam3-animate goes.
  sequence,   ///< Flames: each of the file's flames loops once, then turns into the next.
  turntable,  ///< Volumes: the camera goes round once.
  playback,   ///< Volumes: each 4D layer plays once.
};

enum class Easing { linear, smooth };

struct Key {
  double time = 0;  ///< Seconds.
  Value value;
  bool operator==(const Key&) const = default;
};

struct Animation {
  Motion motion = Motion::automatic;
  double seconds = 4;
  double fps = 30;
  double shutter = 0.5;  ///< The part of a frame's time over which a flame is blurred.
  int moments = 32;
  Easing easing = Easing::linear;
  /// By parameter name, in rising order of time. Numbers and colours glide; the rest switch at a key.
  std::map<std::string, std::vector<Key>> keys;
  bool operator==(const Animation&) const = default;
};

/// "animation.motion", "animation.seconds" and so on.
ParamList parameters(Animation& animation);

/// The motions that suit the scene.
std::vector<Motion> motions_for(const Scene& scene);

/// The motion that is used. The automatic one is none if anything is keyed, a morph if the first of
/// several flames with rising times is on show, else a loop; playback of a 4D series, else a turntable.
Motion chosen_motion(const Scene& scene, const Animation& animation);

/// Throws an Error if the scene cannot move in the way that is asked.
void check_motion(const Scene& scene, const Animation& animation);

/// A length that suits the motion and the keys, such as one frame for each volume of a series.
double natural_seconds(const Scene& scene, const Animation& animation);

/// Adds a key, or replaces the one at that time.
void set_key(Animation& animation, const std::string& name, Key key);
void remove_key(Animation& animation, const std::string& name, double time);

/// Frame N is at N / fps seconds. The frame after the last is, in a loop, the first again.
int frame_count(const Animation& animation);

/// The scene at a time in seconds, without motion blur: for the preview. Keys of parameters that the
/// scene no longer has are passed over.
Scene scene_at(const Scene& scene, const Animation& animation, double time);

/// The scene as it is exported, with motion blur.
Scene scene_at_frame(const Scene& scene, const Animation& animation, int frame);

}  // namespace vf
