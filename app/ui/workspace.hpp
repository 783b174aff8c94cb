#pragma once

#include "display/render_thread.hpp"
#include "scene/document.hpp"
#include "scene/settings.hpp"
#include "ui/actions.hpp"
#include "ui/file_browser.hpp"
#include "ui/jobs.hpp"
#include "ui/messages.hpp"
#include "ui/thumbnails.hpp"

namespace vf {

/// What the window offers its editors. Only `wake` may be used from another thread.
struct Workspace {
  Workspace(GLFWwindow* hidden, const std::function<void()>& wake_window);

  Settings settings = load_settings();  ///< Saved when the window closes.
  Document document{Project{}};
  /// Edit it in place. The window notices, draws it, and makes one undo step of each drag or click.
  Scene& scene = document.project.scene;
  int scenes_opened = 0;  ///< Rises when another document replaces the scene, so that selections can reset.

  std::vector<Device> devices;
  int device = 0;                              ///< The index of the one in use.
  SharingPath sharing = SharingPath::texture;  ///< The best path to try.
  /// An editor may set this when it is made. It is called on the render thread with each new context.
  ContextSetup setup_picture_context;
  /// Starts afresh on the device and path above.
  void restart_device();

  /// Makes the window draw a frame soon.
  std::function<void()> wake;

  Messages messages;
  FileBrowser browser;
  Thumbnails thumbnails;
  RenderThread renderer;
  RenderReport report;               ///< The renderer's, as of this frame.
  const Texture* picture = nullptr;  ///< The one on the screen.
  Project shown;           ///< What the renderer was last given, with the picture's size in its view.
  bool held_back = false;  ///< An editor keeps the scene from the renderer, so nothing else may run it.
  Jobs jobs;
  Actions actions;  ///< All that are on offer in this frame.

  /// It asks first if there is unsaved work. Files are read off the UI thread.
  std::function<void(std::vector<fs::path>)> open_files;

  /// Brings a panel to the front, and opens its side bar.
  std::function<void(const std::string& name)> show_panel;

  /// Each is called once, with the pixels of the whole window after its next drawing.
  std::vector<std::function<void(Image)>> captures;

  /// Asks for another frame after this long at most. An animation calls it with 0 in every frame.
  void wake_in(double seconds) { sleep_limit = std::min(sleep_limit, seconds); }
  double sleep_limit = 0;

  /// Draws a button for the action of this name, with its help and keys as the tooltip.
  void action_button(const std::string& name, const std::string& label = {}, float width = 0);

  /// Runs this once the frame's panels are drawn, so that it may reshape the scene under them.
  void defer(std::function<void()> task) { deferred.push_back(std::move(task)); }
  std::vector<std::function<void()>> deferred;
};

}  // namespace vf
