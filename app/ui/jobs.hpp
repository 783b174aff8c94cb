#pragma once

#include <atomic>
#include <future>
#include <list>

#include "ui/messages.hpp"

namespace vf {

/// Work on threads of its own, shown over the picture with progress, time left and a Cancel button.
class Jobs {
 public:
  /// What the UI thread does with the result. May be empty.
  using Finish = std::function<void()>;
  /// It must not touch the Workspace: capture copies. Its progress function throws once it is cancelled.
  using Work = std::function<Finish(const ProgressFn&)>;

  explicit Jobs(std::function<void()> wake) : wake_(std::move(wake)) {}
  /// Cancels every job, and waits for it.
  ~Jobs();
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;

  /// A job with no title is not shown. What the work or its finish throws is shown as an error.
  /// Returns a number for running() and cancel().
  int start(std::string title, Work work);
  bool running(int id) const;
  /// Its finish is then not run.
  void cancel(int id);
  /// The title of a job on show, other than the one given; empty if there is none.
  std::string first_title(int except) const;
  bool empty() const { return jobs_.empty(); }

  /// For the window.
  void finish_done(Messages& messages);
  void draw(CardStack& cards);

 private:
  struct Job {
    int id = 0;
    std::string title;
    Stopwatch age;
    std::atomic<double> fraction = 0;
    std::atomic<bool> cancelled = false;
    std::atomic<bool> done = false;
    std::future<Finish> result;
  };

  std::function<void()> wake_;
  std::list<Job> jobs_;
  int last_id_ = 0;
};

}  // namespace vf
