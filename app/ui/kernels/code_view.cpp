#include "ui/kernels/code_view.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <utility>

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

bool CodeView::has_keyboard() const { return active_ && ImGui::GetFrameCount() <= drawn_frame_ + 1; }

std::string CodeView::selected_text() const {
  return analysed_.substr(std::min(selection_.start, analysed_.size()), selection_.end - selection_.start);
}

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

/// The line counts from 0 and the column from 1. A column past the line's end means that end.
size_t CodeView::offset_at(int line, int column) const {
  return std::min(line_starts_[line] + std::max(column, 1) - 1, line_starts_[line + 1] - 1);
}

glm::vec2 CodeView::position_of(size_t offset) const {
  const int line = line_of(offset);
  return {code_width(std::string_view(analysed_).substr(line_starts_[line], offset - line_starts_[line])),
          static_cast<float>(line) * ImGui::GetFontSize()};
}

/// ImGui's own undo forgets all when another field is used. Returns whether a step was taken.
bool CodeView::follow_history(const std::string& id, std::string& code) {
  TextHistory& history = histories_.try_emplace(id, code).first->second;
  history.note(code, cursor_);
  const int steps = std::exchange(history_steps_, 0);
  for (int i = 0; i < std::abs(steps); ++i) {
    if (const auto end = steps < 0 ? history.undo() : history.redo()) select(*end, *end);
  }
  if (code == history.text()) return false;
  code = history.text();
  return true;
}

void CodeView::follow_requests(const Layout& layout, float margin) {
  // ImGui takes a few frames to give the field the keyboard, and meanwhile scrolls to its corner.
  constexpr int frames_to_focus = 4;
  if (focus_frames_ == 0) scroll_ = {ImGui::GetScrollX(), ImGui::GetScrollY()};
  if (focus_frames_ == 1) new_selection_.reset();
  focus_frames_ = new_selection_ ? std::max(focus_frames_ - 1, 0) : 0;
  if (ImGui::IsWindowAppearing()) return;  // It does not know yet how far it can scroll.
  if (const auto place = std::exchange(wanted_, std::nullopt)) {
    const size_t offset = offset_at(std::clamp(place->y, 1, line_of(analysed_.size()) + 1) - 1, place->x);
    select(offset, offset);
  }
  if (new_selection_) {
    cursor_ = new_selection_->end;
    revealed_ = revealed_.value_or(cursor_);
    if (!active_ && focus_frames_ == 0) {
      ImGui::SetKeyboardFocusHere();
      focus_frames_ = frames_to_focus;
    }
  }
  if (const auto offset = std::exchange(revealed_, std::nullopt)) scroll_to(*offset, layout.gutter, margin);
}

/// While a field is in use, ImGui goes by its own copy of the text.
void CodeView::follow_field(ImGuiInputTextCallbackData& field) {
  const auto inside = [&](size_t offset) {
    offset = std::min(offset, analysed_.size());
    while (offset > 0 && (analysed_[offset] & 0xC0) == 0x80) --offset;  // Not inside a UTF-8 sequence.
    return static_cast<int>(offset);
  };
  if (replaced_) {
    field.DeleteChars(0, field.BufTextLen);
    field.InsertChars(0, analysed_.c_str());
    field.CursorPos = field.SelectionStart = field.SelectionEnd = inside(cursor_);
  }
  if (const auto wanted = std::exchange(new_selection_, std::nullopt); wanted && !ImGui::IsMouseDown(0)) {
    field.SelectionStart = inside(wanted->start);
    field.CursorPos = field.SelectionEnd = inside(wanted->end);
  }
  cursor_ = field.CursorPos;
  const auto [start, end] = std::minmax(field.SelectionStart, field.SelectionEnd);
  selection_ = start == end ? Selection{cursor_, cursor_}
                            : Selection{static_cast<size_t>(start), static_cast<size_t>(end)};
}

// ImGui's field takes the keys and the mouse and draws the selection. It is as large as the text and its
// letters are clear, so that the scrolling and the drawing are ours.
bool CodeView::edit(std::string& code, bool read_only, glm::vec2 size) {
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  for (; !indent_.empty(); indent_.pop_back()) typed.push_front(static_cast<ImWchar>(indent_.back()));
  const auto follow = [](ImGuiInputTextCallbackData* field) {
    static_cast<CodeView*>(field->UserData)->follow_field(*field);
    return 0;
  };
  const bool escaped = dialog_key(DialogKey::escape);
  ImGui::PushStyleColor(ImGuiCol_Text, 0U);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
  const ImGuiInputTextFlags flags = ImGuiInputTextFlags_AllowTabInput |
                                    ImGuiInputTextFlags_NoHorizontalScroll | ImGuiInputTextFlags_NoUndoRedo |
                                    ImGuiInputTextFlags_CallbackAlways |
                                    (read_only ? ImGuiInputTextFlags_ReadOnly : 0);
  ImGui::InputTextMultiline("##code", &code, to_imgui(size), flags, follow, this);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);
  active_ = ImGui::IsItemActive();
  if (escaped) code = analysed_;  // ImGui would take back all that was typed.
  if (code.size() == analysed_.size() + 1 && cursor_ > 0 && cursor_ <= code.size() &&
      code[cursor_ - 1] == '\n') {
    const size_t start = line_starts_[line_of(cursor_ - 1)];
    indent_ = code.substr(start, std::min(code.find_first_not_of(" \t", start), cursor_ - 1) - start);
  }
  return code != analysed_;
}

void CodeView::scroll_to(size_t offset, float gutter, float margin) const {
  const glm::vec2 at = position_of(offset);
  const glm::vec2 room =
      to_glm(ImGui::GetWindowSize()) - ImGui::GetStyle().ScrollbarSize - glm::vec2(gutter, 0);
  const glm::vec2 lowest = at - room + glm::vec2(px(72), margin + 2 * ImGui::GetFontSize());
  const glm::vec2 highest = at - glm::vec2(px(24), margin);
  const glm::vec2 scroll = glm::min(glm::max(scroll_, lowest), highest);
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
    const float x = layout.origin.x + position_of(offset_at(line, mark->column)).x;
    list.AddRectFilled({x, bottom - px(2)}, {x + code_width("mm"), bottom}, color);
  }
}

void CodeView::draw_highlights(const Layout& layout, const Highlights& highlights) const {
  const std::vector<size_t>& starts = highlights.starts;
  auto start = std::ranges::lower_bound(starts, line_starts_[std::min(layout.first_line, layout.end_line)]);
  for (; start != starts.end() && *start < line_starts_[layout.end_line] - 1; ++start) {
    const bool is_current = start == starts.begin() + highlights.current;
    const glm::vec2 corner = layout.origin + position_of(*start);
    const glm::vec2 size(code_width(std::string_view(analysed_).substr(*start, highlights.length)),
                         ImGui::GetFontSize());
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner), to_imgui(corner + size),
                                              with_alpha(colors::accent, is_current ? 0.55F : 0.2F), px(2));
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

bool CodeView::draw(const std::string& id, std::string& code, bool read_only,
                    std::span<const Diagnostic> marks, const Highlights& highlights, float height) {
  const UseFont font(Font::mono);
  if (read_only) history_steps_ = 0;
  const bool stepped = !read_only && follow_history(id, code);
  replaced_ = !read_only && code != analysed_;
  drawn_frame_ = ImGui::GetFrameCount();
  analyse(code);
  const float row = ImGui::GetFontSize();
  const auto count = [&] { return static_cast<int>(line_starts_.size()) - 1; };
  ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::backdrop);
  ImGui::BeginChild(id.c_str(), {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  Layout layout{.gutter = std::round(code_width(std::to_string(std::max(count(), 100))) + px(16))};
  ImGui::SetCursorPos({layout.gutter, px(4)});
  layout.origin = to_glm(ImGui::GetCursorScreenPos());

  follow_requests(layout, height / 4);
  const size_t old_cursor = cursor_;
  const glm::vec2 extent(code_width("m") * static_cast<float>(longest_line_ + 4),
                         row * static_cast<float>(count() + 3));
  const bool changed = edit(code, read_only, glm::max(extent, to_glm(ImGui::GetContentRegionAvail())));
  analyse(code);
  if (active_ && (changed || cursor_ != old_cursor)) scroll_to(cursor_, layout.gutter, 0);

  layout.first_line = std::max(static_cast<int>(ImGui::GetScrollY() / row) - 1, 0);
  layout.end_line =
      std::min(layout.first_line + static_cast<int>(ImGui::GetWindowHeight() / row) + 3, count());
  draw_marks(layout, marks);
  draw_highlights(layout, highlights);
  draw_code(layout);
  draw_numbers(layout, marks);
  ImGui::EndChild();
  name_item("Code");
  publish_fact("cursor line", std::to_string(line_of(cursor_) + 1));
  return changed || stepped;
}

}  // namespace vf
