#pragma once

#include <map>

#include "support/support.hpp"
#include "window/child.hpp"

namespace vf::test {

/// The real program in a window under Xvfb, driven by mouse and keyboard through xdotool.
///
/// Controls go by the names given to explain() or publish_area(): a parameter's name, a button's label,
/// "Palette tab", "File menu", "picture". One that is scrolled out of sight is scrolled to. Facts are those
/// of publish_fact(): each visible parameter's value, "title", "status", "dialog", "note", "error", "notice",
/// "render error", "job", "pictures". Every input returns once the window has dealt with it. Whatever does
/// not happen in time throws, which fails the test.
class App {
 public:
  /// The window is 900x600 unless --size is given. The user's folders are under `home`, so two runs with the
  /// same one share their settings. Returns at the first frame.
  App(const TempFolder& home, std::vector<std::string> arguments, std::vector<std::string> settings = {});

  /// Waits until the picture is finished and no job is left.
  void settle();
  /// The picture's area of the screen, once it has settled.
  Image picture();
  /// As it is now, for a picture that never settles.
  Image picture_now();
  /// Saves the whole window, to look at.
  void save_window(const fs::path& path);

  /// Places are fractions of the control's width and height.
  void hover(const std::string& control, glm::dvec2 place = {0.5, 0.5});
  /// The button is 1 left, 2 middle, 3 right, 4 wheel up or 5 wheel down.
  void click(const std::string& control, int button = 1, glm::dvec2 place = {0.5, 0.5});
  void drag(const std::string& control, glm::ivec2 pixels, int button = 1, glm::dvec2 place = {0.5, 0.5});
  /// A drag in steps.
  void hold(const std::string& control, int button = 1, glm::dvec2 place = {0.5, 0.5});
  void move_by(glm::ivec2 pixels) { move_to(mouse_ + pixels); }
  void release(int button = 1) { send({"mouseup", std::to_string(button)}, 1); }
  /// Clicks a field, types over it and presses Enter.
  void enter(const std::string& control, const std::string& text);
  /// Opens a menu such as "File" or "File/New", and clicks an action.
  void choose(const std::string& menu, const std::string& action);
  /// In xdotool's words, as in "ctrl+z".
  void press(const std::string& keys);
  void type(const std::string& text);
  void drop(const fs::path& file);
  void resize(glm::ivec2 size);
  void request_close();
  /// Clicks a button after which another program has the process, and returns at once.
  void restart_by(const std::string& control);

  bool has(const std::string& control);
  Rect area(const std::string& control);
  /// Empty if there is none. Several of one name are joined by line ends.
  std::string fact(const std::string& name);
  /// Waits until the fact holds this text, and returns all of it.
  std::string await(const std::string& name, const std::string& part = "");

  Child& process() { return *process_; }
  std::string output() const { return read_file(scratch_ / "log"); }

 private:
  void read_probe();
  void wait(const std::string& what, const std::function<bool()>& done);
  std::string xdotool(std::vector<std::string> arguments) const;
  void send(std::vector<std::string> arguments, int events);
  void move_to(glm::ivec2 point);
  unsigned long window_id();

  TempFolder scratch_;
  glm::ivec2 mouse_{0};
  unsigned long window_id_ = 0;
  std::optional<Child> process_;
  std::map<std::string, Rect> areas_;
  std::map<std::string, std::string> facts_;
};

/// A flame that draws quickly: a triangle of three linear maps.
std::string quick_flame(const std::string& name = "triangle", const std::string& extra_attributes = "");

}  // namespace vf::test
