#pragma once

#include "compute/program.hpp"
#include "flame/render/walk_tables.hpp"

namespace vf {

/// The sums on the device, as kernels/flame/histogram.cl lays them out.
struct FlameHistogram {
  CellGrid grid;
  int planes = 1;
  cl::Buffer words;
  cl::Buffer carries;
  double weight = 255;    ///< What an opaque hit adds.
  double iterations = 0;  ///< Settling steps are not counted.
  double bad_points = 0;
  double hits = 0;
};

/// What decides which points are plotted.
struct ChaosGame {
  std::vector<WalkTables> moments;  ///< Several for motion blur; none for a flame that cannot draw.
  CellGrid grid;
  Crew crew;
  uint64_t seed = 0;
  bool operator==(const ChaosGame&) const = default;
};

/// Finds the fastest of the orders in kernels/flame/iterate_gpu.cl by giving each a short launch now and
/// then.
class OrderTuner {
 public:
  int order() const;
  /// Trials are short, and equally so.
  int64_t most_steps() const;
  void record(double rate);

 private:
  bool on_trial() const;

  std::array<double, 3> rates_{};
  int launches_ = 0;  ///< Since the round began.
};

/// Plays the chaos game into a histogram.
class Accumulator {
 public:
  explicit Accumulator(Context& context) : context_(context), program_(context) {}

  const ChaosGame& game() const { return game_; }
  const FlameHistogram& histogram() const { return histogram_; }

  /// Goes on with the histogram if the game is the same, and otherwise starts afresh and returns true.
  bool set(ChaosGame game, double iterations);

  void run(double seconds);

  /// From 0 to exactly 1.
  double fraction() const;

 private:
  void clear();
  void load_moment(size_t index);
  /// Runs at most this many steps, and returns how many it ran.
  int64_t launch(int64_t most);

  Context& context_;
  Program program_;
  ChaosGame game_;
  FlameHistogram histogram_;
  cl::Buffer table_, numbers_, palette_, resting_, counters_;
  std::optional<size_t> loaded_moment_;
  int64_t steps_ = 0;  ///< That each walker has plotted.
  int64_t steps_per_moment_ = 0;
  double rate_ = 0;  ///< Iterations a second with this program; 0 until measured.
  OrderTuner tuner_;
};

}  // namespace vf
