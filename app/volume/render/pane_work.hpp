#pragma once

#include <functional>

#include "volume/render/pane_setup.hpp"

namespace vf::raycast {

/// The passes over one pane, cut into launches of any length. The cuts do not change the result.
class PaneWork {
 public:
  /// Queues a launch over this many work-items.
  using Queue = std::function<void(const Launch& launch, glm::ivec2 items)>;

  /// The area is the part of the pane that lies in the region.
  PaneWork(PanePlan plan, Rect area, Rect region) : plan_(std::move(plan)), area_(area), region_(region) {}

  /// Takes over the other's progress if that leads to the same pixels.
  void resume(const PaneWork& other);

  /// Covers the area with one ray for each square of this side. Returns the number of rays.
  double preview(int block, const Queue& queue);

  /// Queues at least one strip, and about this many rays. Returns the number of rays.
  double advance(double rays, const Queue& queue);

  const PanePlan& plan() const { return plan_; }
  Rect area() const { return area_; }
  double pixels() const { return 1.0 * area_.size.x * area_.size.y; }
  double passes_done() const { return progress_.pass + 1.0 * progress_.strip / strips(1); }
  /// Whether every pixel has a colour.
  bool covered() const { return progress_.previewed || progress_.pass > 0; }
  bool finished() const { return progress_.pass >= plan_.passes; }

 private:
  int strips(int block) const { return (area_.size.y + block * STRIP_ROWS - 1) / (block * STRIP_ROWS); }
  Launch launch_record(int block) const;

  struct Progress {
    bool previewed = false;
    int pass = 0;
    int strip = 0;
    int stride = 1;
  };

  PanePlan plan_;
  Rect area_;
  Rect region_;
  Progress progress_;
};

}  // namespace vf::raycast
