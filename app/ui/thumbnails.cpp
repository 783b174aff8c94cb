#include "ui/thumbnails.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "compute/errors.hpp"
#include "scene/scene_renderer.hpp"

namespace vf {

struct ThumbnailOrder {
  Scene scene;
  glm::ivec2 size{0};
  std::atomic<bool> done = false;  ///< Once set, the image and the error are the UI thread's.
  Image image;
  std::string error;
};

namespace {

constexpr size_t max_kept_thumbnails = 600;

/// A context of its own, so that a build for a thumbnail never holds up the picture.
class ThumbnailPainter {
 public:
  void paint(ThumbnailOrder& order, const Device& device, const std::stop_token& stop) {
    if (!renderer_ || context_->device().index != device.index) {
      renderer_.reset();
      context_.emplace(device);
      renderer_ = make_scene_renderer(*context_);
    }
    renderer_->set(order.scene, {.size = order.size, .quality = device.is_gpu ? 400 : 40});
    while (!renderer_->status().finished && !stop.stop_requested()) renderer_->step(0.01);
    if (stop.stop_requested()) return;
    const Target target = make_target(*context_, order.size);
    renderer_->resolve(target);
    order.image = read_target(*context_, target);
  }

  /// A fault can leave the context dead, so the next picture gets a new one.
  void start_afresh() { renderer_.reset(); }

 private:
  std::optional<Context> context_;
  std::unique_ptr<RendererOf<Scene>> renderer_;
};

}  // namespace

struct Thumbnails::State {
  struct Entry {
    std::shared_ptr<ThumbnailOrder> order;  ///< Until it is drawn.
    glm::ivec2 size{0};
    std::unique_ptr<Texture> texture;
    std::string error;
    int last_seen = 0;
  };
  using Orders = std::vector<std::shared_ptr<ThumbnailOrder>>;

  std::map<std::shared_ptr<const void>, Entry> entries;
  Orders in_sight;
  int frame = 0;
  bool busy = false;

  std::mutex mutex;  ///< For the next two.
  Orders queue;
  Device device;
  std::condition_variable_any changed;
  std::jthread thread;

  void work(const std::stop_token& stop, const std::function<void()>& wake) {
    ThumbnailPainter painter;
    std::unique_lock lock(mutex);
    while (changed.wait(lock, stop, [&] { return !queue.empty(); }) && !stop.stop_requested()) {
      const std::shared_ptr<ThumbnailOrder> order = queue.front();
      queue.erase(queue.begin());
      if (order->done) continue;
      const Device chosen = device;
      lock.unlock();
      try {
        painter.paint(*order, chosen, stop);
      } catch (const std::exception& error) {
        order->error = describe(error);
        if (is_kernel_fault(error)) painter.start_afresh();
      }
      order->done = true;
      wake();
      lock.lock();
    }
  }
};

Thumbnails::Thumbnails(std::function<void()> wake) : state_(std::make_unique<State>()) {
  state_->thread = std::jthread([state = state_.get(), wake = std::move(wake)](const std::stop_token& stop) {
    state->work(stop, wake);
  });
}

Thumbnails::~Thumbnails() = default;

Thumbnail Thumbnails::get(const std::shared_ptr<const void>& key, glm::ivec2 size,
                          const std::function<Scene()>& make) {
  if (size.x <= 0 || size.y <= 0) return {};
  State::Entry& entry = state_->entries[key];
  entry.last_seen = state_->frame;
  if (entry.order && entry.order->done) {
    entry.error = entry.order->error;
    if (entry.error.empty()) entry.texture = std::make_unique<Texture>(entry.order->image);
    entry.order.reset();
  }
  if (entry.size != size) {  // The old texture serves until the new one comes.
    auto order = std::make_shared<ThumbnailOrder>();
    order->scene = make();
    order->size = entry.size = size;
    entry.order = std::move(order);
  }
  if (entry.order) state_->in_sight.push_back(entry.order);
  return {entry.texture.get(), entry.error};
}

void Thumbnails::use(const Device& device) {
  std::erase_if(state_->entries,
                [](const auto& entry) { return !entry.second.error.empty() && !entry.second.texture; });
  const std::lock_guard lock(state_->mutex);
  state_->device = device;
}

void Thumbnails::end_frame(bool yield) {
  State& state = *state_;
  const bool full = state.entries.size() > max_kept_thumbnails;
  std::erase_if(state.entries, [&](const auto& entry) {
    return entry.second.last_seen != state.frame && (full || entry.first.use_count() == 1);
  });
  ++state.frame;
  state.busy = !state.in_sight.empty();
  if (yield) state.in_sight.clear();

  const std::lock_guard lock(state.mutex);
  state.queue = std::exchange(state.in_sight, {});
  if (!state.queue.empty()) state.changed.notify_one();
}

bool Thumbnails::busy() const { return state_->busy; }

}  // namespace vf
