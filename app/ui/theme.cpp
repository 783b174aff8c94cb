#include "ui/theme.hpp"

#include <imgui_impl_opengl3.h>

#include <cmath>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "ui/ui_state.hpp"

namespace vf {
namespace {

/// From 1.92, ImGui draws glyphs when they are needed and follows the screen's density by itself.
#define VOXFLAME_BAKED_FONTS (IMGUI_VERSION_NUM < 19200)

/// The first and the last letter of each range.
constexpr auto glyph_ranges = std::to_array<ImWchar>({0x20,   0x17F,   // Latin
                                                      0x1A0,  0x1B0,   // Vietnamese horns
                                                      0x218,  0x21B,   // Romanian commas
                                                      0x384,  0x3CE,   // Greek, with its accents
                                                      0x400,  0x4FF,   // Cyrillic
                                                      0x1EA0, 0x1EF9,  // Vietnamese tones
                                                      0x2013, 0x203A,  // Punctuation
                                                      0x2190, 0x2194,  // Arrows
                                                      0x2212, 0x2212,  // Minus
                                                      0x2260, 0x2265,  // Comparisons
                                                      0});

ImFont* load_font(const char* file, float size) {
  const fs::path path = data_folder() / "system" / file;
  if (!fs::exists(path)) throw FileError(path, "The font is missing. Install the packages in packages.txt.");
  ImFontConfig config;
  config.OversampleH = 2;
  config.RasterizerMultiply = 1.15F;  // Light text on a dark ground looks thinner than it is.
  return ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), std::round(size), &config,
                                                  glyph_ranges.data());
}

void load_fonts(float scale, [[maybe_unused]] float density) {
  ImGuiIO& io = ImGui::GetIO();
  io.Fonts->Clear();
#if VOXFLAME_BAKED_FONTS
  scale *= density;
  io.FontGlobalScale = 1 / density;
#endif
  ui_state().fonts = {load_font("Inter-Regular.otf", 16 * scale), load_font("Inter-SemiBold.otf", 16 * scale),
                      load_font("Inter-Regular.otf", 14 * scale),
                      load_font("JetBrainsMono-Regular.ttf", 17 * scale)};
#if VOXFLAME_BAKED_FONTS
  // The first frame makes the texture itself. Remaking the back end's other objects breaks it in 1.86.
  if (ImGui::GetFrameCount() == 0) return;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void set_metrics(ImGuiStyle& style) {
  style.WindowPadding = {12, 10};
  style.FramePadding = {8, 4};
  style.ItemSpacing = {6, 5};
  style.ItemInnerSpacing = {6, 4};
  style.CellPadding = {6, 3};
  style.IndentSpacing = 14;
  style.ScrollbarSize = 11;
  style.GrabMinSize = 14;
  style.WindowRounding = style.PopupRounding = style.ScrollbarRounding = 6;
  style.FrameRounding = style.ChildRounding = style.TabRounding = 4;
  style.GrabRounding = 3;
  style.WindowBorderSize = style.PopupBorderSize = 1;
  style.DisabledAlpha = 0.45F;
}

void set_colors(ImGuiStyle& style) {
  const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
  };
  paint(colors::text, {ImGuiCol_Text});
  paint(colors::muted, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
  paint(colors::panel, {ImGuiCol_WindowBg});
  paint(colors::bar,
        {ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed});
  paint(colors::raised, {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg, ImGuiCol_Tab});
  paint(colors::field, {ImGuiCol_FrameBg});
  paint(IM_COL32(49, 52, 61, 255), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  paint(IM_COL32(66, 70, 82, 255),
        {ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_TabHovered});
  paint(IM_COL32(80, 84, 98, 255), {ImGuiCol_ButtonActive});
  paint(colors::hover, {ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_TabActive});
  paint(colors::line,
        {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
  paint(colors::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive,
                         ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_SeparatorActive,
                         ImGuiCol_DragDropTarget, ImGuiCol_ResizeGripActive});
  paint(with_alpha(colors::accent, 0.22F), {ImGuiCol_Header});
  paint(with_alpha(colors::accent, 0.35F), {ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                                            ImGuiCol_SeparatorHovered, ImGuiCol_ResizeGripHovered});
  paint(0, {ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg, ImGuiCol_ResizeGrip});
  paint(IM_COL32(255, 255, 255, 6), {ImGuiCol_TableRowBgAlt});
  paint(IM_COL32(0, 0, 0, 120), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

float px(float length) { return length * ui_state().scale; }

UseFont::UseFont(Font font) { ImGui::PushFont(ui_state().fonts.at(static_cast<size_t>(font))); }

UseFont::~UseFont() { ImGui::PopFont(); }

void apply_theme(float scale, float density) {
  ui_state().scale = scale;
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  set_metrics(style);
  set_colors(style);
  style.ScaleAllSizes(scale);
  load_fonts(scale, density);
}

}  // namespace vf
