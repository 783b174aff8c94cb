#include "scene/live/trial.hpp"

#include "cli/command.hpp"

namespace vf {

Command trial_command() {
  return {.name = "trial",
          .summary = "Try edited kernels for the voxflame that started this one.",
          .run =
              [](const CommonOptions& common) {
                serve_trials(chosen_device(common));
                return 0;
              },
          .hidden = true};
}

}  // namespace vf
