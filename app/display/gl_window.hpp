#pragma once

#include <deque>
#include <memory>

#include "core/files.hpp"
#include "core/image.hpp"

struct GLFWwindow;

namespace vf {

/// One of GLFW's input callbacks, with its arguments.
struct InputEvent {
  enum class Kind { key, character, button, move, wheel, focus, enter };
  Kind kind = Kind::move;
  int code = 0;  ///< The key, code point or button; or 1 if focus or the mouse came, and 0 if it went.
  int scancode = 0;
  int action = 0;
  int modifiers = 0;
  glm::dvec2 amount{0};  ///< The mouse's position, or the wheel's turn.
};

/// The program's window with its OpenGL 3.3 context, and a hidden one that shares its objects.
class GlWindow {
 public:
  /// It is not on the screen until show(). Throws an Error that says what is missing.
  GlWindow();
  GlWindow(const GlWindow&) = delete;
  GlWindow& operator=(const GlWindow&) = delete;

  GLFWwindow* handle() const { return window_.get(); }
  GLFWwindow* hidden() const { return hidden_.get(); }

  /// What the primary screen leaves for a window and its frame.
  static glm::ivec2 work_area();
  /// A maximized window comes back to the size when it is restored.
  void show(glm::ivec2 size, bool maximized = false);
  void hide();
  void set_title(const std::string& title);
  /// On the screen that holds the window's centre.
  void toggle_full_screen();

  glm::ivec2 size() const;
  glm::ivec2 pixel_size() const;
  bool minimized() const;
  bool maximized() const;
  bool full_screen() const;
  /// Pixels for each unit of size() and of the mouse's position.
  float density() const;
  /// How much larger than at 96 dots an inch the desktop wants things, in those units.
  float desktop_scale() const;

  /// Returns at the first event or wake(), or after this long.
  static void wait(double seconds);
  /// For any thread.
  static void wake();
  /// Whether the user has asked to close it since the last call.
  bool take_close_request();

  std::deque<InputEvent> events;
  std::vector<fs::path> dropped;
  bool damaged = true;  ///< The window system wants it drawn again.

  /// What has been drawn since the last swap.
  Image read_pixels() const;
  void swap();

  /// The GL renderer and version.
  static std::string gl_description();

 private:
  struct Library {
    Library();
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
  };
  using Handle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

  static Handle create(GLFWwindow* share);
  void listen();

  Library library_;
  Handle window_;
  Handle hidden_;
  std::string title_;
  glm::ivec4 windowed_{0};  ///< Position and size to come back to from full screen.
};

}  // namespace vf
