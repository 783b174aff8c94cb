#include "volume/volume.hpp"

#include <sys/mman.h>

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "core/error.hpp"
#include "volume/statistics.hpp"

namespace vf {
namespace {

/// Read between two looks at progress and cancelling. A multiple of every number's size.
constexpr size_t load_piece_bytes = size_t{4} << 20;
/// A series this short is read, and its checksum checked, sooner than anyone could notice.
constexpr size_t short_series_bytes = size_t{16} << 20;
constexpr size_t statistics_kept = 16;

/// Memory that costs nothing until it is written, and that nobody fills with zeros first.
std::shared_ptr<std::byte> map_pages(size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(pages, bytes, MADV_HUGEPAGE);  // Faults on small pages would cost as much as inflating.
#endif
  return {static_cast<std::byte*>(pages), [bytes](std::byte* start) { munmap(start, bytes); }};
}

}  // namespace

struct Volume::State {
  std::shared_ptr<std::byte> voxels;
  std::mutex mutex;
  std::condition_variable changed;
  size_t loaded = 0;  ///< Bytes. Only the loading thread writes it.
  std::string error;
  std::map<int, std::shared_ptr<const Statistics>> statistics;
  std::jthread loader;  ///< Last, so that it is joined before the rest goes.

  void load_piece(const Source& source, size_t end) {
    const size_t count = std::min(load_piece_bytes, end - loaded);
    source({voxels.get() + loaded, count});
    const std::scoped_lock lock(mutex);
    loaded += count;
    changed.notify_all();
  }

  void load_rest(const Source& source, size_t end, const std::stop_token& stop) {
    try {
      while (loaded < end && !stop.stop_requested()) load_piece(source, end);
    } catch (const std::exception& failure) {
      const std::scoped_lock lock(mutex);
      error = failure.what();
      changed.notify_all();
    }
  }
};

Volume::Volume(VolumeHeader header, std::vector<std::byte> voxels)
    : header_(std::move(header)), state_(std::make_unique<State>()) {
  const size_t needed = header_.frame_bytes() * header_.frames;
  if (voxels.size() != needed) throw Error("The volume needs {} bytes, not {}.", needed, voxels.size());
  const auto owner = std::make_shared<std::vector<std::byte>>(std::move(voxels));
  state_->voxels = {owner, owner->data()};
  state_->loaded = needed;
}

Volume::Volume(VolumeHeader header, Source source, const ProgressFn& progress)
    : header_(std::move(header)), state_(std::make_unique<State>()) {
  const size_t total = header_.frame_bytes() * header_.frames;
  const size_t now = total <= short_series_bytes ? total : header_.frame_bytes();
  state_->voxels = map_pages(total);
  while (state_->loaded < now) {
    progress(static_cast<double>(state_->loaded) / static_cast<double>(now));
    state_->load_piece(source, now);
  }
  if (now == total) return;
  state_->loader = std::jthread([state = state_.get(), source = std::move(source), total](
                                    const std::stop_token& stop) { state->load_rest(source, total, stop); });
}

Volume::~Volume() = default;

std::span<const std::byte> Volume::frame(int index) const {
  if (index < 0 || index >= header_.frames) {
    throw Error("There is no frame {}: the last is {}.", index, header_.frames - 1);
  }
  const size_t bytes = header_.frame_bytes();
  const auto arrived = [&] { return state_->loaded >= bytes * (index + 1); };
  std::unique_lock lock(state_->mutex);
  state_->changed.wait(lock, [&] { return arrived() || !state_->error.empty(); });
  if (!arrived()) throw Error("{}", state_->error);
  return {state_->voxels.get() + bytes * index, bytes};
}

int Volume::frames_loaded() const {
  const std::scoped_lock lock(state_->mutex);
  return static_cast<int>(state_->loaded / header_.frame_bytes());
}

std::string Volume::load_error() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->error;
}

std::shared_ptr<const Statistics> Volume::statistics(int frame) const {
  auto& kept = state_->statistics;
  std::unique_lock lock(state_->mutex);
  if (const auto found = kept.find(frame); found != kept.end()) return found->second;
  lock.unlock();  // Whoever wants another frame's need not wait for these.
  auto measured = std::make_shared<const Statistics>(measure_frame(*this, frame));
  lock.lock();
  if (kept.size() >= statistics_kept) kept.erase(std::next(kept.begin()), kept.end());
  return kept.emplace(frame, std::move(measured)).first->second;
}

}  // namespace vf
