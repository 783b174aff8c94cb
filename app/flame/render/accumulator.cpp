#include "flame/render/accumulator.hpp"

#include <algorithm>
#include <cmath>

#include "core/progress.hpp"

namespace vf {
namespace {

/// Matches Launch in kernels/flame/walk.cl, which explains the fields.
struct WalkLaunch {
  uint32_t seed, clock;
  int steps, unseen, restart, walkers, groups, planes, order;
};

/// Each core of a CPU adds into a plane of its own, as far as this much memory goes.
constexpr size_t plane_budget_bytes = size_t{768} << 20;

/// A launch stays far below a display's watchdog, and its on-chip sums and counters within 32 bits.
constexpr double longest_launch_seconds = 0.1;
constexpr double most_iterations_a_launch = 0x1p31;

}  // namespace

// A round opens with a launch that is not timed, since a program's first one is slow.
bool OrderTuner::on_trial() const { return launches_ >= 1 && launches_ <= std::ssize(rates_); }

int OrderTuner::order() const {
  return on_trial() ? launches_ - 1 : static_cast<int>(std::ranges::max_element(rates_) - rates_.begin());
}

int64_t OrderTuner::most_steps() const { return on_trial() ? 256 : walker_lifetime; }

void OrderTuner::record(double rate) {
  constexpr int round = 64;  // The flame's numbers may change meanwhile.
  if (on_trial()) rates_[order()] = rate;
  launches_ = (launches_ + 1) % round;
}

bool Accumulator::set(ChaosGame game, double iterations) {
  const size_t moments = game.moments.size();
  const auto steps_per_moment =
      moments == 0 ? 0 : static_cast<int64_t>(std::ceil(iterations / (game.crew.total() * moments)));
  const bool same = game == game_ && (moments <= 1 || steps_per_moment == steps_per_moment_);
  const bool rebuilt =
      moments > 0 && program_.update(game.moments[same ? loaded_moment_.value_or(0) : 0].program);
  if (rebuilt) {
    rate_ = 0;
    tuner_ = {};
  }
  steps_per_moment_ = steps_per_moment;
  if (same && !rebuilt) return false;
  game_ = std::move(game);
  try {
    clear();
  } catch (...) {
    game_ = {};  // So that the next try starts afresh too.
    histogram_ = {};
    throw;
  }
  return true;
}

void Accumulator::clear() {
  const Device& device = context_.device();
  const size_t cells = game_.grid.cells();
  const size_t room = std::min(plane_budget_bytes, device.max_allocation_bytes) / (8 * cells);
  const int planes = device.is_cpu && room >= static_cast<size_t>(game_.crew.groups) ? game_.crew.groups : 1;
  if (histogram_.grid.cells() != cells || histogram_.planes != planes) {
    histogram_ = {};
    histogram_.words = context_.buffer(8 * cells * planes);
    histogram_.carries = context_.buffer(16 * cells);
  }
  histogram_ = {game_.grid, planes, histogram_.words, histogram_.carries, game_.crew.weight};
  context_.queue().enqueueFillBuffer(histogram_.words, cl_uint4{}, 0, 8 * cells * planes);
  context_.queue().enqueueFillBuffer(histogram_.carries, cl_uint4{}, 0, 16 * cells);
  context_.reserve(resting_, group_bytes(device) * game_.crew.groups);
  context_.reserve(counters_, sizeof(cl_uint4));
  loaded_moment_.reset();
  steps_ = 0;
}

void Accumulator::load_moment(size_t index) {
  const WalkTables& moment = game_.moments[index];
  program_.update(moment.program);
  context_.refill(table_, moment.table);
  context_.refill(numbers_, moment.numbers);
  context_.refill(palette_, moment.palette);
  // PoCL compiles each kernel at its first launch, so an idle one would cost time.
  if (moment.derives) program_.run("prepare", {moment.entries, 1}, {1, 1}, table_, numbers_, moment.entries);
  loaded_moment_ = index;
}

double Accumulator::fraction() const {
  const int64_t goal = steps_per_moment_ * std::ssize(game_.moments);
  return steps_ >= goal ? 1 : static_cast<double>(steps_) / static_cast<double>(goal);
}

void Accumulator::run(double seconds) {
  const Stopwatch watch;
  while (fraction() < 1) {
    const double time = std::min(seconds - watch.seconds(), longest_launch_seconds);
    const double iterations = std::min(time * rate_, most_iterations_a_launch);
    constexpr int64_t fewest_steps = 16;
    steps_ += launch(std::max(static_cast<int64_t>(iterations / game_.crew.total()), fewest_steps));
    if (watch.seconds() > 0.7 * seconds) break;
  }
}

int64_t Accumulator::launch(int64_t most) {
  const auto moment = static_cast<size_t>(steps_ / steps_per_moment_);
  if (loaded_moment_ != moment) load_moment(moment);
  const WalkTables& tables = game_.moments[moment];
  const Crew& crew = game_.crew;
  const int64_t within = steps_ % steps_per_moment_;
  const int64_t age = within % walker_lifetime;
  if (tables.shapes > 1 && !context_.device().is_cpu) most = std::min(most, tuner_.most_steps());
  const int64_t steps = std::min({most, walker_lifetime - age, steps_per_moment_ - within});
  const int unseen = age == 0 ? settling_steps : 0;
  // Each lifetime has a stretch of the clock to itself, settling included.
  const int64_t clock = (steps_ - age) * (settling_steps + 1) + age + settling_steps - unseen;
  const WalkLaunch launch{
      .seed = static_cast<uint32_t>((game_.seed * 0x9e3779b97f4a7c15 >> 32) + (clock >> 32)),
      .clock = static_cast<uint32_t>(clock),
      .steps = static_cast<int>(steps) + unseen,
      .unseen = unseen,
      .restart = age == 0,
      .walkers = crew.walkers,
      .groups = crew.groups,
      .planes = histogram_.planes,
      .order = tuner_.order()};

  const Stopwatch watch;
  context_.queue().enqueueFillBuffer(counters_, cl_uint4{}, 0, sizeof(cl_uint4));
  const auto iterate = [&](int range, int group, const auto&... more) {
    program_.run("iterate", {range, 1}, {group, 1}, tables.walk, launch, table_, numbers_, palette_, resting_,
                 histogram_.words, histogram_.carries, counters_, more...);
  };
  if (context_.device().is_cpu) {
    iterate(64 * context_.device().compute_units, 1);
  } else {
    const size_t near = tables.numbers_on_chip ? tables.numbers.size() : 1;
    iterate(crew.groups * crew.walkers, crew.walkers, cl::Local(near * sizeof(float)),
            static_cast<int>(near));
  }
  const std::vector<uint32_t> counts = context_.download<uint32_t>(counters_, 2);
  rate_ = launch.steps * crew.total() / watch.seconds();
  tuner_.record(rate_);
  histogram_.iterations += static_cast<double>(steps) * crew.total();
  histogram_.hits += counts[0];
  histogram_.bad_points += counts[1];
  return steps;
}

}  // namespace vf
