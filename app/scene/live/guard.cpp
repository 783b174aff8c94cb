#include "scene/live/guard.hpp"

#include <algorithm>

#include "compute/build.hpp"
#include "compute/errors.hpp"
#include "scene/live/run_mark.hpp"
#include "scene/live/trial.hpp"
#include "scene/live/watchdog.hpp"

namespace vf {
namespace {

/// Returns whether the context's revision had moved on.
bool catch_up(int& revision, const Context& context) {
  const int now = context.revision();
  return std::exchange(revision, now) != now;
}

/// Decides which sources may be built and run, and remembers what it found.
class KernelGate {
 public:
  explicit KernelGate(Context& context) : context_(context) {}

  /// A shipped file is trusted, unless it changes while we run.
  std::vector<Diagnostic> admit(const ProgramRequest& request, const ExpandedSource& source,
                                const Scene& scene, const View& view, bool reloading) {
    const std::scoped_lock lock(mutex_);
    const std::string text_key = fingerprint(source.text + source.options);
    if (catch_up(revision_, context_)) refusals_.clear();
    if (refusals_.contains(text_key)) throw BuildError(source.name, refusals_.at(text_key));
    const std::string key = source.edited.empty() ? fingerprint(source.text) : edit_key(source);
    if (source.edited.empty()) {
      marks_.erase(source.name);
      if (!reloading) passed_.try_emplace(key);
    } else if (context_.journal && is_suspect(key)) {
      throw BuildError(source.name,
                       {at_top(source, Severity::error,
                               "This code was running when Voxflame last crashed or hung, so it waits. Press "
                               "Rebuild to try it again.")});
    }
    if (!passed_.contains(key))
      try_source(request, source, trial_request(scene, view, context_.image_targets), key, text_key);
    if (!source.edited.empty()) {
      if (context_.journal) marks_[source.name] = std::make_unique<RunMark>(key);
      explain_crashes(source.name);
    }
    return passed_.at(key);
  }

  /// No edited code runs any more.
  void release() { marks_.clear(); }

  /// Whatever edited code runs has broken the context.
  void blame() {
    for (const auto& [name, mark] : marks_) mark->abandon();
    release();
  }

 private:
  static Diagnostic at_top(const ExpandedSource& source, Severity severity, std::string message) {
    const auto file = std::ranges::find_if_not(source.files, is_shipped);
    return {severity, {file == source.files.end() ? fs::path() : *file, 0}, 0, std::move(message)};
  }

  TrialOutcome run_trial(const std::string& request, const std::function<bool()>& stop) {
    const bool was_used = process_.has_value();
    if (!was_used) process_.emplace(context_.device());
    TrialOutcome outcome = process_->run(request, stop);
    if (outcome.kind >= TrialOutcome::crashed || !context_.journal) process_.reset();
    // An earlier kernel may have damaged the child unseen.
    if (outcome.kind == TrialOutcome::crashed && was_used) return run_trial(request, stop);
    if (context_.journal && !process_)
      process_.emplace(context_.device());  // It starts while the user thinks.
    return outcome;
  }

  void try_source(const ProgramRequest& request, const ExpandedSource& source, const std::string& scene_text,
                  const std::string& key, const std::string& text_key) {
    const Stopwatch watch;
    const int stops = context_.journal ? context_.journal->stops.load() : 0;
    int revision = revision_;
    const TrialOutcome outcome = run_trial(scene_text, [&] {
      if (context_.journal && context_.journal->stops != stops) return true;
      return catch_up(revision, context_) && is_out_of_date(request, source);
    });
    // The child read the files for itself.
    if (is_out_of_date(request, source)) throw Error("The source changed during its trial.");
    if (outcome.kind == TrialOutcome::failed) throw Error("{}", outcome.message);
    if (outcome.kind != TrialOutcome::passed) {
      const std::vector<Diagnostic> log = outcome.kind == TrialOutcome::refused
                                              ? parse_diagnostics(outcome.message)
                                              : std::vector{at_top(source, Severity::error, outcome.message)};
      throw BuildError(source.name, refusals_[text_key] = log);
    }
    const std::vector<Diagnostic> log{
        {.message = fmt::format("Passed its trial in a separate process in {:.2f} s.", watch.seconds())}};
    passed_.try_emplace(key, log);
    for (const std::string& covered : outcome.keys) passed_.try_emplace(covered, log);
  }

  Context& context_;
  std::mutex mutex_;
  std::optional<TrialProcess> process_;
  std::map<std::string, std::vector<Diagnostic>> passed_;
  std::map<std::string, std::vector<Diagnostic>> refusals_;  ///< Until the next revision.
  std::map<std::string, std::unique_ptr<RunMark>> marks_;    ///< By program.
  int revision_ = 0;
};

template <class Given>
class GuardedRenderer final : public RendererOf<Given> {
 public:
  explicit GuardedRenderer(Context& context)
      : context_(context),
        gate_(context),
        inner_(make_unguarded_renderer(context)),
        revision_(context.revision()) {}

  void set(const Given& given, const View& view) override {
    const Scene& scene = given;
    const auto* lab = std::get_if<LabScene>(&scene);
    const bool same_kind =
        scene_ && scene_->index() == scene.index() && (!lab || lab->path == std::get<LabScene>(*scene_).path);
    if (!same_kind) {
      inner_ = make_unguarded_renderer(context_);
      gate_.release();
      watchdog_.reset();
      failure_.clear();
      if (context_.journal) context_.journal->clear();
    }
    scene_ = scene;
    view_ = view;
    guarded(trial_build_seconds, [&] {
      // The lab's renderer reloads by itself, to keep its state.
      if (catch_up(revision_, context_) && same_kind && !lab) reload();
      inner_->set(scene, view);
    });
  }

  void step(double seconds) override {
    guarded(seconds, [&] { inner_->step(seconds); });
  }
  void resolve(const Target& target) override {
    // Developing a large picture is one long launch, so this is as patient as with a build.
    guarded(trial_build_seconds, [&] {
      inner_->resolve(target);
      if (watchdog_) context_.finish();  // Else the caller would wait for edited code unwatched.
    });
  }
  size_t bytes_per_pixel(const Given& scene) const override { return inner_->bytes_per_pixel(scene); }

  RenderStatus status() const override {
    RenderStatus status = inner_->status();
    if (!failure_.empty()) status.notices.push_back(failure_);
    return status;
  }

 private:
  /// A new renderer reads every file again. The old one stays until the new one has drawn.
  void reload() {
    reloading_ = true;
    try {
      auto fresh = make_unguarded_renderer(context_);
      fresh->set(*scene_, view_);
      fresh->step(0);
      fresh->resolve(make_target(context_, view_.region().size));
      context_.finish();
      inner_ = std::move(fresh);
      failure_.clear();
      reloading_ = false;
    } catch (const BuildError& error) {
      failure_ = last_good_notice(error);
    }
  }

  /// The work may take the extra seconds, besides a launch.
  template <class Work>
  void guarded(double extra_seconds, const Work& work) {
    context_.gate = [this](const ProgramRequest& request, const ExpandedSource& source) {
      if (watchdog_) watchdog_->disarm();  // A trial has limits of its own.
      std::vector<Diagnostic> log = gate_.admit(request, source, *scene_, view_, reloading_);
      if (!watchdog_ && !source.edited.empty())
        watchdog_.emplace(source.name, launch_limit(context_.device()));
      if (watchdog_) watchdog_->arm(trial_build_seconds);
      return log;
    };
    const auto unguard = [this] {
      context_.gate = nullptr;
      if (watchdog_) watchdog_->disarm();
    };
    if (watchdog_) watchdog_->arm(extra_seconds);
    try {
      work();
    } catch (const std::exception& error) {
      if (is_kernel_fault(error)) gate_.blame();
      unguard();
      throw;
    }
    unguard();
  }

  Context& context_;
  KernelGate gate_;
  std::unique_ptr<RendererOf<Scene>> inner_;
  std::optional<Scene> scene_;
  View view_;
  int revision_;
  bool reloading_ = false;  ///< From a change of the files until a renderer works with them.
  std::string failure_;
  std::optional<Watchdog> watchdog_;  ///< Once there is edited code.
};

}  // namespace

std::unique_ptr<RendererOf<Scene>> make_scene_renderer(Context& context) {
  return std::make_unique<GuardedRenderer<Scene>>(context);
}

std::unique_ptr<RendererOf<FlameScene>> make_guarded_flame_renderer(Context& context) {
  return std::make_unique<GuardedRenderer<FlameScene>>(context);
}

}  // namespace vf
