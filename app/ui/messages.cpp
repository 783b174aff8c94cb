#include "ui/messages.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compute/errors.hpp"
#include "core/error.hpp"
#include "ui/cards.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr size_t max_notes = 4;
constexpr double note_seconds = 5;

}  // namespace

void Messages::add(Note note) {
  std::erase_if(notes_, [&](const Note& other) { return other.text == note.text; });
  if (notes_.size() == max_notes) {
    const auto passing = std::ranges::find(notes_, false, &Note::is_error);
    notes_.erase(passing != notes_.end() ? passing : notes_.begin());
  }
  notes_.push_back(std::move(note));
}

void Messages::tell(std::string text) { add({std::move(text), false}); }

void Messages::fail(std::string text) { add({std::move(text), true}); }

void Messages::fail(const std::exception& error) { fail(describe(error)); }

bool Messages::attempt(const std::function<void()>& call) {
  try {
    call();
    return true;
  } catch (const Cancelled&) {
    return false;
  } catch (const std::exception& error) {
    fail(error);
    return false;
  }
}

void Messages::ask(std::string title, std::string text, std::vector<Answer> answers) {
  if (std::ranges::find(questions_, text, &Question::text) != questions_.end()) return;
  questions_.push_back({std::move(title), std::move(text), std::move(answers)});
}

double Messages::draw_notes(CardStack& cards) {
  double due = INFINITY;
  for (Note& note : std::exchange(notes_, {})) {
    const double left = note.is_error ? INFINITY : note_seconds - note.age.seconds();
    if (left <= 0) continue;
    bool closed = false;
    cards.add(note.is_error ? colors::error : colors::good, [&] {
      closed = closable_text(note.text, "Dismiss", "Closes this message.");
      if (ImGui::IsWindowHovered()) note.age = {};  // It is being read.
    });
    publish_fact(note.is_error ? "error" : "note", note.text);
    due = std::min(due, left);
    if (!closed) notes_.push_back(std::move(note));
  }
  return due;
}

void Messages::draw_question() {
  if (questions_.empty() || !begin_dialog(questions_.front().title, {460, 0})) return;
  const Question& question = questions_.front();
  wrapped_text(question.text, colors::label);
  ImGui::Dummy({0, px(8)});

  float width = px(90);
  for (const Answer& answer : question.answers) width = std::max(width, text_width(answer.label) + px(24));
  align_buttons_right(static_cast<int>(question.answers.size()), width);
  // A choice between going on and cancelling is a warning of a loss, which a stray Enter must not confirm.
  const Answer* safe = question.answers.size() == 2 ? &question.answers.back() : &question.answers.front();
  const Answer* given = nullptr;
  if (dialog_key(DialogKey::enter)) given = safe;
  if (dialog_key(DialogKey::escape)) given = &question.answers.back();
  for (const Answer& answer : question.answers) {
    if (&answer != &question.answers.front()) ImGui::SameLine();
    if (&answer == safe ? primary_button(answer.label, answer.help, width)
                        : button(answer.label, answer.help, width))
      given = &answer;
  }
  end_dialog(given != nullptr);
  if (!given) return;
  const std::function<void()> run = given->run;
  questions_.erase(questions_.begin());
  if (run) attempt(run);
}

}  // namespace vf
