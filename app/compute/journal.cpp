#include "compute/journal.hpp"

#include <algorithm>

namespace vf {

void BuildJournal::record(BuildRecord build) {
  const auto added = std::make_shared<const BuildRecord>(std::move(build));
  {
    const std::scoped_lock lock(mutex_);
    const auto old =
        std::ranges::find(records_, added->request.name, [](auto& r) { return r->request.name; });
    if (old == records_.end()) {
      records_.push_back(added);
    } else {
      *old = added;
    }
  }
  changed_();
}

std::vector<std::shared_ptr<const BuildRecord>> BuildJournal::records() const {
  const std::scoped_lock lock(mutex_);
  return records_;
}

void BuildJournal::clear() {
  const std::scoped_lock lock(mutex_);
  records_.clear();
  times_.clear();
}

void BuildJournal::add_launch(const std::string& kernel, double seconds) {
  const std::scoped_lock lock(mutex_);
  KernelTime& time = times_[kernel];
  time.seconds += (seconds - time.seconds) / std::min<size_t>(++time.launches, 16);
}

std::map<std::string, KernelTime> BuildJournal::kernel_times() const {
  const std::scoped_lock lock(mutex_);
  return times_;
}

}  // namespace vf
