#include "ui/flame/palette_panel.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/image_file.hpp"
#include "flame/parameters.hpp"
#include "palette/flame_palettes.hpp"
#include "ui/gradient_widgets.hpp"
#include "ui/param_widgets.hpp"

namespace vf {
namespace {

constexpr int least_image_palette_rows = 8;

std::unique_ptr<Texture> palette_texture(const FlamePalette& palette) {
  const FloatImage colors = palette_colors(palette);
  Image image(colors.size);
  std::ranges::transform(colors.pixels, image.pixels.begin(), [](glm::vec4 color) {
    return glm::u8vec4(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
  });
  return std::make_unique<Texture>(image);
}

void draw_color_mark(XformPlace place, glm::vec2 middle, bool chosen) {
  const UseFont font(Font::small);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(to_imgui(middle), px(chosen ? 11.5F : 10), chosen ? IM_COL32_WHITE : colors::backdrop);
  list.AddCircleFilled(to_imgui(middle), px(9), colors::backdrop);
  const std::string mark = xform_mark(place);
  draw_fitted_text(middle - glm::vec2(text_width(mark), ImGui::GetFontSize()) / 2.0F + 0.5F, px(30), mark,
                   xform_color(place));
}

}  // namespace

bool is_flame_palette_file(const fs::path& path) {
  if (has_suffix(path, ".xml")) return read_text_file(path).find("<flame") == std::string::npos;
  if (has_suffix(path, ".png")) return !read_png_texts(path).contains(std::string(settings_keyword));
  return is_gradient_file(path) || has_suffix(path, ".jpg") || has_suffix(path, ".jpeg") ||
         has_suffix(path, ".bmp");
}

const std::vector<Gradient>& FlamePalettePanel::gradients() {
  if (gradients_.empty()) {
    gradients_ = flame_palettes();
    std::ranges::move(flam3_palettes(), std::back_inserter(gradients_));
  }
  return gradients_;
}

void FlamePalettePanel::import(const fs::path& path) {
  FlamePalette& palette = desk_.flame().palette;
  if (is_gradient_file(path)) {
    const std::vector<Gradient> read = read_gradients(path);
    gradients();
    gradients_.insert(gradients_.begin(), read.begin(), read.end());
    query_.clear();
    set_palette(palette, read.front());
  } else {
    const std::shared_ptr<const Image> image = read_palette_image(path);
    if (image->size.y >= least_image_palette_rows) {
      set_image_palette(desk_.flame(), image, path.filename().string());
    } else {
      set_palette(palette, middle_row(*image, path.filename().string()));
    }
  }
  desk_.workspace.show_panel("Palette");
}

void FlamePalettePanel::ask_for_import() {
  desk_.workspace.browser.open(
      "Import a palette",
      {{"Palettes and pictures", {".ugr", ".gradient", ".map", ".xml", ".png", ".jpg", ".jpeg", ".bmp"}}},
      [this](const fs::path& path) {
        if (std::holds_alternative<FlameScene>(desk_.workspace.scene)) import(path);
      });
}

void FlamePalettePanel::choose_at_random() { set_palette(desk_.flame().palette, dice_.among(gradients())); }

void FlamePalettePanel::draw_swatch() {
  Flame& flame = desk_.flame();
  const bool two_way = flame.palette.image != nullptr;
  if (!texture_ || drawn_ != flame.palette) {
    drawn_ = flame.palette;
    texture_ = palette_texture(drawn_);
  }
  const float width = std::max(ImGui::GetContentRegionAvail().x, px(60));
  ImGui::InvisibleButton("swatch", {width, two_way ? std::min(width, px(220)) : px(64)});
  explain("swatch",
          "The palette as it is drawn, with each xform's colour. Drag a number, or click to move the chosen "
          "xform's.");
  const glm::vec2 inset(px(11), two_way ? px(11) : 0);
  const glm::vec2 corner = to_glm(ImGui::GetItemRectMin()) + inset;
  const glm::vec2 size = to_glm(ImGui::GetItemRectSize()) - 2.0F * inset;
  ImGui::GetWindowDrawList()->AddImageRounded(texture_id(*texture_), to_imgui(corner),
                                              to_imgui(corner + size), {0, 0}, {1, 1}, IM_COL32_WHITE, px(4));

  // On a gradient the marks take three rows in turn, so that close colours stay apart.
  const auto middle = [&](XformPlace place) {
    const Xform& xform = *find_xform(flame, place);
    const glm::vec2 at(xform.color, two_way ? xform.color2 : 0.2 + 0.3 * (place.index % 3));
    return corner + glm::clamp(at, 0.0F, 1.0F) * size;
  };
  std::vector<XformPlace> places = xform_places(flame);
  std::erase_if(places, [&](XformPlace place) {
    return place != desk_.chosen && find_xform(flame, place)->color_speed == 0;
  });
  if (!desk_.xform()) return;
  const glm::vec2 mouse = to_glm(ImGui::GetMousePos());
  const auto distance = [&](XformPlace place) { return glm::distance(middle(place), mouse); };
  bool moves = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
  if (ImGui::IsItemActivated()) {
    const XformPlace nearest = std::ranges::min(places, {}, distance);
    moves = distance(nearest) > px(12);
    if (!moves && distance(desk_.chosen) > px(12)) desk_.chosen = nearest;
  }
  if (moves) {
    const glm::dvec2 at =
        glm::round(glm::dvec2(glm::clamp((mouse - corner) / size, 0.0F, 1.0F)) * 1000.0) / 1000.0;
    desk_.xform()->color = at.x;
    if (two_way) desk_.xform()->color2 = at.y;
  }
  for (const XformPlace place : places) draw_color_mark(place, middle(place), false);
  draw_color_mark(desk_.chosen, middle(desk_.chosen), true);
}

void FlamePalettePanel::draw_browser() {
  FlamePalette& palette = desk_.flame().palette;
  const float width = shared_width(3);
  desk_.workspace.action_button("Import palette…", "Import…", width);
  ImGui::SameLine();
  desk_.workspace.action_button("Random palette", "Any one", width);
  ImGui::SameLine();
  if (button("Hue wheel", "An image palette: each xform has a place across it and down it.", width)) {
    set_image_palette(desk_.flame(), hue_wheel(), "");
  }
  search_field("Search palettes", query_);
  if (const Gradient* clicked = gradient_list("palettes", gradients(), palette.gradient.name, query_))
    set_palette(palette, *clicked);
}

void FlamePalettePanel::draw() {
  Flame& flame = desk_.flame();
  FlamePalette& palette = flame.palette;
  draw_swatch();
  const ParamList list = picture_parameters(flame);
  for (const char* name : {"palette.hue", "palette.rotation", "palette.mode"})
    param_widget(find_param(list, name));
  const float width = shared_width(2);
  if (button("Spread xforms", "Gives the xforms evenly spaced colours.", width)) spread_colors(flame);
  ImGui::SameLine();
  if (palette.image) {
    if (button("Use middle row", "Makes a gradient of the image's middle row.", width)) {
      set_palette(palette, middle_row(*palette.image, palette.gradient.name));
    }
  } else {
    if (button("Reverse", "Turns the gradient end for end.", width)) reverse_palette(palette);
    if (section("Stops", false) && gradient_editor("flame gradient", palette.gradient)) palette.foreign = {};
  }
  if (section("Curves", false)) {
    draw_tone_curves(flame.tone.curves);
  } else if (flame.tone.curves != Tone().curves) {
    wrapped_text("Curves change this flame's colours.", colors::muted);
  }
  if (section("Palettes")) draw_browser();
}

}  // namespace vf
