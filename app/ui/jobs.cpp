#include "ui/jobs.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "ui/cards.hpp"
#include "ui/figures.hpp"
#include "ui/widgets.hpp"

namespace vf {

Jobs::~Jobs() {
  for (Job& job : jobs_) job.cancelled = true;
  for (Job& job : jobs_) job.result.wait();
}

int Jobs::start(std::string title, Work work) {
  Job& job = jobs_.emplace_back();
  job.id = ++last_id_;
  job.title = std::move(title);
  job.result = std::async(std::launch::async, [this, &job, work = std::move(work)]() -> Finish {
    Finish finish;
    try {
      finish = work([&job](double fraction) {
        if (job.cancelled) throw Cancelled();
        job.fraction = fraction;
      });
    } catch (const std::exception&) {
      finish = [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
    job.done = true;
    wake_();
    return finish;
  });
  return job.id;
}

bool Jobs::running(int id) const {
  return std::ranges::any_of(jobs_, [&](const Job& job) { return job.id == id && !job.cancelled; });
}

void Jobs::cancel(int id) {
  for (Job& job : jobs_) {
    if (job.id == id) job.cancelled = true;
  }
}

std::string Jobs::first_title(int except) const {
  for (const Job& job : jobs_) {
    if (job.id != except && !job.cancelled && !job.title.empty()) return job.title;
  }
  return {};
}

void Jobs::finish_done(Messages& messages) {
  std::vector<Finish> finishes;
  jobs_.remove_if([&](Job& job) {
    if (!job.done) return false;
    Finish finish = job.result.get();
    if (finish && !job.cancelled) finishes.push_back(std::move(finish));
    return true;
  });
  for (const Finish& finish : finishes) messages.attempt(finish);
}

void Jobs::draw(CardStack& cards) {
  for (Job& job : jobs_) {
    // Quick work does not flash a card.
    if (job.title.empty() || job.cancelled || job.age.seconds() < 0.2) continue;
    cards.add(colors::accent, [&] {
      if (closable_text(job.title, "Cancel job", "Stops this work.")) job.cancelled = true;
      const double fraction = std::clamp<double>(job.fraction, 0, 1);
      ImGui::ProgressBar(static_cast<float>(fraction), {-1, px(4)}, "");
      const UseFont font(Font::small);
      std::string line = fmt::format("{:.0f}%", fraction * 100);
      if (const auto left = job.age.seconds_left(fraction)) line += ", " + duration_text(*left) + " left";
      text(line, colors::muted);
    });
    publish_fact("job", job.title);
  }
}

}  // namespace vf
