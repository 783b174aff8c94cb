#include "display/gl_window.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <glm/common.hpp>
#include <span>
#include <utility>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/image_file.hpp"

namespace vf {
namespace {

const char* last_glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description ? description : "no reason given";
}

GlWindow& owner(GLFWwindow* window) { return *static_cast<GlWindow*>(glfwGetWindowUserPointer(window)); }

/// For the title bar and the task switcher, which find the desktop entry's icon only once it is installed.
void set_icon(GLFWwindow* window) {
  Image icon = read_image(data_folder() / "assets/icon.png");
  const GLFWimage image{icon.size.x, icon.size.y, &icon.pixels.front().r};
  glfwSetWindowIcon(window, 1, &image);
}

GLFWmonitor* monitor_at(glm::ivec2 point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec2 origin{0};
    glm::ivec2 size{0};
    glfwGetMonitorWorkarea(monitor, &origin.x, &origin.y, &size.x, &size.y);
    if (glm::clamp(point, origin, origin + size) == point) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

GlWindow::Library::Library() {
  if (!glfwInit()) {
    throw Error("No window can be opened ({}). \"voxflame render\" needs no display.", last_glfw_error());
  }
}

GlWindow::Library::~Library() { glfwTerminate(); }

GlWindow::Handle GlWindow::create(GLFWwindow* share) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // A full screen stays while the user works on another.
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "voxflame");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "voxflame");
  Handle window(glfwCreateWindow(64, 64, "", nullptr, share), glfwDestroyWindow);
  if (!window) throw Error("The window needs OpenGL 3.3, which it cannot get ({}).", last_glfw_error());
  return window;
}

GlWindow::GlWindow() : window_(create(nullptr)), hidden_(create(window_.get())) {
  glfwMakeContextCurrent(handle());
  if (!gladLoadGL(glfwGetProcAddress)) throw Error("OpenGL's functions cannot be loaded.");
  glfwSwapInterval(1);
  glfwSetWindowSizeLimits(handle(), 320, 240, GLFW_DONT_CARE, GLFW_DONT_CARE);
  set_icon(handle());
  listen();
}

void GlWindow::listen() {
  using Kind = InputEvent::Kind;
  glfwSetWindowUserPointer(handle(), this);
  glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
    owner(window).events.push_back({Kind::key, key, scancode, action, modifiers});
  });
  glfwSetCharCallback(handle(), [](GLFWwindow* window, unsigned code) {
    owner(window).events.push_back({Kind::character, static_cast<int>(code)});
  });
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int modifiers) {
    owner(window).events.push_back({Kind::button, button, 0, action, modifiers});
  });
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    owner(window).events.push_back({.kind = Kind::move, .amount = {x, y}});
  });
  glfwSetScrollCallback(handle(), [](GLFWwindow* window, double x, double y) {
    owner(window).events.push_back({.kind = Kind::wheel, .amount = {x, y}});
  });
  glfwSetWindowFocusCallback(
      handle(), [](GLFWwindow* window, int came) { owner(window).events.push_back({Kind::focus, came}); });
  glfwSetCursorEnterCallback(
      handle(), [](GLFWwindow* window, int came) { owner(window).events.push_back({Kind::enter, came}); });
  glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { owner(window).damaged = true; });
  glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** paths) {
    owner(window).dropped.assign(paths, paths + count);
  });
}

glm::ivec2 GlWindow::work_area() {
  glm::ivec2 room(INT_MAX);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  }
  return room;
}

void GlWindow::show(glm::ivec2 size, bool maximized) {
  glfwSetWindowSize(handle(), size.x, size.y);
  if (maximized) glfwMaximizeWindow(handle());
  glfwShowWindow(handle());
}

void GlWindow::hide() { glfwHideWindow(handle()); }

void GlWindow::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

void GlWindow::toggle_full_screen() {
  if (full_screen()) {
    glfwSetWindowMonitor(handle(), nullptr, windowed_.x, windowed_.y, windowed_.z, windowed_.w,
                         GLFW_DONT_CARE);
    return;
  }
  glfwGetWindowPos(handle(), &windowed_.x, &windowed_.y);
  glfwGetWindowSize(handle(), &windowed_.z, &windowed_.w);
  if (GLFWmonitor* monitor = monitor_at(glm::ivec2(windowed_) + size() / 2)) {
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

glm::ivec2 GlWindow::size() const {
  glm::ivec2 extent{0};
  glfwGetWindowSize(handle(), &extent.x, &extent.y);
  return extent;
}

glm::ivec2 GlWindow::pixel_size() const {
  glm::ivec2 extent{0};
  glfwGetFramebufferSize(handle(), &extent.x, &extent.y);
  return extent;
}

bool GlWindow::minimized() const {
  const glm::ivec2 pixels = pixel_size();
  return pixels.x <= 0 || pixels.y <= 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED);
}

bool GlWindow::maximized() const { return glfwGetWindowAttrib(handle(), GLFW_MAXIMIZED); }

bool GlWindow::full_screen() const { return glfwGetWindowMonitor(handle()) != nullptr; }

float GlWindow::density() const {
  return static_cast<float>(std::max(pixel_size().x, 1)) / static_cast<float>(std::max(size().x, 1));
}

float GlWindow::desktop_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scale / density();
}

void GlWindow::wait(double seconds) {
  if (seconds <= 0) {
    glfwPollEvents();
  } else if (std::isinf(seconds)) {
    glfwWaitEvents();
  } else {
    glfwWaitEventsTimeout(seconds);
  }
}

void GlWindow::wake() { glfwPostEmptyEvent(); }

bool GlWindow::take_close_request() {
  const bool asked = glfwWindowShouldClose(handle());
  glfwSetWindowShouldClose(handle(), GLFW_FALSE);
  if (asked && minimized()) glfwRestoreWindow(handle());  // There may be a question to answer.
  return asked;
}

Image GlWindow::read_pixels() const {
  Image image(pixel_size());
  glReadPixels(0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  for (int y = 0; y < image.size.y / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y + 1), &image.at(0, image.size.y - 1 - y));
  }
  for (glm::u8vec4& pixel : image.pixels) pixel.a = 255;
  return image;
}

void GlWindow::swap() { glfwSwapBuffers(handle()); }

std::string GlWindow::gl_description() {
  return fmt::format("{}, OpenGL {}", reinterpret_cast<const char*>(glGetString(GL_RENDERER)),
                     reinterpret_cast<const char*>(glGetString(GL_VERSION)));
}

}  // namespace vf
