#include "ui/window.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <glm/common.hpp>

#include "compute/errors.hpp"
#include "core/error.hpp"
#include "core/image_file.hpp"
#include "core/text.hpp"
#include "display/picture_pass.hpp"
#include "ui/ending.hpp"
#include "ui/imgui_host.hpp"
#include "ui/shell.hpp"
#include "ui/shell_editors.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

/// ImGui lays some things out a frame or two after the event that brought them.
constexpr int frames_after_event = 4;

/// The flag, else the environment, else the device of the last session if it is still there.
int starting_device(const std::vector<Device>& devices, const WindowOptions& options,
                    const Settings& settings) {
  if (options.device.empty() && !std::getenv("VOXFLAME_DEVICE")) {
    const auto remembered = std::ranges::find(
        devices, settings.device, [&](const Device& device) { return lasting_name(devices, device); });
    if (remembered != devices.end()) return remembered->index;
  }
  return choose_device(devices, options.device).index;
}

/// At the size of the flag, else as the last session left it. One that does not fit the screen is maximized.
void show_window(GlWindow& window, const WindowOptions& options, Settings& settings) {
  if (options.size) return window.show(*options.size);
  const auto side = [&](const char* name, double usual) {
    const double wanted = parse_number(settings.layout[name]).value_or(usual * window.desktop_scale());
    return std::clamp(wanted, 320.0, 16384.0);
  };
  const glm::dvec2 size(side("window.width", 1600), side("window.height", 960));
  const glm::dvec2 room = GlWindow::work_area();
  if (options.screenshot) return window.show(glm::min(size, room));
  const bool fits = size.x <= room.x && size.y < room.y;  // The title bar needs some of the height.
  window.show(fits ? size : glm::min(size, 0.9 * room),
              !fits || settings.layout["window.state"] == "maximized");
}

/// Someone who started Voxflame from a desktop sees no terminal, so a window says what to install.
std::vector<Device> devices_for_window(const WindowOptions& options) {
  try {
    return list_devices();
  } catch (const Error& error) {
    if (!options.screenshot) show_fatal_error(error.what());
    throw;
  }
}

/// Draws frames while anything changes, and sleeps when nothing does.
class FrameLoop {
 public:
  FrameLoop(const WindowOptions& options, std::vector<Device> devices)
      : options_(options), imgui_(window_), workspace_(window_.hidden(), wake_) {
    if (!options.screenshot) stall_exit_.emplace(wake_);
    imgui_.state.messages = &workspace_.messages;
    // The same command gives the same picture.
    if (options.screenshot) workspace_.settings.layout = {{"clock", "paused"}, {"welcome", "closed"}};
    workspace_.devices = std::move(devices);
    workspace_.device = starting_device(workspace_.devices, options, workspace_.settings);
    workspace_.sharing = options.sharing.value_or(SharingPath::texture);
    shell_.emplace(workspace_, window_, options);
    show_window(window_, options, workspace_.settings);
  }

  void run() {
    while (!shell_->document().quitting() && !screenshot_saved_) {
      GlWindow::wait(patience());
      if (woken_.exchange(false)) window_.damaged = true;
      if (window_.damaged || !window_.events.empty()) frames_left_ = frames_after_event;
      shell_->update();
      if (const std::exception_ptr fatal = shell_->document().fatal()) std::rethrow_exception(fatal);
      if (const int signal = StopSignals::caught()) interrupt(signal);
      if (shell_->take_restart_request()) workspace_.messages.attempt([this] { restart(); });
      workspace_.renderer.pause(window_.minimized());
      if (!window_.minimized()) frame();
      frames_left_ = std::max(frames_left_ - 1, 0);
    }
    if (!options_.screenshot) remember();
  }

  /// A build in progress cannot be interrupted, and the user need not watch it end.
  ~FrameLoop() {
    window_.hide();
    shell_.reset();
    if (stall_exit_) stall_exit_->allow();
  }
  FrameLoop(const FrameLoop&) = delete;
  FrameLoop& operator=(const FrameLoop&) = delete;

 private:
  [[noreturn]] void interrupt(int signal) {
    if (!options_.screenshot) {
      shell_->document().checkpoint();
      remember();
    }
    throw Interrupted(signal);
  }

  [[noreturn]] void restart() {
    const WindowOptions next{.files = workspace_.document.sources(),
                             .device = std::to_string(workspace_.device),
                             .sharing = workspace_.sharing,
                             .size = options_.size ? std::optional(window_.size()) : std::nullopt,
                             .handover = shell_->document().hand_over()};
    remember();
    shell_.reset();
    restart_program(next);
  }

  double patience() const {
    if (window_.minimized()) return INFINITY;
    if (!window_.events.empty()) return 0;
    const bool animating = workspace_.sleep_limit <= 0;
    if (frames_left_ > 0 && !animating) return 0;
    double seconds = workspace_.sleep_limit;
    const bool waiting = !shell_->settled() || imgui_.state.tooltip_due || ImGui::IsAnyItemActive();
    if (waiting) seconds = std::min(seconds, 0.2);
    // Without a GPU, drawing the window takes the processor from the picture.
    return std::max(seconds, workspace_.devices[workspace_.device].is_gpu ? 0.004 : 0.04);
  }

  void frame() {
    const Stopwatch watch;
    imgui_.feed_input([this](const InputEvent& event) { return shell_->take_shortcut(event); });
    imgui_.begin_frame(shell_->zoom());
    const bool capturing = !workspace_.captures.empty();  // A menu that asked in this frame is still open.
    const bool was_settled = shell_->settled();
    const Rect area = shell_->draw();
    const bool changed = imgui_.end_frame();

    workspace_.picture = workspace_.renderer.take_picture();
    const int pictures = std::exchange(workspace_.report, workspace_.renderer.report()).pictures;
    if (was_settled != shell_->settled()) frames_left_ = frames_after_event;
    const bool quiet = frames_left_ <= 1 && window_.events.empty();
    const bool shooting = options_.screenshot && quiet && shell_->settled();
    if (std::exchange(window_.damaged, false) || changed || capturing || shooting ||
        pictures != workspace_.report.pictures) {
      const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(colors::backdrop);
      picture_pass_.draw(workspace_.picture, area, window_.pixel_size(),
                         {backdrop.x, backdrop.y, backdrop.z, 1}, px(8) * window_.density());
      ImGuiHost::draw();
      if (capturing) {
        for (const auto& capture : std::exchange(workspace_.captures, {})) capture(window_.read_pixels());
      }
      if (shooting) save_screenshot_and_stop();
      window_.swap();
      workspace_.renderer.picture_swapped();
      drawing_seconds_ = watch.seconds();
    }
    if (quiet && shell_->settled() && workspace_.sleep_limit > 0 && !ImGui::IsAnyItemActive())
      return_memory();
    report_to_probe(quiet || (workspace_.sleep_limit <= 0 && window_.events.empty()));
  }

  /// The allocator would keep the buffers of every earlier size and scene.
  void return_memory() {
    const int pictures = workspace_.report.pictures;
    if (std::exchange(pictures_at_trim_, pictures) != pictures) malloc_trim(0);
  }

  void save_screenshot_and_stop() {
    write_image(*options_.screenshot, window_.read_pixels());
    screenshot_saved_ = true;
    if (!workspace_.report.error.empty()) throw Error("{}", workspace_.report.error);
  }

  void report_to_probe(bool quiet) {
    Probe& probe = imgui_.state.probe;
    if (!probe.enabled()) return;
    probe.fact("events", std::to_string(imgui_.events_taken()));
    probe.fact("mouse", fmt::format("{:.0f},{:.0f}", ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y));
    probe.fact("mouse held", ImGui::IsAnyMouseDown() ? "true" : "false");
    probe.fact("frames", std::to_string(ImGui::GetFrameCount()));
    probe.fact("quiet", quiet ? "true" : "false");
    probe.fact("settled", quiet && shell_->settled() ? "true" : "false");
    probe.fact("pictures", std::to_string(workspace_.report.pictures));
    probe.fact("path", sharing_path_names().at(static_cast<size_t>(workspace_.report.sharing.path)));
    probe.fact("latency", fmt::format("{:.6f}", workspace_.report.latency_seconds * 1000));
    probe.fact("drawing", fmt::format("{:.6f}", drawing_seconds_ * 1000));
    probe.area("window", {0, 0}, window_.size());
    probe.end_frame();
  }

  /// Settings that cannot be written are no reason to fail, and no work is lost with them.
  void remember() {
    Settings& settings = workspace_.settings;
    if (!window_.full_screen() && !options_.size) {
      settings.layout["window.state"] = window_.maximized() ? "maximized" : "";
      if (!window_.maximized()) {
        settings.layout["window.width"] = std::to_string(window_.size().x);
        settings.layout["window.height"] = std::to_string(window_.size().y);
      }
    }
    std::erase_if(settings.layout, [](const auto& entry) { return entry.second.empty(); });
    try {
      save_settings(settings);
    } catch (const std::exception& error) {
      fmt::print(stderr, "voxflame: The settings are not kept. {}\n", describe(error));
    }
  }

  const WindowOptions& options_;
  std::atomic<bool> woken_ = false;
  std::function<void()> wake_ = [this] {
    woken_ = true;
    GlWindow::wake();
  };
  GlWindow window_;
  StopSignals stop_signals_{wake_};
  std::optional<StallExit> stall_exit_;
  ImGuiHost imgui_;
  PicturePass picture_pass_;
  Workspace workspace_;
  std::optional<Shell> shell_;
  int frames_left_ = frames_after_event;
  int pictures_at_trim_ = 0;
  bool screenshot_saved_ = false;
  double drawing_seconds_ = 0;  ///< Of the last frame that was drawn, from its input to its swap.
};

}  // namespace

void run_window(WindowOptions options) {
  options.handover = take_handover();
  for (const fs::path& path : options.files) {
    if (!options.handover && !fs::exists(path)) throw FileError(path, "There is no such file.");
  }
  try {
    FrameLoop(options, devices_for_window(options)).run();
  } catch (const Interrupted& interrupted) {
    std::raise(interrupted.signal);
  }
}

}  // namespace vf
