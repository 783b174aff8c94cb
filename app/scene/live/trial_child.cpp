#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <glm/common.hpp>
#include <sstream>

#include "compute/build.hpp"
#include "compute/errors.hpp"
#include "lab/renderer.hpp"
#include "scene/live/trial.hpp"
#include "scene/live/voxel_grid.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_renderer.hpp"

namespace vf {
namespace {

/// Runs for this long at most, and tells the parent after each step that it is alive.
void exercise(Context& context, Renderer& renderer, glm::ivec2 size, double seconds) {
  const Stopwatch watch;
  do {
    send_message(trial_socket, Say::running);
    renderer.step(0.02);
  } while (!renderer.status().finished && watch.seconds() < seconds);
  renderer.resolve(make_target(context, size));
  context.finish();
}

void try_scene(Context& context, const std::string& request) {
  std::istringstream head(request.substr(0, request.find('\n')));
  View view{.tile = Rect()};
  head >> context.image_targets >> view.size.x >> view.size.y >> view.tile->origin.x >> view.tile->origin.y >>
      view.tile->size.x >> view.tile->size.y;
  Project project = project_from_text(request.substr(request.find('\n') + 1), "/trial");
  view.seed = project.view.seed;
  view.transparent = project.view.transparent;
  if (auto* lab = std::get_if<LabScene>(&project.scene)) {
    lab->needs_consent = false;  // The parent has it.
    const auto renderer = make_lab_renderer(context, load_voxel_grid, LabEffort::trial);
    renderer->set(*lab, view);
    exercise(context, *renderer, view.tile->size, 60);
    return;
  }
  view.tile.reset();
  view.size = glm::min(view.size, 320);
  const auto renderer = make_unguarded_renderer(context);
  renderer->set(project.scene, view);
  exercise(context, *renderer, view.size, 0.05);
}

}  // namespace

std::string trial_request(const Scene& scene, const View& view, bool image_targets) {
  Project project{only_shown(scene), view};
  if (auto* lab = std::get_if<LabScene>(&project.scene)) read_annotations(*lab);
  const Rect region = view.region();
  return fmt::format("{:d} {} {} {} {} {} {}\n{}", image_targets, view.size.x, view.size.y, region.origin.x,
                     region.origin.y, region.size.x, region.size.y, project_to_text(project, {}));
}

void serve_trials(const Device& device) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // An endless kernel must not outlive a parent that is killed.
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  Context context(device);
  context.journal = std::make_shared<BuildJournal>([&] {
    const bool building =
        std::ranges::count(context.journal->records(), BuildState::building, &BuildRecord::state) > 0;
    send_message(trial_socket, building ? Say::building : Say::running);
  });
  context.gate = [](const ProgramRequest&, const ExpandedSource& source) {
    send_message(trial_socket, Say::covered, edit_key(source));
    send_message(trial_socket, Say::covered, fingerprint(source.text));
    return std::vector<Diagnostic>();
  };
  while (const std::optional<Said> request = receive_message(trial_socket)) {
    context.journal->clear();
    try {
      try_scene(context, request->text);
      send_message(trial_socket, Say::passed);
    } catch (const BuildError& error) {
      send_message(trial_socket, Say::refused, to_text(error.log));
    } catch (const std::exception& error) {
      send_message(trial_socket, is_kernel_fault(error) ? Say::faulted : Say::failed, describe(error));
    }
  }
}

}  // namespace vf
