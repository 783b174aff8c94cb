#pragma once

#include <imgui.h>

#include <glm/vec2.hpp>

namespace vf {

namespace colors {
inline constexpr ImU32 backdrop = IM_COL32(13, 14, 17, 255);
inline constexpr ImU32 bar = IM_COL32(19, 20, 24, 255);
inline constexpr ImU32 panel = IM_COL32(26, 27, 32, 255);
inline constexpr ImU32 raised = IM_COL32(33, 35, 41, 255);
inline constexpr ImU32 field = IM_COL32(41, 43, 51, 255);
inline constexpr ImU32 hover = IM_COL32(54, 57, 67, 255);
inline constexpr ImU32 filled = IM_COL32(68, 73, 88, 255);
inline constexpr ImU32 filled_lit = IM_COL32(82, 88, 106, 255);
inline constexpr ImU32 line = IM_COL32(48, 50, 59, 255);
inline constexpr ImU32 text = IM_COL32(228, 230, 235, 255);
inline constexpr ImU32 label = IM_COL32(186, 190, 200, 255);
inline constexpr ImU32 muted = IM_COL32(150, 155, 168, 255);
inline constexpr ImU32 accent = IM_COL32(255, 150, 70, 255);
inline constexpr ImU32 good = IM_COL32(110, 205, 140, 255);
inline constexpr ImU32 warning = IM_COL32(240, 195, 85, 255);
inline constexpr ImU32 error = IM_COL32(250, 110, 110, 255);
}  // namespace colors

constexpr ImU32 with_alpha(ImU32 color, float alpha) {
  return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 255) << IM_COL32_A_SHIFT;
}

/// A length at 100% scale, in ImGui's units. Every fixed length goes through this.
float px(float length);

inline ImVec2 to_imgui(glm::vec2 v) { return {v.x, v.y}; }
inline glm::vec2 to_glm(ImVec2 v) { return {v.x, v.y}; }

enum class Font { regular, bold, small, mono };

/// Uses a font until the end of the scope.
class UseFont {
 public:
  explicit UseFont(Font font);
  ~UseFont();
  UseFont(const UseFont&) = delete;
  UseFont& operator=(const UseFont&) = delete;
};

/// Loads the fonts and sets the style, between frames. The density is pixels for each of ImGui's units.
void apply_theme(float scale, float density);

}  // namespace vf
