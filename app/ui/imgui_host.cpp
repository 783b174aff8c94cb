#include "ui/imgui_host.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "ui/theme.hpp"

namespace vf {
namespace {

/// ImGui 1.86 sees only the state at the start of a frame, so a press and its release need a frame each.
bool needs_own_frame(const InputEvent& event) {
  if (event.kind == InputEvent::Kind::button) return true;
  if (event.kind != InputEvent::Kind::key || event.action == GLFW_REPEAT) return false;
  const bool is_text = event.code < GLFW_KEY_ESCAPE && (event.modifiers & GLFW_MOD_CONTROL) == 0;
  const bool is_shift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
  return !is_text && !is_shift;
}

template <class T>
void append_bytes(std::string& bytes, const ImVector<T>& items) {
  if (!items.empty()) bytes.append(reinterpret_cast<const char*>(items.Data), items.size_in_bytes());
}

}  // namespace

ImGuiHost::ImGuiHost(GlWindow& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = &state;
  io.IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

ImGuiHost::~ImGuiHost() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void ImGuiHost::feed_input(const std::function<bool(const InputEvent&)>& intercept) {
  for (bool first = true; !window_.events.empty(); first = false) {
    const InputEvent event = window_.events.front();
    const bool alone = needs_own_frame(event);
    if (alone && !first) return;
    window_.events.pop_front();
    if (event.kind != InputEvent::Kind::move) ++events_taken_;
    if (intercept(event)) return;  // What comes next may depend on what the action does.
    forward(event);
    if (alone) return;
  }
}

void ImGuiHost::forward(const InputEvent& event) {
  GLFWwindow* handle = window_.handle();
  switch (event.kind) {
    case InputEvent::Kind::key:
      return ImGui_ImplGlfw_KeyCallback(handle, event.code, event.scancode, event.action, event.modifiers);
    case InputEvent::Kind::character:
      return ImGui_ImplGlfw_CharCallback(handle, event.code);
    case InputEvent::Kind::button:
      if (event.code < std::ssize(buttons_)) buttons_.at(event.code) = event.action == GLFW_PRESS;
      return ImGui_ImplGlfw_MouseButtonCallback(handle, event.code, event.action, event.modifiers);
    case InputEvent::Kind::move:
      mouse_ = event.amount;
      mouse_inside_ = true;
#if IMGUI_VERSION_NUM >= 18700
      ImGui_ImplGlfw_CursorPosCallback(handle, event.amount.x, event.amount.y);
#endif
      return;
    case InputEvent::Kind::wheel:
      return ImGui_ImplGlfw_ScrollCallback(handle, event.amount.x, event.amount.y);
    case InputEvent::Kind::focus:
      return ImGui_ImplGlfw_WindowFocusCallback(handle, event.code);
    case InputEvent::Kind::enter:
      mouse_inside_ = event.code != 0;  // GLFW reports no move if the mouse is back where it left.
      return ImGui_ImplGlfw_CursorEnterCallback(handle, event.code);
  }
}

void ImGuiHost::begin_frame(float zoom) {
  const glm::vec2 wanted(window_.desktop_scale() * zoom, window_.density());
  if (std::exchange(themed_for_, wanted) != wanted) apply_theme(wanted.x, wanted.y);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM < 18700
  // This back end reads the mouse as it is now, which is ahead of the events that have been fed.
  const bool held = std::ranges::find(buttons_, true) != buttons_.end();
  io.MousePos = to_imgui(mouse_inside_ || held ? mouse_ : glm::vec2(-FLT_MAX));
  std::ranges::copy(buttons_, io.MouseDown);
#endif
  // After a sleep, the whole pause would count as time spent hovering or holding a key.
  io.DeltaTime = std::min(io.DeltaTime, 0.2F);
  state.tooltip_due = false;
  if (state.typing_seen != ImGui::GetFrameCount()) state.typing = 0;  // Its field has gone.
  ImGui::NewFrame();
}

bool ImGuiHost::end_frame() {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  drawing_.clear();
  for (int i = 0; i < data.CmdListsCount; ++i) {
    append_bytes(drawing_, data.CmdLists[i]->VtxBuffer);
    append_bytes(drawing_, data.CmdLists[i]->CmdBuffer);
  }
  drawing_.swap(last_drawing_);
  return drawing_ != last_drawing_;
}

void ImGuiHost::draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void draw_guarded(const std::function<void()>& draw) {
#if IMGUI_VERSION_NUM >= 19130
  ImGuiErrorRecoveryState before;
  ImGui::ErrorRecoveryStoreState(&before);
  if (ui_state().messages->attempt(draw)) return;
  ImGui::GetIO().ConfigErrorRecoveryEnableAssert = false;
  ImGui::ErrorRecoveryTryToRecoverState(&before);
#else
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImGuiWindow* before = context.CurrentWindow;
  if (ui_state().messages->attempt(draw)) return;
  for (ImGui::ErrorCheckEndWindowRecover(nullptr); context.CurrentWindow != before;
       ImGui::ErrorCheckEndWindowRecover(nullptr)) {
    if (context.CurrentWindow->Flags & ImGuiWindowFlags_ChildWindow) {
      ImGui::EndChild();
    } else {
      ImGui::End();
    }
  }
#endif
}

bool any_popup_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

bool close_menus() {
  const ImVector<ImGuiPopupData>& open = ImGui::GetCurrentContext()->OpenPopupStack;
  const auto is_menu = [](const ImGuiWindow* popup) {
    return popup && !(popup->Flags & ImGuiWindowFlags_Modal);
  };
  int kept = open.Size;
  while (kept > 0 && is_menu(open[kept - 1].Window)) --kept;
  if (kept == open.Size) return false;
  ImGui::ClosePopupToLevel(kept, true);
  return true;
}

bool is_typing() { return ImGui::GetIO().WantTextInput || ui_state().typing != 0; }

}  // namespace vf
