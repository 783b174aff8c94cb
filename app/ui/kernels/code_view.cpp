#include "ui/kernels/code_view.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <glm/common.hpp>

#include "compute/tokens.hpp"
#include "lab/number_type.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

namespace syntax {
constexpr ImU32 comment = IM_COL32(122, 132, 150, 255);
constexpr ImU32 keyword = IM_COL32(205, 150, 245, 255);
constexpr ImU32 type = IM_COL32(95, 200, 215, 255);
constexpr ImU32 number = IM_COL32(240, 190, 120, 255);
constexpr ImU32 literal = IM_COL32(155, 210, 135, 255);
constexpr ImU32 call = IM_COL32(130, 175, 255, 255);

constexpr std::string_view keywords[] = {
    "kernel",   "global",   "local", "constant", "private",   "const",     "static",  "inline",
    "restrict", "volatile", "if",    "else",     "for",       "while",     "do",      "switch",
    "case",     "default",  "break", "continue", "return",    "struct",    "typedef", "enum",
    "union",    "sizeof",   "true",  "false",    "read_only", "write_only"};

ImU32 color_of(std::span<const Token> tokens, size_t index) {
  const Token& token = tokens[index];
  if (token.kind == TokenKind::comment) return comment;
  if (token.kind == TokenKind::number) return number;
  if (token.kind == TokenKind::literal) return literal;
  if (token.text == "#" || (index > 0 && tokens[index - 1].text == "#")) return keyword;
  if (token.kind == TokenKind::symbol) return colors::text;
  const std::string_view word = token.text.substr(token.text.starts_with("__") ? 2 : 0);
  if (std::ranges::count(keywords, word) > 0) return keyword;
  if (word == "void" || word == "bool" || word == "unsigned" || word.ends_with("_t") || number_type(word))
    return type;
  return index + 1 < tokens.size() && tokens[index + 1].text == "(" ? call : colors::text;
}
}  // namespace syntax

/// ImGui's own measure is rounded up, which would add up along a line.
float code_width(std::string_view code) {
  return ImGui::GetFont()
      ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, code.data(), code.data() + code.size())
      .x;
}

/// The gravest on a line, which counts from 0.
const Diagnostic* mark_on(std::span<const Diagnostic> marks, int line) {
  const Diagnostic* gravest = nullptr;
  for (const Diagnostic& mark : marks) {
    if (mark.place.line == line + 1 && (!gravest || mark.severity > gravest->severity)) gravest = &mark;
  }
  return gravest;
}

}  // namespace

ImU32 severity_color(Severity severity) {
  return severity == Severity::error     ? colors::error
         : severity == Severity::warning ? colors::warning
                                         : colors::muted;
}

void CodeView::go_to(int line, int column) { wanted_ = {column, line}; }

void CodeView::analyse(const std::string& code) {
  if (code == analysed_ && line_starts_.size() > 1) return;
  analysed_ = code;
  line_starts_ = {0};
  longest_line_ = 0;
  for (size_t i = 0, width = 0; i <= code.size(); ++i) {
    width += code[i] == '\t' ? 4 : 1;
    if (i < code.size() && code[i] != '\n') continue;
    longest_line_ = std::max(longest_line_, std::exchange(width, 0));
    line_starts_.push_back(i + 1);
  }
  colors_.assign(code.size(), colors::text);
  const std::vector<Token> tokens = tokenize(code);
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::span<ImU32> bytes(&colors_[tokens[i].offset], tokens[i].text.size());
    std::ranges::fill(bytes, syntax::color_of(tokens, i));
    const size_t annotation =
        tokens[i].text.starts_with("//") ? tokens[i].text.find(" @") : std::string_view::npos;
    if (annotation != std::string_view::npos) std::ranges::fill(bytes.subspan(annotation), syntax::literal);
  }
}

int CodeView::line_of(size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, std::min(offset, analysed_.size())) -
                          line_starts_.begin()) -
         1;
}

glm::vec2 CodeView::position_of(size_t offset) const {
  const int line = line_of(offset);
  return {code_width(std::string_view(analysed_).substr(line_starts_[line], offset - line_starts_[line])),
          static_cast<float>(line) * ImGui::GetFontSize()};
}

// ImGui's field takes the keys and the mouse and draws the selection. It is as large as the text and its
// letters are clear, so that the scrolling and the drawing are ours.
bool CodeView::edit(std::string& code, bool read_only, glm::vec2 size) {
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  for (const char blank : std::exchange(indent_, {})) typed.push_front(static_cast<ImWchar>(blank));
  const auto follow_cursor = [](ImGuiInputTextCallbackData* data) {
    CodeView& view = *static_cast<CodeView*>(data->UserData);
    if (const auto offset = std::exchange(view.new_cursor_, std::nullopt); offset && !ImGui::IsMouseDown(0)) {
      data->CursorPos = data->SelectionStart = data->SelectionEnd = static_cast<int>(*offset);
    }
    view.cursor_ = data->CursorPos;
    return 0;
  };
  const bool escaped = dialog_key(DialogKey::escape);
  ImGui::PushStyleColor(ImGuiCol_Text, 0U);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const ImGuiInputTextFlags flags =
      ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_NoHorizontalScroll |
      ImGuiInputTextFlags_CallbackAlways | (read_only ? ImGuiInputTextFlags_ReadOnly : 0);
  ImGui::InputTextMultiline("##code", &code, to_imgui(size), flags, follow_cursor, this);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  active_ = ImGui::IsItemActive();
  if (escaped) code = analysed_;  // ImGui would take back all that was typed.
  if (code.size() == analysed_.size() + 1 && cursor_ > 0 && cursor_ <= code.size() &&
      code[cursor_ - 1] == '\n') {
    const size_t start = line_starts_[line_of(cursor_ - 1)];
    indent_.assign(std::min(code.find_first_not_of(' ', start), cursor_ - 1) - start, ' ');
  }
  return code != analysed_;
}

void CodeView::scroll_to(size_t offset, float gutter, float margin) const {
  const glm::vec2 at = position_of(offset);
  const glm::vec2 room =
      to_glm(ImGui::GetWindowSize()) - ImGui::GetStyle().ScrollbarSize - glm::vec2(gutter, 0);
  const glm::vec2 lowest = at - room + glm::vec2(px(24), margin + 2 * ImGui::GetFontSize());
  const glm::vec2 highest = at - glm::vec2(px(24), margin);
  const glm::vec2 scroll =
      glm::min(glm::max(glm::vec2(ImGui::GetScrollX(), ImGui::GetScrollY()), lowest), highest);
  ImGui::SetScrollX(std::max(scroll.x, 0.0F));
  ImGui::SetScrollY(std::max(scroll.y, 0.0F));
}

void CodeView::draw_code(const Layout& layout) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int line = layout.first_line; line < layout.end_line; ++line) {
    glm::vec2 at = layout.origin + position_of(line_starts_[line]);
    const size_t end = line_starts_[line + 1] - 1;
    for (size_t from = line_starts_[line], to = from; from < end; from = to) {
      while (to < end && colors_[to] == colors_[from]) ++to;
      list.AddText(to_imgui(at), colors_[from], &analysed_[from], &analysed_[to]);
      at.x += code_width(std::string_view(analysed_).substr(from, to - from));
    }
  }
  if (!active_) return;
  const glm::vec2 cursor = glm::floor(layout.origin + position_of(cursor_));
  list.AddRectFilled(to_imgui(cursor), to_imgui(cursor + glm::vec2(px(2), ImGui::GetFontSize())),
                     colors::accent);
}

void CodeView::draw_marks(const Layout& layout, std::span<const Diagnostic> marks) const {
  const float left = ImGui::GetWindowPos().x;
  for (int line = layout.first_line; line < layout.end_line; ++line) {
    const Diagnostic* mark = mark_on(marks, line);
    if (!mark && !(active_ && line == line_of(cursor_))) continue;
    const float top = layout.origin.y + position_of(line_starts_[line]).y;
    const float bottom = top + ImGui::GetFontSize();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 color = mark ? severity_color(mark->severity) : colors::muted;
    list.AddRectFilled({left, top}, {left + ImGui::GetWindowWidth(), bottom},
                       with_alpha(color, mark ? 0.2F : 0.1F));
    if (!mark) continue;
    const size_t offset =
        std::min(line_starts_[line] + std::max(mark->column, 1) - 1, line_starts_[line + 1] - 1);
    const float x = layout.origin.x + position_of(offset).x;
    list.AddRectFilled({x, bottom - px(2)}, {x + code_width("mm"), bottom}, color);
  }
}

void CodeView::draw_numbers(const Layout& layout, std::span<const Diagnostic> marks) const {
  const glm::vec2 corner = to_glm(ImGui::GetWindowPos());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(to_imgui(corner),
                     to_imgui(corner + glm::vec2(layout.gutter - px(4), ImGui::GetWindowHeight())),
                     colors::bar);
  for (int line = layout.first_line; line < layout.end_line; ++line) {
    const Diagnostic* mark = mark_on(marks, line);
    const std::string number = std::to_string(line + 1);
    const float top = layout.origin.y + position_of(line_starts_[line]).y;
    list.AddText({corner.x + layout.gutter - px(10) - code_width(number), top},
                 mark ? severity_color(mark->severity) : syntax::comment, number.c_str());
    if (!mark || !ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows)) continue;
    if (ImGui::IsMouseHoveringRect({corner.x, top},
                                   {corner.x + ImGui::GetWindowWidth(), top + ImGui::GetFontSize()}) &&
        !active_) {
      ImGui::SetTooltip("%s", mark->message.c_str());
    }
  }
}

bool CodeView::draw(const std::string& id, int generation, std::string& code, bool read_only,
                    std::span<const Diagnostic> marks, float height) {
  const UseFont font(Font::mono);
  analyse(code);
  const float row = ImGui::GetFontSize();
  const auto count = [&] { return static_cast<int>(line_starts_.size()) - 1; };
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::backdrop);
  ImGui::BeginChild(id.c_str(), {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  Layout layout{.gutter = std::round(code_width(std::to_string(std::max(count(), 100))) + px(16))};
  ImGui::SetCursorPos({layout.gutter, px(4)});
  layout.origin = to_glm(ImGui::GetCursorScreenPos());

  // A window that has just appeared does not know yet how far it can scroll.
  if (wanted_ && !ImGui::IsWindowAppearing()) {
    const int line = std::clamp(wanted_->y, 1, count()) - 1;
    cursor_ = std::min(line_starts_[line] + std::max(wanted_->x, 1) - 1, line_starts_[line + 1] - 1);
    new_cursor_ = cursor_;
    wanted_.reset();
    scroll_to(cursor_, layout.gutter, height / 3);
    if (!active_) ImGui::SetKeyboardFocusHere();
  }
  const size_t old_cursor = cursor_;
  const glm::vec2 extent(code_width("m") * static_cast<float>(longest_line_ + 4),
                         row * static_cast<float>(count() + 3));
  ImGui::PushID(generation);  // While a field is in use, ImGui goes by its own copy of the text.
  const bool changed = edit(code, read_only, glm::max(extent, to_glm(ImGui::GetContentRegionAvail())));
  ImGui::PopID();
  analyse(code);
  if (active_ && (changed || cursor_ != old_cursor)) scroll_to(cursor_, layout.gutter, 0);

  layout.first_line = std::max(static_cast<int>(ImGui::GetScrollY() / row) - 1, 0);
  layout.end_line =
      std::min(layout.first_line + static_cast<int>(ImGui::GetWindowHeight() / row) + 3, count());
  draw_marks(layout, marks);
  draw_code(layout);
  draw_numbers(layout, marks);
  ImGui::EndChild();
  name_item("Code");
  publish_fact("cursor line", std::to_string(line_of(cursor_) + 1));
  return changed;
}

}  // namespace vf
