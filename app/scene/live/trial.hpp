#pragma once

#include "scene/child_process.hpp"
#include "scene/live/channel.hpp"
#include "scene/project.hpp"

namespace vf {

/// The limit for loading a scene or building a program.
inline constexpr double trial_build_seconds = 120;

/// The seconds that one launch of edited code may take.
double launch_limit(const Device& device);

/// Stands for the user's part of a source, whatever built-in code is generated around it.
std::string edit_key(const ExpandedSource& source);

/// The text of Say::scene.
std::string trial_request(const Scene& scene, const View& view, bool image_targets);

struct TrialOutcome {
  enum Kind {
    passed,
    refused,  ///< The source is at fault, and the child is well.
    failed,   ///< Something else is, such as an input.
    crashed,
    overran,
    stopped
  } kind = passed;
  std::string message;            ///< A build log if it was refused.
  std::vector<std::string> keys;  ///< Edit keys, and fingerprints of whole texts, of what it built.
};

/// A second voxflame, in which edited code runs first. It takes one trial after another while it stays
/// well, since starting a device and its compiler is slow. It ends with this object or with our process.
class TrialProcess {
 public:
  explicit TrialProcess(const Device& device);

  /// Asks `stop` now and then whether the answer is still wanted.
  TrialOutcome run(const std::string& request, const std::function<bool()>& stop);

 private:
  void read_output();
  TrialOutcome cause_of_death();

  double launch_seconds_;
  SocketPair messages_;
  SocketPair printed_;
  ChildProcess child_;
  std::string output_;  ///< The end of what it printed in this trial.
};

/// The child's side. It returns when the parent has gone.
void serve_trials(const Device& device);

}  // namespace vf
