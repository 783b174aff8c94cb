#include "ui/flame/breed_panel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "core/error.hpp"
#include "scene/live/guard.hpp"
#include "ui/flame/tiles.hpp"
#include "ui/param_widgets.hpp"

namespace vf {
namespace {

constexpr int litter_size = 8;
constexpr std::array mutation_names{"shape", "variations", "colours", "structure"};
constexpr std::string_view mutant_mark = " ~";

std::string unmutated_name(const Flame& flame) { return flame.name.substr(0, flame.name.rfind(mutant_mark)); }

/// Mutants share their parent's name, so what follows it tells them apart.
std::string litter_caption(const Flame& flame) {
  const size_t mark = flame.name.rfind(mutant_mark);
  return mark == std::string::npos ? flame.name : flame.name.substr(mark + mutant_mark.size());
}

std::vector<Recipe> shuffled_recipes(std::string_view family, Dice& dice) {
  std::vector<Recipe> list;
  for (const Recipe& recipe : recipes()) {
    if (family == "any" || family == recipe.name)
      list.insert(list.begin() + dice.whole(0, static_cast<int>(list.size())), recipe);
  }
  return list;
}

}  // namespace

/// A context of its own, made on the first thread that needs it, so that breeding never holds up the picture.
struct BreedPanel::Bench {
  Device device;
  std::shared_ptr<const VariationCatalogue> variations;
  std::mutex mutex;
  std::optional<Context> context;
  std::optional<Breeder> breeder;
};

int BreedPanel::start(std::string title, std::function<Flame(Breeder&)> work,
                      std::function<void(Flame)> finish) {
  Workspace& workspace = desk_.workspace;
  const Device& device = workspace.devices.at(workspace.device);
  if (!bench_ || bench_->device.index != device.index || bench_->variations != desk_.scene().variations) {
    bench_ = std::make_shared<Bench>();
    bench_->device = device;
    bench_->variations = desk_.scene().variations;
  }
  const auto guarded = [&workspace, opened = workspace.scenes_opened,
                        finish = std::move(finish)](const Flame& flame) {
    if (workspace.scenes_opened == opened && std::holds_alternative<FlameScene>(workspace.scene))
      finish(flame);
  };
  return workspace.jobs.start(
      std::move(title),
      [bench = bench_, work = std::move(work), guarded](const ProgressFn& progress) -> Jobs::Finish {
        const std::lock_guard lock(bench->mutex);
        progress(0);
        if (!bench->breeder) {
          bench->context.emplace(bench->device);
          bench->breeder.emplace(*bench->context, bench->variations,
                                 make_guarded_flame_renderer(*bench->context));
        }
        return [guarded, flame = work(*bench->breeder)] { guarded(flame); };
      });
}

int BreedPanel::partner() const {
  const int count = flame_count(desk_.scene());
  return partner_ >= 0 && partner_ < count ? partner_ : (desk_.scene().index + 1) % count;
}

BreedPanel::Make BreedPanel::maker() {
  const FlameScene& scene = desk_.scene();
  if (way_ == Way::random) {
    return [list = shuffled_recipes(family_, dice_)](Breeder& breeder, int place, uint64_t seed) {
      return breeder.random(list[place % list.size()], seed);
    };
  }
  if (way_ == Way::cross) {
    return [parents = std::array{scene.flame, flame_at(scene, partner())}](Breeder& breeder, int place,
                                                                           uint64_t seed) {
      const Flame& mother = parents.at(place % 2);
      const Flame& father = parents.at(1 - place % 2);
      Flame child = breeder.child(mother, father, seed);
      child.name = fmt::format("{:.24} × {:.24}", unmutated_name(mother), unmutated_name(father));
      return child;
    };
  }
  const size_t chosen = std::ranges::find(mutation_names, change_) - mutation_names.begin();
  return [parent = scene.flame, chosen, strength = strength_](Breeder& breeder, int place, uint64_t seed) {
    // Those that need no new program come first.
    static constexpr std::array<size_t, litter_size> mixture{0, 0, 1, 2, 0, 1, 3, 3};
    const size_t kind = chosen < mutation_names.size() ? chosen : mixture.at(place);
    Flame mutant = breeder.mutant(parent, static_cast<Mutation>(kind), strength, seed);
    mutant.name =
        fmt::format("{}{}{} {}", unmutated_name(parent), mutant_mark, mutation_names.at(kind), seed % 1000);
    return mutant;
  };
}

void BreedPanel::breed_next(const Make& make) {
  const int place = static_cast<int>(litter_.size());
  job_ = start(
      "", [make, place, seed = dice_.seed()](Breeder& breeder) { return make(breeder, place, seed); },
      [this, make](Flame flame) {
        litter_.push_back(std::make_shared<const Flame>(std::move(flame)));
        if (litter_.size() < litter_size) breed_next(make);
      });
}

void BreedPanel::breed(Way way) {
  way_ = way;
  if (way != Way::random) tried_.reset();  // a parent stays in the library
  desk_.workspace.jobs.cancel(job_);
  desk_.workspace.show_panel("Breed");
  litter_.clear();
  if (way == Way::cross) partner_ = partner();
  breed_next(maker());
}

void BreedPanel::add_random_flame() {
  start(
      "Making a flame",
      [recipe = shuffled_recipes(family_, dice_).at(0), seed = dice_.seed()](Breeder& breeder) {
        return breeder.random(recipe, seed);
      },
      [this](Flame flame) { insert_flame(desk_.scene(), std::move(flame)); });
}

void BreedPanel::fit_frame() {
  start(
      "Finding the flame",
      [flame = desk_.flame()](Breeder& breeder) {
        Flame framed = flame;
        if (!breeder.frame(framed)) throw Error("This flame draws nothing that could be framed.");
        return framed;
      },
      [this, index = desk_.scene().index](const Flame& framed) {
        if (desk_.scene().index != index) return;
        desk_.flame().camera.center = framed.camera.center;
        desk_.flame().camera.scale = framed.camera.scale;
      });
}

bool BreedPanel::is_trying() const { return tried_ && *tried_ == desk_.flame(); }

void BreedPanel::try_on(const std::shared_ptr<const Flame>& flame) {
  FlameScene& scene = desk_.scene();
  if (is_trying()) {
    scene.flame = *flame;
    scene.library.at(scene.index) = flame;
  } else {
    insert_flames(scene, {flame});
    if (partner_ >= scene.index) ++partner_;
  }
  tried_ = flame;
}

void BreedPanel::draw_choices() {
  if (way_ == Way::random) {
    ParamInfo info{.name = "family", .help = "The kind of flame to make.", .choices = {"any"}};
    for (const Recipe& recipe : recipes()) info.choices.emplace_back(recipe.name);
    param_widget(bind_value(family_, "any", info));
  } else if (way_ == Way::mutate) {
    ParamInfo info{.name = "change",
                   .help = "What sets a mutant apart from the flame on show.",
                   .choices = {"anything"}};
    info.choices.insert(info.choices.end(), mutation_names.begin(), mutation_names.end());
    param_widget(bind_value(change_, "anything", info));
    param_widget(bind_value(strength_, 0.4, {"strength", "How far a mutant strays."}));
  } else {
    const FlameScene& scene = desk_.scene();
    const auto caption = [&](int index) { return fmt::format("{}  {}", index, flame_at(scene, index).name); };
    ParamInfo info{.name = "partner", .help = "The flame of this file to cross with the one on show."};
    for (int i = 0; i < flame_count(scene); ++i) info.choices.push_back(caption(i));
    std::string chosen = caption(partner());
    if (param_widget(bind_value(chosen, caption((scene.index + 1) % flame_count(scene)), info)))
      partner_ = std::stoi(chosen);
  }
}

void BreedPanel::draw() {
  static constexpr std::array<std::array<const char*, 2>, 3> ways{
      {{"Random", "New flames of chance."},
       {"Mutate", "Changed copies of the flame on show."},
       {"Cross", "Children of the flame on show and another."}}};
  const float third = shared_width(3);
  for (size_t i = 0; i < ways.size(); ++i) {
    if (i > 0) ImGui::SameLine();
    if (toggle_button(ways[i][0], ways[i][1], way_ == static_cast<Way>(i), third)) breed(static_cast<Way>(i));
  }
  draw_choices();
  const float half = shared_width(2);
  if (primary_button("Breed eight", "Makes a new litter with these choices.", half)) breed(way_);
  ImGui::SameLine();
  ImGui::BeginDisabled(!is_trying());
  if (button("Keep", "Leaves the flame on show in the library when you click the next.", half))
    tried_.reset();
  ImGui::EndDisabled();

  const bool breeding = desk_.workspace.jobs.running(job_);
  if (breeding) {
    text(fmt::format("Breeding {} of {}…", litter_.size() + 1, litter_size), colors::muted);
  } else {
    text(litter_.empty() ? "Breed, then click one to try it." : "Click one to try it.", colors::muted);
  }
  const auto tile_at = [&](int i) {
    return i < std::ssize(litter_)
               ? FlameTile{litter_[i], litter_caption(*litter_[i]), *litter_[i] == desk_.flame()}
               : FlameTile{};
  };
  if (const auto clicked = draw_flame_tiles(
          desk_, "bred", breeding ? litter_size : static_cast<int>(litter_.size()), tile_at)) {
    desk_.workspace.defer([this, flame = litter_.at(*clicked)] { try_on(flame); });
  }
}

}  // namespace vf
