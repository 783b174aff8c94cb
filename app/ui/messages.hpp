#pragma once

#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "core/progress.hpp"

namespace vf {

class CardStack;

struct Answer {
  std::string label;
  std::function<void()> run;  ///< May be empty.
  std::string help = "Closes this question, and changes nothing.";
};

/// Notes in a corner of the picture, and questions that wait for an answer.
class Messages {
 public:
  /// It goes away by itself.
  void tell(std::string text);
  /// It stays until the user closes it. The same text is never on show twice.
  void fail(std::string text);
  void fail(const std::exception& error);

  /// Shows what the call throws, and returns whether it succeeded.
  bool attempt(const std::function<void()>& call);

  /// Escape gives the last answer. So does Enter where there are two; otherwise it gives the first.
  void ask(std::string title, std::string text, std::vector<Answer> answers);

  bool asking() const { return !questions_.empty(); }

  /// For the window. The first returns the seconds until a note is due to go.
  double draw_notes(CardStack& cards);
  void draw_question();

 private:
  struct Note {
    std::string text;
    bool is_error = false;
    Stopwatch age;
  };
  struct Question {
    std::string title;
    std::string text;
    std::vector<Answer> answers;
  };

  void add(Note note);

  std::vector<Note> notes_;
  std::vector<Question> questions_;
};

}  // namespace vf
