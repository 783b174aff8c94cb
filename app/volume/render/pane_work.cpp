#include "volume/render/pane_work.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace vf::raycast {
namespace {

constexpr int max_queued_launches = 64;

/// Multiples of it visit every strip once, and any run of them is spread evenly.
int spreading_stride(int strips) {
  int stride = std::max(1, static_cast<int>(strips * 0.618));
  while (std::gcd(stride, strips) != 1) ++stride;
  return stride;
}

auto setup_bytes(const PaneSetup& setup) { return std::bit_cast<std::array<char, sizeof(PaneSetup)>>(setup); }

}  // namespace

void PaneWork::resume(const PaneWork& other) {
  if (area_ == other.area_ && region_ == other.region_ && plan_.kernel == other.plan_.kernel &&
      setup_bytes(plan_.setup) == setup_bytes(other.plan_.setup) && other.passes_done() <= plan_.passes) {
    progress_ = other.progress_;
  }
}

Launch PaneWork::launch_record(int block) const {
  // The R2 sequence, from the pixel's centre on.
  const glm::dvec2 jitter =
      glm::fract(0.5 + glm::dvec2(0.7548776662466927, 0.5698402909980532) * (1.0 * progress_.pass));
  return {.area = to_area(area_),
          .region = {region_.origin, region_.size},
          .first_strip = progress_.strip,
          .strip_stride = progress_.stride,
          .strip_count = strips(block),
          .pass = progress_.pass,
          .block = block,
          .jitter_x = static_cast<float>(jitter.x),
          .jitter_y = static_cast<float>(jitter.y)};
}

double PaneWork::preview(int block, const Queue& queue) {
  progress_ = {.previewed = true};
  queue(launch_record(block), {(area_.size.x + block - 1) / block, strips(block) * STRIP_ROWS});
  return pixels() / (block * block);
}

double PaneWork::advance(double rays, const Queue& queue) {
  const int all = strips(1);
  const double strip_rays = pixels() / all;
  double wanted = std::max(1.0, std::floor(rays / strip_rays + 1e-6));
  double queued = 0;
  for (int launches = 0; wanted >= 1 && !finished() && launches < max_queued_launches; ++launches) {
    const int count = static_cast<int>(std::min<double>(wanted, all - progress_.strip));
    if (progress_.strip == 0 && count < all && launches > 0) break;  // Whole passes are the cheapest.
    if (progress_.strip == 0) progress_.stride = count == all ? 1 : spreading_stride(all);
    queue(launch_record(1), {area_.size.x, count * STRIP_ROWS});
    wanted -= count;
    queued += count * strip_rays;
    progress_.strip = (progress_.strip + count) % all;
    if (progress_.strip == 0) ++progress_.pass;
  }
  return queued;
}

}  // namespace vf::raycast
