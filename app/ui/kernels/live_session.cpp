#include "ui/kernels/live_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/live/run_mark.hpp"
#include "ui/widgets.hpp"

namespace vf {
namespace {

constexpr double backup_delay_seconds = 0.4;

std::vector<Diagnostic> catalogue_problems(const VariationCatalogue& catalogue) {
  return parse_diagnostics(fmt::format("{}", fmt::join(catalogue.problems(), "\n")));
}

}  // namespace

LiveSession::LiveSession(Workspace& workspace)
    : workspace_(workspace),
      journal_(std::make_shared<BuildJournal>(workspace.wake)),
      watcher_(workspace.wake) {
  workspace.setup_picture_context = [journal = journal_](Context& context) { context.journal = journal; };
}

LiveSession::~LiveSession() {
  ++journal_->stops;
  workspace_.messages.attempt([this] { drafts.back_up(); });
}

bool LiveSession::is_building() const {
  return std::ranges::count(records_, BuildState::building, &BuildRecord::state) > 0;
}

void LiveSession::update() {
  auto* flames = std::get_if<FlameScene>(&workspace_.scene);
  if (std::exchange(scenes_opened_, workspace_.scenes_opened) != workspace_.scenes_opened) {
    ++journal_->stops;
    variations_ = flames ? flames->variations : nullptr;
    problems_ = variations_ ? catalogue_problems(*variations_) : std::vector<Diagnostic>();
    annotations_.reset();
    annotated_.reset();
    drafts.follow_files();
  }
  const bool has_news = std::exchange(records_, journal_->records()) != records_;
  if (has_news || drafts_watched_ != drafts.files().size()) watch_files();
  if (watcher_.take_change()) reload();
  if (flames && variations_) flames->variations = variations_;
  if (auto* lab = std::get_if<LabScene>(&workspace_.scene)) follow_annotations(*lab);

  publish_fact("drafts kept", since_edit_ ? "false" : "true");
  if (!since_edit_) return;
  if (since_edit_->seconds() < backup_delay_seconds) return workspace_.wake_in(backup_delay_seconds);
  since_edit_.reset();
  drafts.back_up();
  workspace_.wake_in(0);
}

void LiveSession::watch_files() {
  std::set<fs::path> files;
  bool missed_a_save = false;
  for (const auto& record : records_) {
    std::set<fs::path> needed = source_dependencies(*record->source);
    for (const fs::path& file : record->request.files) needed.insert(locate_kernel_file(file));
    // Nobody watched a new file between its reading and now.
    if (!std::ranges::includes(watched_, needed))
      missed_a_save |= is_out_of_date(record->request, *record->source);
    files.merge(needed);
  }
  for (const auto& [file, draft] : drafts.files()) files.insert(file);
  drafts_watched_ = drafts.files().size();
  watched_ = files;
  watcher_.watch(std::move(files));
  if (missed_a_save) reload();
}

/// The sliders are those of the program that draws, so they stay while the text is broken.
void LiveSession::follow_annotations(LabScene& lab) {
  for (const auto& record : records_) {
    if (record->state != BuildState::built || record->request.files != std::vector{lab.path}) continue;
    if (std::exchange(annotated_, record->source) == annotated_) continue;
    annotations_ = std::make_shared<LabProgram>(read_lab_program(*annotated_));
  }
  if (annotations_) lab.annotations.program = annotations_;
}

void LiveSession::rebuild() {
  clear_suspects();
  watcher_.accept();
  reload();
}

void LiveSession::reload() {
  drafts.follow_files();
  if (auto* flames = std::get_if<FlameScene>(&workspace_.scene)) reload_variations(*flames);
  ++journal_->revision;
  // A scene that has changed is sent at the end of the frame. Refreshing first would build the old one.
  if (workspace_.scene == workspace_.shown.scene || !std::holds_alternative<FlameScene>(workspace_.scene)) {
    workspace_.renderer.refresh();
  }
}

void LiveSession::reload_variations(FlameScene& flames) {
  const std::shared_ptr<const VariationCatalogue> loaded = load_variations();
  problems_ = catalogue_problems(*loaded);
  const size_t lacking = unsupported(flames.flame, *flames.variations).size();
  if (!problems_.empty() && unsupported(flames.flame, *loaded).size() > lacking) {
    return workspace_.show_panel("Kernels");  // A variation in use is broken, so its last good form stays.
  }
  const bool has_more = loaded->types().size() > flames.variations->types().size();
  flames.variations = variations_ = loaded;
  if (!has_more || lacking == 0) return;
  // What was an unknown attribute when the file was read may name a variation now.
  const std::vector<fs::path>& sources = workspace_.document.sources();
  FlameScene reread =
      parse_flames(flames_to_xml(flames), sources.empty() ? fs::path() : sources.front(), loaded);
  select_flame(reread, flames.index);
  flames = std::move(reread);
}

}  // namespace vf
