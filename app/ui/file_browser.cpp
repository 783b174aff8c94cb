#include "ui/file_browser.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "compute/errors.hpp"
#include "core/error.hpp"
#include "ui/figures.hpp"
#include "ui/folder_listing.hpp"
#include "ui/imgui_host.hpp"
#include "ui/param_widgets.hpp"
#include "ui/widgets.hpp"

namespace vf {

class FileBrowser::Dialog {
 public:
  enum class Mode { open, folder, save };

  Dialog(Mode mode, std::string title, std::vector<FileFilter> filters, const fs::path& folder, Chosen chosen)
      : chosen(std::move(chosen)), mode_(mode), title_(std::move(title)), filters_(std::move(filters)) {
    if (mode != Mode::save || filters_.empty()) filters_.push_back({"All files", {}});
    filter_ = filters_.front().name;
    std::error_code ignored;
    enter(fs::is_directory(folder, ignored) ? folder : fs::current_path());
  }

  void suggest(const fs::path& file) {
    name_ = file.filename().string();
    const auto fitting =
        std::ranges::find_if(filters_, [&](const FileFilter& each) { return each.accepts(file); });
    if (fitting != filters_.end()) filter_ = fitting->name;
  }

  /// Returns whether it stays open.
  bool draw() {
    if (!begin_dialog(title_, {820, 540})) return true;
    draw_path();
    const float footer = 2 * ImGui::GetFrameHeightWithSpacing() + ImGui::GetStyle().ItemSpacing.y + 1;
    draw_places(footer);
    ImGui::SameLine();
    draw_entries(footer);
    ImGui::Spacing();
    draw_name();
    const bool closing = draw_buttons() || result.has_value();
    end_dialog(closing);
    return !closing;
  }

  Chosen chosen;
  std::optional<fs::path> result;
  fs::path folder;

 private:
  const FileFilter& filter() const { return *std::ranges::find(filters_, filter_, &FileFilter::name); }

  template <class Step>
  void attempt(const Step& step) {
    problem_.clear();
    replacing_.clear();
    try {
      step();
    } catch (const std::exception& error) {
      problem_ = describe(error);
    }
  }

  void enter(const fs::path& path) {
    attempt([&] {
      fs::path next = fs::absolute(path).lexically_normal();
      if (!next.has_filename()) next = next.parent_path();
      entries_ = list_folder(next);
      folder = next;
      if (mode_ != Mode::save) name_.clear();
    });
    typed_folder_ = folder.string();
    focus_name_ = true;
  }

  void accept() {
    const fs::path confirmed = replacing_;
    focus_name_ = true;
    attempt([&] {
      fs::path path = typed_path(folder, name_);
      if (fs::is_directory(path)) {
        if (mode_ == Mode::folder) result = path;
        name_.clear();
        return enter(path);
      }
      if (mode_ == Mode::folder) throw FileError(path, "There is no such folder.");
      if (mode_ == Mode::open && !fs::exists(path)) throw FileError(path, "There is no such file.");
      if (mode_ == Mode::save) path = with_known_suffix(path);
      if (!fs::is_directory(path.parent_path()))
        throw FileError(path.parent_path(), "There is no such folder.");
      if (mode_ == Mode::save && fs::exists(path) && path != confirmed) {
        replacing_ = path;
      } else {
        result = path;
      }
    });
  }

  fs::path with_known_suffix(const fs::path& path) const {
    const bool known =
        std::ranges::any_of(filters_, [&](const FileFilter& each) { return each.accepts(path); });
    return known ? path : fs::path(path.string() + filter().suffixes.front());
  }

  void draw_new_folder() {
    if (icon_button("New folder", Icon::plus, "Makes a folder in this one.")) ImGui::OpenPopup("new folder");
    if (!ImGui::BeginPopup("new folder")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(px(240));
    const bool entered = ImGui::InputTextWithHint("##name", "New folder's name, then Enter", &new_folder_,
                                                  ImGuiInputTextFlags_EnterReturnsTrue);
    explain("New folder's name", "Type a name, and press Enter.");
    if (entered) {
      const fs::path path = typed_path(folder, std::exchange(new_folder_, {}));
      attempt([&] {
        std::error_code failure;
        fs::create_directory(path, failure);
        if (failure) throw FileError(path, "The folder cannot be made: {}.", failure.message());
        enter(path);
      });
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }

  void draw_path() {
    if (icon_button("Parent folder", Icon::up, "Goes to the folder that holds this one."))
      enter(folder.parent_path());
    ImGui::SameLine();
    if (mode_ == Mode::save) {
      draw_new_folder();
      ImGui::SameLine();
    }
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(190));
    if (ImGui::InputText("##folder", &typed_folder_, ImGuiInputTextFlags_EnterReturnsTrue)) {
      enter(typed_path(folder, typed_folder_));
    }
    explain("Folder", "Type a folder's path, and press Enter.");
    ImGui::SameLine();
    search_field("Search files", query_);
  }

  void draw_places(float footer) {
    ImGui::BeginChild("places", {px(150), -footer});
    for (const Place& place : places_) {
      if (list_row(place.name, place.path == folder, place.path.string())) enter(place.path);
    }
    ImGui::EndChild();
  }

  bool listed(const FolderEntry& entry) const {
    if (entry.name.starts_with('.') && !query_.starts_with('.')) return false;
    if (!entry.is_folder && (mode_ == Mode::folder || !filter().accepts(entry.name))) return false;
    return matches_search(entry.name, query_);
  }

  std::vector<const FolderEntry*> listed_entries() const {
    std::vector<const FolderEntry*> shown;
    for (const FolderEntry& entry : entries_) {
      if (listed(entry)) shown.push_back(&entry);
    }
    return shown;
  }

  /// Up and Down in the name's field go through the list.
  static int step_through_list(ImGuiInputTextCallbackData* field) {
    Dialog& dialog = *static_cast<Dialog*>(field->UserData);
    const std::vector<const FolderEntry*> shown = dialog.listed_entries();
    if (shown.empty()) return 0;
    const auto named = std::ranges::find(shown, dialog.name_, &FolderEntry::name);
    const ptrdiff_t step = field->EventKey == ImGuiKey_UpArrow ? -1 : 1;
    const ptrdiff_t row = named == shown.end()
                              ? 0
                              : std::clamp<ptrdiff_t>(named - shown.begin() + step, 0, std::ssize(shown) - 1);
    field->DeleteChars(0, field->BufTextLen);
    field->InsertChars(0, shown[row]->name.c_str());
    field->SelectAll();
    dialog.scroll_to_row_ = row;
    return 0;
  }

  void draw_entries(float footer) {
    const std::vector<const FolderEntry*> shown = listed_entries();
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::bar);
    ImGui::BeginChild(folder.c_str(), {0, -footer}, true);
    ImGui::PopStyleColor();
    if (shown.empty()) text("Nothing of this kind is here.", colors::muted);
    if (const auto row = std::exchange(scroll_to_row_, {})) {
      ImGui::SetScrollY(static_cast<float>(*row) * ImGui::GetTextLineHeightWithSpacing() -
                        ImGui::GetWindowHeight() / 2);
    }
    std::optional<FolderEntry> opened;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(shown.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        ImGui::PushID(i);
        if (draw_entry(*shown[i])) opened = *shown[i];
        ImGui::PopID();
      }
    }
    ImGui::EndChild();
    if (opened && opened->is_folder) {
      query_.clear();
      enter(folder / opened->name);
    } else if (opened) {
      accept();
    }
  }

  /// Returns whether it was opened by a double click.
  bool draw_entry(const FolderEntry& entry) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const float width = ImGui::GetContentRegionAvail().x;
    const bool clicked =
        ImGui::Selectable("##entry", entry.name == name_,
                          ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups);
    name_item(entry.name);
    draw_icon(entry.is_folder ? Icon::folder : Icon::file, corner + px(8),
              entry.is_folder ? with_alpha(colors::accent, 0.8F) : colors::muted);
    draw_fitted_text(corner + glm::vec2(px(24), 0), width - px(110), entry.name);
    if (!entry.is_folder) {
      const std::string size = bytes_text(static_cast<double>(entry.bytes));
      draw_fitted_text(corner + glm::vec2(width - text_width(size), 0), width, size, colors::muted);
    }
    if (clicked && (!entry.is_folder || mode_ != Mode::save)) {
      name_ = entry.name;
      replacing_.clear();
    }
    return clicked && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }

  void draw_name() {
    if (std::exchange(focus_name_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - px(226));
    const bool entered =
        ImGui::InputTextWithHint("##name", "Name or path", &name_,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll |
                                     ImGuiInputTextFlags_CallbackHistory,
                                 step_through_list, this);
    if (ImGui::IsItemEdited()) replacing_.clear();
    explain("File name", "A name in this folder, or a whole path. Up and Down go through the list.");
    // Enter never replaces a file: that takes the button.
    if (entered || (dialog_key(DialogKey::enter) && !is_typing() && !name_.empty())) {
      replacing_.clear();
      accept();
    }

    ParamInfo kinds{.name = "File type", .help = "The kind of file that is listed."};
    for (const FileFilter& each : filters_) kinds.choices.push_back(each.name);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(px(220));
    if (param_field(bind_value(filter_, filters_.front().name, kinds)) && mode_ == Mode::save &&
        !name_.empty() && !filter().accepts(name_)) {
      name_ = fs::path(name_).replace_extension(filter().suffixes.front()).string();
    }
  }

  /// Returns whether it was cancelled.
  bool draw_buttons() {
    const float width = px(107);
    const std::string notice =
        replacing_.empty() ? problem_ : fmt::format("{} exists already.", replacing_.filename().string());
    draw_fitted_text(to_glm(ImGui::GetCursorScreenPos()) + glm::vec2(0, px(4)),
                     ImGui::GetContentRegionAvail().x - 2 * width - px(16), notice,
                     replacing_.empty() ? colors::error : colors::warning);
    if (!notice.empty()) publish_fact("browser notice", notice);
    align_buttons_right(2, width);
    const char* saving = replacing_.empty() ? "Save" : "Replace";
    if (primary_button(mode_ == Mode::save ? saving : "Open", "Uses the name on the line above.", width))
      accept();
    ImGui::SameLine();
    return button("Cancel", "Closes this dialog.", width) || dialog_key(DialogKey::escape);
  }

  Mode mode_;
  std::string title_;
  std::vector<FileFilter> filters_;
  std::string filter_;
  std::vector<Place> places_ = usual_places();
  std::vector<FolderEntry> entries_;
  std::string typed_folder_;
  std::string new_folder_;
  std::string query_;
  std::string name_;
  std::string problem_;
  fs::path replacing_;  ///< The file that the next press of the button replaces.
  bool focus_name_ = true;
  std::optional<ptrdiff_t> scroll_to_row_;
};

bool FileFilter::accepts(const fs::path& path) const {
  return suffixes.empty() ||
         std::ranges::any_of(suffixes, [&](const std::string& suffix) { return has_suffix(path, suffix); });
}

FileBrowser::FileBrowser() = default;
FileBrowser::~FileBrowser() = default;

void FileBrowser::open(std::string title, std::vector<FileFilter> filters, Chosen chosen) {
  dialog_ = std::make_unique<Dialog>(Dialog::Mode::open, std::move(title), std::move(filters), folder,
                                     std::move(chosen));
}

void FileBrowser::open_folder(std::string title, Chosen chosen) {
  dialog_ = std::make_unique<Dialog>(Dialog::Mode::folder, std::move(title), std::vector<FileFilter>{},
                                     folder, std::move(chosen));
}

void FileBrowser::save(std::string title, std::vector<FileFilter> filters, const fs::path& suggestion,
                       Chosen chosen) {
  dialog_ = std::make_unique<Dialog>(Dialog::Mode::save, std::move(title), std::move(filters),
                                     suggestion.has_parent_path() ? suggestion.parent_path() : folder,
                                     std::move(chosen));
  dialog_->suggest(suggestion);
}

void FileBrowser::draw(Messages& messages) {
  if (!dialog_ || dialog_->draw()) return;
  const std::unique_ptr<Dialog> closed = std::move(dialog_);  // The callback may open another.
  if (!closed->result) return;
  folder = closed->result->parent_path();
  messages.attempt([&] { closed->chosen(*closed->result); });
}

}  // namespace vf
