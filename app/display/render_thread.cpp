#include "display/render_thread.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <condition_variable>
#include <glm/common.hpp>
#include <mutex>
#include <thread>

#include "compute/build.hpp"
#include "compute/errors.hpp"
#include "display/pacing.hpp"
#include "display/presenter.hpp"
#include "scene/scene_renderer.hpp"

namespace vf {

/// What the UI thread wants drawn.
struct RenderRequest {
  std::optional<Device> device;
  SharingPath path = SharingPath::texture;
  ContextSetup setup;
  int device_serial = 0;
  std::shared_ptr<const Scene> scene;
  View view;
  int serial = 0;  ///< Rises with every change.
  Stopwatch age;
};

struct RenderedPicture {
  std::shared_ptr<const Texture> texture;
  std::shared_ptr<const Scene> scene;
  View view;
  int serial = 0;
  Stopwatch request_age;
};

/// Where the two threads meet.
struct RenderMailbox {
  std::mutex mutex;
  std::condition_variable changed;
  RenderRequest request;
  bool paused = false;
  bool stopping = false;

  RenderReport report;
  RenderedPicture picture;
  int settled_serial = 0;
  double answer_seconds = 1;  ///< From the last request that was answered to its first picture.
};

namespace {

/// From the input. Waiting this long costs less than drawing and swapping a second frame.
constexpr double same_frame_seconds = 0.012;

/// How far a picture's sides may be divided when memory runs out.
constexpr int max_reduction = 4;

/// The render thread's side. It is made and destroyed while its GL context is current.
class RenderWorker {
 public:
  RenderWorker(RenderMailbox& mailbox, std::function<void()> wake)
      : mailbox_(mailbox), wake_(std::move(wake)) {}

  void run() {
    while (wait_for_work()) {
      try {
        if (started_serial_ != request_.serial) start();
        advance();
      } catch (const std::exception& error) {
        recover_from(error);
      }
    }
  }

 private:
  bool wait_for_work() {
    std::unique_lock lock(mailbox_.mutex);
    mailbox_.changed.wait(lock, [&] {
      const RenderRequest& wanted = mailbox_.request;
      return mailbox_.stopping ||
             (!mailbox_.paused && wanted.device && wanted.scene && wanted.serial != mailbox_.settled_serial);
    });
    if (request_.serial != mailbox_.request.serial) take_request(mailbox_.request);
    return !mailbox_.stopping;
  }

  void take_request(const RenderRequest& next) {
    const bool same_kind = request_.scene && next.scene && request_.scene->index() == next.scene->index();
    if (!same_kind || next.device_serial != request_.device_serial) reduction_ = 1;
    request_ = next;
  }

  template <class Change>
  void publish(const Change& change) {
    const std::lock_guard lock(mailbox_.mutex);
    change(mailbox_.report);
  }

  void announce() {
    mailbox_.changed.notify_all();
    wake_();
  }

  /// The next request gets a new context.
  void release_device() {
    device_serial_ = 0;
    renderer_.reset();
    presenter_.reset();
  }

  void recover_from(const std::exception& error) {
    const bool short_of_memory = is_out_of_memory(error);
    // A fault can leave the context dead.
    if (short_of_memory || dynamic_cast<const cl::Error*>(&error)) release_device();
    // A user's kernel works in pixels, so a smaller picture would be another one.
    if (short_of_memory && reduction_ < max_reduction && !std::holds_alternative<LabScene>(*request_.scene)) {
      reduction_ *= 2;
      started_serial_ = 0;
      return;
    }
    reduction_ = 1;
    give_up(error);
  }

  void start() {
    started_serial_ = request_.serial;
    since_picture_.reset();
    publish([](RenderReport& report) { report.preparing = true; });
    if (device_serial_ != request_.device_serial) {
      release_device();
      presenter_.emplace(*interop_, *request_.device, request_.path);
      if (request_.setup) request_.setup(presenter_->context());
      renderer_ = make_scene_renderer(presenter_->context());
      device_serial_ = request_.device_serial;
      publish([&](RenderReport& report) { report.sharing = presenter_->sharing(); });
    }
    view_ = request_.view;
    view_.size = glm::max(view_.size / reduction_, 1);
    renderer_->set(*request_.scene, view_);
    work_time_ = {};
  }

  void advance() {
    const bool is_gpu = request_.device->is_gpu;
    if (!renderer_->status().finished) renderer_->step(step_seconds(is_gpu));
    const RenderStatus status = renderer_->status();
    if (status.finished || !since_picture_ ||
        since_picture_->seconds() >= present_interval(is_gpu, status.seconds, resolve_seconds_)) {
      present(status);
    }
  }

  void present(const RenderStatus& status) {
    const Stopwatch resolving;
    RenderedPicture picture{
        .scene = request_.scene, .view = view_, .serial = request_.serial, .request_age = request_.age};
    picture.texture =
        presenter_->present(view_.size, [&](const Target& target) { renderer_->resolve(target); });
    // A first resolve may include a driver's lazy compiling, which says nothing of the next.
    resolve_seconds_ = std::min(resolving.seconds(), 2 * resolve_seconds_ + 0.01);

    publish([&](RenderReport& report) {
      if (!since_picture_) mailbox_.answer_seconds = request_.age.seconds();
      if (status.finished) mailbox_.settled_serial = request_.serial;
      std::swap(mailbox_.picture, picture);
      report.status = status;
      report.preparing = false;
      report.error.clear();
      report.reduction = reduction_;
      report.sharing = presenter_->sharing();
      report.samples_per_second = status.seconds > 0 ? status.samples / status.seconds : 0;
      // A user's kernel does not converge: its first picture is a part of one.
      const bool is_lab = std::holds_alternative<LabScene>(*request_.scene);
      if (is_lab ? status.finished : !since_picture_) report.frame_seconds = work_time_.seconds();
      ++report.pictures;
    });
    since_picture_.emplace();
    announce();
  }

  void give_up(const std::exception& error) {
    publish([&](RenderReport& report) {
      mailbox_.settled_serial = request_.serial;
      report.preparing = false;
      report.error = describe(error);
      report.may_retry = !dynamic_cast<const BuildError*>(&error);
      report.status = {};
    });
    announce();
  }

  RenderMailbox& mailbox_;
  std::function<void()> wake_;
  std::unique_ptr<Interop> interop_ = make_driver_interop();
  std::optional<Presenter> presenter_;
  std::unique_ptr<RendererOf<Scene>> renderer_;
  RenderRequest request_;
  View view_;  ///< The request's, with its size divided by the reduction.
  int reduction_ = 1;
  int device_serial_ = 0;
  int started_serial_ = 0;
  Stopwatch work_time_;
  std::optional<Stopwatch> since_picture_;  ///< Unset until this request has one.
  double resolve_seconds_ = 0;
};

}  // namespace

struct RenderThread::State {
  RenderMailbox mailbox;
  RenderedPicture shown;
  int timed_serial = 0;
  std::thread thread;

  /// Only the UI thread changes the request, so it may read it without the lock.
  template <class Change>
  void revise(const Change& change) {
    const std::lock_guard lock(mailbox.mutex);
    mailbox.request.age = {};
    change(mailbox.request);
    ++mailbox.request.serial;
    mailbox.changed.notify_all();
  }
};

RenderThread::RenderThread(GLFWwindow* hidden, std::function<void()> wake)
    : state_(std::make_unique<State>()) {
  state_->thread = std::thread([&mailbox = state_->mailbox, hidden, wake = std::move(wake)] {
    glfwMakeContextCurrent(hidden);
    RenderWorker(mailbox, wake).run();
    glfwMakeContextCurrent(nullptr);
  });
}

RenderThread::~RenderThread() {
  state_->revise([&](RenderRequest&) { state_->mailbox.stopping = true; });
  state_->thread.join();
}

void RenderThread::use(const Device& device, SharingPath path, ContextSetup setup) {
  state_->revise([&](RenderRequest& request) {
    request.device = device;
    request.path = path;
    request.setup = std::move(setup);
    ++request.device_serial;
    state_->mailbox.report.sharing = {};
  });
}

void RenderThread::show(const Scene& scene, const View& view, Stopwatch since_input) {
  const RenderRequest& last = state_->mailbox.request;
  if (last.scene && last.view == view && *last.scene == scene) return;
  auto copy = std::make_shared<const Scene>(scene);
  state_->revise([&](RenderRequest& request) {
    request.scene.swap(copy);
    request.view = view;
    request.age = since_input;
  });
}

void RenderThread::refresh() {
  state_->revise([](RenderRequest&) {});
}

void RenderThread::pause(bool paused) {
  const std::lock_guard lock(state_->mailbox.mutex);
  if (std::exchange(state_->mailbox.paused, paused) != paused) state_->mailbox.changed.notify_all();
}

const Texture* RenderThread::take_picture() {
  RenderMailbox& mailbox = state_->mailbox;
  std::unique_lock lock(mailbox.mutex);
  if (mailbox.answer_seconds < same_frame_seconds) {
    const std::chrono::duration<double> patience(same_frame_seconds - mailbox.request.age.seconds());
    mailbox.changed.wait_for(lock, patience,
                             [&] { return mailbox.picture.serial == mailbox.request.serial; });
  }
  const RenderedPicture newest = mailbox.picture;
  lock.unlock();
  // The old texture is free for writing as soon as we let go, so OpenGL must be done with it.
  if (newest.texture != state_->shown.texture) glFinish();
  state_->shown = newest;
  return newest.texture.get();
}

Project RenderThread::pictured() const {
  const RenderedPicture& shown = state_->shown;
  return shown.scene ? Project{*shown.scene, shown.view} : Project();
}

void RenderThread::picture_swapped() {
  if (std::exchange(state_->timed_serial, state_->shown.serial) == state_->shown.serial) return;
  const std::lock_guard lock(state_->mailbox.mutex);
  state_->mailbox.report.latency_seconds = state_->shown.request_age.seconds();
}

RenderReport RenderThread::report() const {
  RenderMailbox& mailbox = state_->mailbox;
  const std::lock_guard lock(mailbox.mutex);
  RenderReport report = mailbox.report;
  report.settled =
      mailbox.settled_serial == mailbox.request.serial && mailbox.picture.texture == state_->shown.texture;
  return report;
}

}  // namespace vf
