#include "ui/ending.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/folders.hpp"
#include "core/unfinished_files.hpp"
#include "ui/chrome.hpp"
#include "ui/imgui_host.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr const char* handover_variable = "VOXFLAME_HANDOVER";
constexpr int stop_signal_numbers[] = {SIGINT, SIGTERM, SIGHUP};

// A handler can reach nothing but globals, and may not call GLFW.
std::atomic<int> stop_signal = 0;
sem_t stop_semaphore;

void note_stop_signal(int number) {
  stop_signal = number;
  std::signal(number, SIG_DFL);
  sem_post(&stop_semaphore);
}

/// One that the process was started to ignore, as by nohup, stays ignored.
void handle_stop_signals(void (*handler)(int)) {
  for (const int number : stop_signal_numbers) {
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

StopSignals::StopSignals(std::function<void()> wake) {
  sem_init(&stop_semaphore, 0, 0);
  thread_ = std::jthread([wake = std::move(wake)] {
    while (sem_wait(&stop_semaphore) != 0) {
    }
    wake();
  });
  handle_stop_signals(note_stop_signal);
}

StopSignals::~StopSignals() {
  handle_stop_signals(SIG_DFL);
  sem_post(&stop_semaphore);
}

int StopSignals::caught() { return stop_signal; }

StallExit::StallExit(std::function<void()> wake)
    : listener_([this, wake = std::move(wake)] {
        if (allowed_) leave();
        wake();
      }) {}

void StallExit::allow() {
  allowed_ = true;
  if (!stalled_program().empty()) leave();
}

void StallExit::leave() {
  remove_unfinished_files();
  if (stop_signal != 0) std::raise(stop_signal);
  std::_Exit(0);
}

// The variable is two digits, then the path.
void restart_program(const WindowOptions& options) {
  if (const std::optional<Handover>& work = options.handover) {
    setenv(handover_variable,
           fmt::format("{:d}{:d}{}", work->unsaved, work->needs_consent, work->copy.string()).c_str(), 1);
  }
  std::vector<std::string> words{"voxflame", "--device", options.device};
  if (options.sharing)
    words.push_back("--sharing=" + sharing_path_names().at(static_cast<size_t>(*options.sharing)));
  if (options.size) words.push_back(fmt::format("--size={}x{}", options.size->x, options.size->y));
  for (const fs::path& file : options.files) words.push_back(fs::absolute(file));
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  remove_unfinished_files();
  close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);  // A driver's open file keeps its kernel alive.
  execv(executable_path().c_str(), arguments.data());
  execv("/proc/self/exe", arguments.data());  // The file has been replaced since we started.
  fmt::print(stderr, "voxflame: It cannot be restarted: {}. The next start offers your work back.\n",
             std::strerror(errno));
  std::_Exit(1);
}

std::optional<Handover> take_handover() {
  const char* set = std::getenv(handover_variable);
  const std::string value = set ? set : "";
  unsetenv(handover_variable);
  if (value.size() <= 2) return std::nullopt;
  return Handover{value.substr(2), value[0] == '1', value[1] == '1'};
}

void show_fatal_error(const std::string& message) {
  std::optional<GlWindow> window;
  try {
    window.emplace();
  } catch (const Error&) {
    return;
  }
  ImGuiHost imgui(*window);
  window->set_title("Voxflame");
  window->show(glm::vec2(520, 240) * window->desktop_scale());
  for (bool closed = false; !closed && !window->take_close_request();) {
    GlWindow::wait(window->events.empty() ? 0.2 : 0);
    imgui.feed_input([](const InputEvent&) { return false; });
    imgui.begin_frame(1);
    const glm::vec2 size = to_glm(ImGui::GetIO().DisplaySize);
    begin_region("fatal error", {{0, 0}, size}, colors::panel);
    ImGui::SetCursorPos({px(24), px(24)});
    ImGui::BeginChild("words", to_imgui(size - px(48)));
    {
      const UseFont font(Font::bold);
      text("Voxflame cannot start");
    }
    wrapped_text(message, colors::label);
    publish_fact("error", message);
    ImGui::SetCursorPos(to_imgui(size - px(48) - glm::vec2(px(90), ImGui::GetFrameHeight())));
    closed = primary_button("Quit", "Closes Voxflame.", px(90)) || dialog_key(DialogKey::escape);
    ImGui::EndChild();
    ImGui::End();
    imgui.end_frame();
    ImGuiHost::draw();
    window->swap();
    imgui.state.probe.end_frame();
  }
}

}  // namespace vf
