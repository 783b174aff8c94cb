#include <algorithm>

#include "core/error.hpp"
#include "flame/breeding/recipes.hpp"
#include "flame/symmetry.hpp"
#include "palette/flame_palettes.hpp"
#include "ui/flame/breed_panel.hpp"
#include "ui/flame/canvas.hpp"
#include "ui/flame/library_panel.hpp"
#include "ui/flame/palette_panel.hpp"

namespace vf {
namespace {

constexpr float flame_panel_width = 300;
constexpr double draft_quality = 50;

/// One that takes its pattern from our noise, where the original takes it from tables; empty if there is
/// none.
std::string_view variation_with_own_noise(const Flame& flame) {
  for (const auto* xforms : {&flame.xforms, &flame.finals}) {
    for (const Xform& xform : *xforms) {
      for (const Variation& variation : xform.variations) {
        if (variation.name == "dc_perlin" ||
            (variation.name == "crackle" && variation.value("distort", 0) != 0))
          return variation.name;
      }
    }
  }
  return {};
}

class FlameEditor final : public Editor {
 public:
  explicit FlameEditor(Workspace& workspace) : desk_{workspace} {}

  bool applies() const override { return std::holds_alternative<FlameScene>(desk_.workspace.scene); }

  void update() override {
    if (!applies()) return;
    const std::pair on_show(desk_.workspace.scenes_opened, desk_.scene().index);
    if (std::exchange(on_show_, on_show) != on_show) {
      desk_.chosen = {};
      desk_.plane = AffinePlane::xy;
      desk_.solo = false;
    }
    if (desk_.xform()) return;
    const std::vector<XformPlace> places = xform_places(desk_.flame());
    const int count = static_cast<int>(desk_.flame().xforms.size());
    desk_.chosen = places.empty() ? XformPlace() : places[std::max(count - 1, 0)];
  }

  std::vector<Panel> panels() override {
    return {{"Library", "The flames of this file.", [this] { library_.draw(); }, Side::left,
             flame_panel_width, flame_count(desk_.scene()) > 1},
            {"Xforms", "The maps that make the flame, with handles on the picture.",
             [this] { draw_xforms_panel(desk_, variation_query_); }, Side::left, flame_panel_width, false},
            {"Breed", "Random flames, mutants and crosses.", [this] { breeding_.draw(); }, Side::left,
             flame_panel_width, false},
            {"Palette", "The flame's colours.", [this] { palette_.draw(); }}};
  }

  Actions actions() override {
    Actions all;
    for (Actions some : {library_actions(), flame_actions(), xform_actions(), handle_actions()})
      std::ranges::move(some, std::back_inserter(all));
    return all;
  }

  void picture(const PictureArea& area) override { canvas_.handle(area); }

  std::vector<Gesture> gestures() const override {
    return {{"Drag", "Pans."},
            {"Wheel", "Zooms about the pointer."},
            {"Right-drag", "Turns the picture."},
            {"Shift+drag", "Tilts the flame in 3D."}};
  }

  bool prepare(Scene& shown, View& /*view*/) override {
    if (is_solo()) solo_xform(std::get<FlameScene>(shown).flame, desk_.chosen.index);
    return true;
  }

  bool drop(const std::vector<fs::path>& paths) override {
    if (!std::ranges::all_of(paths, is_flame_palette_file)) return false;
    for (const fs::path& path : paths) palette_.import(path);
    return true;
  }

  std::string status() const override {
    if (is_solo()) return fmt::format("Only xform {} is drawn", desk_.chosen.index);
    if (!canvas_.hint().empty()) return canvas_.hint();
    const std::string_view noisy = variation_with_own_noise(desk_.flame());
    if (!noisy.empty()) return fmt::format("The pattern of {} differs from other programs'", noisy);
    return is_draft() ? "This is a draft: raise Quality, or refine it with Ctrl+F" : "";
  }

 private:
  bool is_solo() const { return desk_.solo && !desk_.chosen.final; }

  /// Many files hold the low quality of another program's preview.
  bool is_draft() const {
    const RenderStatus& drawn = desk_.workspace.report.status;
    const auto* shown = std::get_if<FlameScene>(&desk_.workspace.shown.scene);
    return drawn.finished && drawn.quality < draft_quality && shown && shown->flame == desk_.flame();
  }

  void step_flame(int step) {
    const int count = flame_count(desk_.scene());
    if (count > 1) select_flame(desk_.scene(), (desk_.scene().index + count + step) % count);
  }

  void step_xform(int step) {
    const std::vector<XformPlace> places = xform_places(desk_.flame());
    const auto at = std::ranges::find(places, desk_.chosen) - places.begin();
    choose(places.at((at + std::ssize(places) + step) % std::ssize(places)));
  }

  void choose(XformPlace place) {
    desk_.chosen = place;
    desk_.workspace.show_panel("Xforms");
  }

  void paste() {
    const char* clipboard = ImGui::GetClipboardText();
    const FlameScene pasted =
        parse_flames(clipboard ? clipboard : "", "The clipboard", desk_.scene().variations);
    insert_flames(desk_.scene(), pasted.library);
    for (const std::string& problem : pasted.problems) desk_.workspace.messages.fail(problem);
  }

  void copy() {
    ImGui::SetClipboardText(flame_to_xml(desk_.flame(), *desk_.scene().variations).c_str());
    desk_.workspace.messages.tell("Copied the flame as XML.");
  }

  void add_plain_flame() {
    Flame flame = blank_flame();
    flame.name = "Triangle";
    flame.palette.gradient = flame_palettes().front();
    for (const glm::dvec2 corner : {glm::dvec2(0, -0.5), glm::dvec2(-0.6, 0.5), glm::dvec2(0.6, 0.5)}) {
      find_xform(flame, add_xform(flame, false))->affine.origin = corner;
    }
    spread_colors(flame);
    insert_flame(desk_.scene(), std::move(flame));
    choose({});
  }

  Actions library_actions() {
    const auto several = [this] { return flame_count(desk_.scene()) > 1; };
    return {{"Copy flame",
             "Edit",
             "Ctrl+C",
             "Copies the flame as XML, which other flame programs take too.",
             [this] { copy(); },
             {},
             {},
             true},
            {"Paste flame", "Edit", "Ctrl+V", "Adds the flames of the XML on the clipboard to this file.",
             [this] { paste(); }},
            {"Next flame", "Flame", "PageDown", "Shows the file's next flame.", [this] { step_flame(1); },
             several},
            {"Previous flame", "Flame", "PageUp", "Shows the file's previous flame.",
             [this] { step_flame(-1); }, several},
            {"New plain flame",
             "Flame",
             "",
             "Adds a flame of three linear xforms, to build on.",
             [this] { add_plain_flame(); },
             {},
             {},
             true},
            {"New random flame", "Flame", "Ctrl+R", "Adds a random flame to this file.",
             [this] { breeding_.add_random_flame(); }},
            {"Duplicate flame", "Flame", "", "Adds a copy of the flame on show.",
             [this] { insert_flame(desk_.scene(), desk_.flame()); }},
            {"Move flame earlier", "Flame", "Ctrl+PageUp", "Moves the flame on show up the file.",
             [this] { move_flame(desk_.scene(), -1); }, several},
            {"Move flame later", "Flame", "Ctrl+PageDown", "Moves the flame on show down the file.",
             [this] { move_flame(desk_.scene(), 1); }, several},
            {"Delete flame", "Flame", "", "Takes the flame on show out of this file.",
             [this] { remove_flame(desk_.scene()); }, several}};
  }

  Actions flame_actions() {
    Actions actions{
        {"Mutate flame",
         "Flame",
         "Ctrl+M",
         "Breeds eight changed copies of the flame on show.",
         [this] { breeding_.breed(BreedPanel::Way::mutate); },
         {},
         {},
         true},
        {"Fit to frame", "Flame", "F", "Centres and scales the camera on the flame.",
         [this] { breeding_.fit_frame(); }},
        {"Show the frame",
         "Flame",
         "B",
         "Marks the flame's own frame and its thirds on the picture.",
         [this] { desk_.frame = !desk_.frame; },
         {},
         [this] { return desk_.frame; }},
        {"Random palette",
         "Flame",
         "R",
         "Takes any palette of the list.",
         [this] { palette_.choose_at_random(); },
         {},
         {},
         true},
        {"Import palette…", "Flame", "", "Reads a .ugr, .gradient, .map or flam3 .xml file, or a picture.",
         [this] { palette_.ask_for_import(); }}};
    for (const int kind : {-1, 2, 3, 4, 5, 6, 8}) {
      actions.push_back({kind < 0 ? "Mirror" : fmt::format("{} turns", kind), "Xform/Add symmetry", "",
                         "Adds xforms that repeat the flame about the origin.",
                         [this, kind] { add_symmetry(desk_.flame(), kind); }});
    }
    return actions;
  }

  Actions xform_actions() {
    const auto any = [this] { return desk_.xform() != nullptr; };
    const auto moving = [this] { return desk_.xform() && !desk_.chosen.final; };
    const auto move = [this](int step) {
      choose(move_xform(desk_.flame(), desk_.chosen, desk_.chosen.index + step));
    };
    const auto can_move = [this](int step) {
      return find_xform(desk_.flame(), {desk_.chosen.index + step, desk_.chosen.final}) != nullptr;
    };
    return {
        {"Add xform", "Xform", "A", "Adds an xform that halves the plane.",
         [this] { choose(add_xform(desk_.flame(), false)); }},
        {"Add final xform", "Xform", "", "Adds an xform that bends the whole picture.",
         [this] { choose(add_xform(desk_.flame(), true)); }},
        {"Add linked xform", "Xform", "", "Adds an xform that always follows the chosen one, through xaos.",
         [this] { choose(add_linked_xform(desk_.flame(), desk_.chosen.index)); }, moving},
        {"Duplicate xform", "Xform", "Ctrl+D", "Adds a copy of the chosen xform.",
         [this] { choose(duplicate_xform(desk_.flame(), desk_.chosen)); }, any},
        {"Copy xform", "Xform", "Ctrl+Shift+C", "Remembers the chosen xform, to paste into any flame.",
         [this] { copied_xform_ = {*desk_.xform(), desk_.chosen.final}; }, any},
        {"Paste xform", "Xform", "Ctrl+Shift+V", "Adds the xform that was copied, less its xaos.",
         [this] {
           if (copied_xform_) choose(paste_xform(desk_.flame(), copied_xform_->first, copied_xform_->second));
         },
         [this] { return copied_xform_.has_value(); }},
        {"Delete xform", "Xform", "Delete", "Removes the xform chosen in the Xforms panel.",
         [this] { remove_xform(desk_.flame(), desk_.chosen); },
         [this] { return desk_.xform() && desk_.xforms_on_show(); }},
        {"Next xform", "Xform", "]", "Chooses the next xform.", [this] { step_xform(1); }, any, {}, true},
        {"Previous xform", "Xform", "[", "Chooses the previous xform.", [this] { step_xform(-1); }, any},
        {"Move xform up", "Xform", "", "Moves it up the list. Its xaos goes with it.", [move] { move(-1); },
         [can_move] { return can_move(-1); }},
        {"Move xform down", "Xform", "", "Moves it down the list. Its xaos goes with it.",
         [move] { move(1); }, [can_move] { return can_move(1); }},
        {"Solo xform", "Xform", "S", "Draws only the chosen xform's points. It is not saved.",
         [this] { desk_.solo = !desk_.solo; }, moving, [this] { return is_solo(); }, true}};
  }

  Actions handle_actions() {
    const auto toggle_handles = [this] {
      desk_.handles = !desk_.shows_handles();
      if (desk_.handles) desk_.workspace.show_panel("Xforms");
    };
    return {{"Show handles",
             "Xform",
             "H",
             "Shows the affines on the picture, while the Xforms panel is open.",
             toggle_handles,
             {},
             [this] { return desk_.shows_handles(); }},
            {"Edit the post affine",
             "Xform",
             "P",
             "Makes the handles and numbers those of the affine after the variations.",
             [this] { desk_.on_post = !desk_.on_post; },
             {},
             [this] { return desk_.on_post; }},
            {"Snap handles",
             "Xform",
             "G",
             "Moves handles in steps of 0.1 and 15°. Ctrl does the opposite for a moment.",
             [this] { desk_.snap = !desk_.snap; },
             {},
             [this] { return desk_.snap; }}};
  }

  FlameDesk desk_;
  FlameCanvas canvas_{desk_};
  FlameLibraryPanel library_{desk_};
  BreedPanel breeding_{desk_};
  FlamePalettePanel palette_{desk_};
  std::string variation_query_;
  std::optional<std::pair<Xform, bool>> copied_xform_;  ///< With whether it is a final one.
  std::pair<int, int> on_show_{-1, -1};
};

}  // namespace

std::unique_ptr<Editor> make_flame_editor(Workspace& workspace) {
  return std::make_unique<FlameEditor>(workspace);
}

}  // namespace vf
