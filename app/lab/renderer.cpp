#include "lab/renderer.hpp"

#include <algorithm>

#include "compute/program.hpp"
#include "core/progress.hpp"
#include "lab/pipeline.hpp"

namespace vf {
namespace {

/// Where the work on one frame has come to.
struct FrameCursor {
  LabScene scene;       ///< A frame is drawn with one set of values, however many steps it takes.
  bool redraw = false;  ///< The state has had this frame already.
  size_t pass = 0;
  int iteration = 0;
  std::vector<Launch> launches;  ///< What is left of this iteration, the next one last.
  Stopwatch pass_age;
};

class LabRenderer final : public RendererOf<LabScene> {
 public:
  LabRenderer(Context& context, VoxelLoader load_voxels, LabEffort effort)
      : context_(context), pipeline_(context, std::move(load_voxels)), effort_(effort) {}

  void set(const LabScene& scene, const View& given) override {
    if (scene.needs_consent) {
      throw FileError(scene.path,
                      "This kernel came with a scene or a picture, and is not run unless you allow it "
                      "(--allow-kernel). A kernel can do whatever a program can.");
    }
    View view = given;
    view.dragging = false;
    const bool rebuilt = rebuild(scene);
    if (!rebuilt && ready_ && scene == scene_ && view == view_) return;
    ready_ = false;
    const bool new_state = pipeline_.fit(scene, view);
    if (new_state || rebuilt || view != view_) cursor_.reset();
    const bool replays = !context_.journal || scene.frame == 0 || view.tile;
    if (new_state || scene.path != scene_.path || scene.frame < frames_done_ - (replays ? 0 : 1)) {
      frames_done_ = 0;
      cursor_.reset();
    }
    // A watcher sees the frame under way finished, so that a slow kernel still answers to a drag.
    if (!context_.journal) cursor_.reset();
    scene_ = scene;
    view_ = view;
    if (effort_ == LabEffort::trial && has_state()) scene_.frame = std::min(scene_.frame, 1);
    ready_ = true;
    finished_ = false;
    seconds_ = 0;
  }

  void step(double seconds) override {
    const Stopwatch watch;
    // A CPU's launches are bands of the picture, and a run of quick ones says nothing of the next.
    const int most = context_.device().is_cpu ? 2 : 64;
    for (int batch = 1; ready_ && !finished_; batch = std::min(2 * batch, most)) {
      const double before = watch.seconds();
      for (int i = 0; i < batch && !finished_; ++i) advance();
      context_.finish();
      if (3 * watch.seconds() - 2 * before >= seconds) break;
    }
    seconds_ += watch.seconds();
  }

  void resolve(const Target& target) override {
    const DeviceMemory& picture = pipeline_.picture();
    const glm::ivec2 shift = view_.region().origin - pipeline_.picture_region().origin;
    const cl_int is_bytes = picture.declared.element.is_real ? 0 : 1;
    present_->run("present", target.size, {16, 4}, target, picture.contents(context_), is_bytes,
                  picture.size.x, cl_int2{{shift.x, shift.y}}, static_cast<cl_int>(view_.transparent));
  }

  RenderStatus status() const override {
    RenderStatus status{.finished = finished_, .quality = 1, .seconds = seconds_};
    const double passes =
        cursor_ ? static_cast<double>(cursor_->pass) / pipeline_.program().passes.size() : 0;
    status.fraction = finished_     ? 1
                      : has_state() ? std::min((frames_done_ + passes) / (scene_.frame + 1), 1.0)
                                    : passes;
    status.samples = status.fraction * view_.region().size.x * view_.region().size.y;
    if (!failure_.empty()) status.notices.push_back(failure_);
    return status;
  }

  size_t bytes_per_pixel(const LabScene& /*scene*/) const override { return sizeof(cl_float4); }

 private:
  bool has_state() const { return pipeline_.program().has(MemoryKind::state); }

  bool rebuild(const LabScene& scene) {
    const std::pair wanted(lab_request(scene), context_.revision());
    if (attempted_ == wanted) return false;
    try {
      auto present = std::make_unique<Program>(context_);
      present->update({.name = "present.cl", .files = {"present.cl"}});
      pipeline_.load(wanted.first);
      present_ = std::move(present);
      failure_.clear();
    } catch (const BuildError& error) {
      if (!context_.journal || !ready_ || scene.path != scene_.path) throw;
      failure_ = last_good_notice(error);
    }
    attempted_ = wanted;
    return failure_.empty();
  }

  void begin_frame() {
    cursor_ = FrameCursor{.scene = scene_, .redraw = has_state() && frames_done_ > scene_.frame};
    if (!has_state() || cursor_->redraw) return;
    if (frames_done_ == 0) pipeline_.clear_state();
    if (frames_done_ == scene_.frame) return;
    cursor_->scene.time *= static_cast<double>(frames_done_) / scene_.frame;
    cursor_->scene.frame = frames_done_;
  }

  int repeats(size_t index) const {
    const LabPass& pass = pipeline_.program().passes[index];
    if (pass.once && has_state() && cursor_->scene.frame > 0) return 0;
    if (cursor_->redraw && pipeline_.writes_state(index)) return 0;
    const LabSetting* setting = pipeline_.program().setting(pass.repeats_setting);
    const int count = setting ? std::get<int>(setting_value(cursor_->scene, *setting)) : pass.repeats;
    return std::min(count, max_lab_repeats);
  }

  /// Queues one launch, or moves on to the next.
  void advance() {
    if (!cursor_) begin_frame();
    FrameCursor& at = *cursor_;
    const bool is_trial = effort_ == LabEffort::trial;
    if (at.launches.empty() && at.iteration < repeats(at.pass)) {
      if (at.iteration == 0) pipeline_.clear_buffers_of(at.pass);
      if (is_trial && at.iteration == 1) at.iteration = repeats(at.pass) - 1;
      at.launches = pipeline_.prepare(at.pass, at.scene, view_, at.iteration++);
      std::ranges::reverse(at.launches);
    }
    if (!at.launches.empty()) {
      constexpr size_t edge_launches = 4;
      if (is_trial && at.pass_age.seconds() > 1)
        at.launches.resize(std::min(at.launches.size(), edge_launches));
      pipeline_.run(at.pass, at.launches.back());
      at.launches.pop_back();
      return;
    }
    if (is_trial) pipeline_.check_margins(at.pass, DeviceMemory::margin_bytes);
    at.iteration = 0;
    at.pass_age = {};
    if (++at.pass == pipeline_.program().passes.size()) end_frame();
  }

  void end_frame() {
    if (has_state()) frames_done_ = cursor_->scene.frame + 1;
    finished_ = cursor_->scene == scene_;
    cursor_.reset();
    if (!finished_) return;
    for (size_t pass = 0; pass < pipeline_.program().passes.size(); ++pass)
      pipeline_.check_margins(pass, 256);
  }

  Context& context_;
  LabPipeline pipeline_;
  std::unique_ptr<Program> present_;
  LabEffort effort_;
  std::optional<std::pair<ProgramRequest, int>> attempted_;
  std::string failure_;
  LabScene scene_;
  View view_;
  bool ready_ = false;
  bool finished_ = false;
  int frames_done_ = 0;  ///< That the state has had.
  std::optional<FrameCursor> cursor_;
  double seconds_ = 0;
};

}  // namespace

std::unique_ptr<RendererOf<LabScene>> make_lab_renderer(Context& context, VoxelLoader load_voxels,
                                                        LabEffort effort) {
  return std::make_unique<LabRenderer>(context, std::move(load_voxels), effort);
}

}  // namespace vf
