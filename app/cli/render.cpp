#include <algorithm>
#include <set>

#include "cli/batch_names.hpp"
#include "cli/export_options.hpp"
#include "cli/json_output.hpp"
#include "cli/progress_line.hpp"
#include "core/error.hpp"

namespace vf {
namespace {

struct RenderOptions : ExportOptions {
  std::vector<fs::path> each;
  bool all_flames = false;

  bool is_batch() const { return all_flames || !each.empty(); }
};

/// A batch's output as fill_name takes it.
fs::path batch_pattern(const RenderOptions& options) {
  const std::string usual = options.all_flames ? "{file}-{index}" : "{name}";
  const fs::path& output = options.output;
  const bool filled = fill_name(output, {{"name", ""}, {"index", ""}, {"file", ""}}) != output;
  if (names_folder(output)) return output / (usual + ".png");
  image_format(output);
  if (filled) return output;
  const std::string suffix = options.all_flames && options.each.empty() ? "{index}" : usual;
  return output.parent_path() /
         fmt::format("{}-{}{}", output.stem().string(), suffix, output.extension().string());
}

/// One run of `render`: a single picture, or a batch in which one bad input does not stop the rest.
class RenderRun {
 public:
  RenderRun(const RenderOptions& options, const CommonOptions& common)
      : options_(options),
        pattern_(options.is_batch() ? batch_pattern(options) : fs::path()),
        exporter_(std::in_place, [&common] { return chosen_device(common); }) {}

  void run() {
    const std::vector<fs::path> items =
        options_.each.empty() ? std::vector{options_.scene.files.front()} : options_.each;
    std::vector<std::vector<fs::path>> files;
    for (const fs::path& item : items) {
      files.push_back(options_.each.empty() ? options_.scene.files : item_files(options_.scene.files, item));
      for (const fs::path& file : files.back()) inputs_.insert(resolved(file));
    }
    if (options_.is_batch()) exporter_->device();  // Without one, every item would fail alike.
    const std::vector<std::string> names = item_names(items);
    for (size_t i = 0; i < items.size(); ++i) {
      const Item item{items[i], files[i], names[i], static_cast<int>(i), static_cast<int>(items.size())};
      attempt(item.entry(), item.path,
              [&] { options_.all_flames ? render_flames(item) : render_item(item); });
    }
    exporter_.reset();  // A driver takes a while to shut down, and the last file is written meanwhile.
    finish_writing();
  }

  JsonReport summary() const { return {{"outputs", outputs_}, {"failures", failures_}}; }

  /// Empty if all went well.
  std::string failure() const {
    if (failures_ == 0) return {};
    return options_.is_batch() ? fmt::format("{} failed.", failures_) : outputs_.back().value("error", "");
  }

 private:
  struct Item {
    const fs::path& path;
    const std::vector<fs::path>& files;
    const std::string& name;
    int index;
    int count;

    JsonReport entry() const { return {{"input", path.string()}}; }
  };

  static fs::path resolved(const fs::path& path) {
    std::error_code unreachable;
    return fs::weakly_canonical(fs::absolute(path), unreachable);
  }

  void fail(JsonReport& entry, const std::string& message) {
    report(message);
    entry.update({{"status", "failed"}, {"error", message}});
    ++failures_;
  }

  /// The entry says which input this is, and is listed if the work fails.
  void attempt(JsonReport entry, const fs::path& blamed, const std::function<void()>& work) {
    try {
      work();
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      if (dynamic_cast<const UsageError*>(&error) && !options_.is_batch()) throw;
      fail(outputs_.emplace_back(std::move(entry)), blame(blamed, error));
    }
  }

  /// The output of the batch's next picture; nothing if that is another shard's.
  std::optional<fs::path> claim(const Item& item, const std::string& name, int index) {
    if (!options_.is_batch()) return options_.output;
    fs::path output =
        fill_name(pattern_, {{"name", name}, {"file", item.name}, {"index", fmt::format("{:03}", index)}});
    const bool fresh = claimed_.insert(resolved(output)).second;
    if (!options_.share.holds(pictures_++)) return {};
    if (!fresh)
      throw FileError(output,
                      "An earlier picture has this name too; put {{file}} and {{index}} in --output.");
    if (inputs_.contains(resolved(output))) check_output(output, {&output, 1});
    return output;
  }

  void render_item(const Item& item) {
    const auto output = claim(item, item.name, item.index);
    if (!output) return;
    Project project = open_project(item.files);
    report_problems(project.scene);
    render(item, item.entry(), std::move(project), *output, 0, 1);
  }

  void render_flames(const Item& item) {
    const Project opened = open_project(item.files);
    const auto* flames = std::get_if<FlameScene>(&opened.scene);
    if (!flames) throw Error("--all-flames needs a file of flames.");
    std::ranges::for_each(flames->variations->problems(), report);
    for (const std::string& problem : flames->problems) fail(outputs_.emplace_back(item.entry()), problem);
    for (int i = 0; i < flame_count(*flames); ++i) {
      JsonReport entry = item.entry();
      entry["flame"] = i;
      attempt(entry, fmt::format("{}, flame {}", item.path.string(), i), [&] {
        const auto output = claim(item, flame_at(*flames, i).name, i);
        if (!output) return;
        Project project = opened;
        select_flame(std::get<FlameScene>(project.scene), i);
        render(item, entry, std::move(project), *output, i, flame_count(*flames));
      });
    }
  }

  void render(const Item& item, JsonReport entry, Project project, const fs::path& output, int part,
              int parts) {
    ExportRequest request = make_request(options_, std::move(project), item.files);
    request.output = output;
    request.makes_folder = options_.is_batch();
    entry.update({{"output", output.string()}, {"status", "written"}});
    if (save_in_place_of_drawing(request)) return outputs_.push_back(entry);
    check_request(request);
    const std::string stamp = options_.is_batch() ? job_stamp(request) : "";
    if (!stamp.empty() && !options_.share.redo && has_stamp(output, stamp)) {
      entry["status"] = "skipped";
      return outputs_.push_back(entry);
    }
    const auto progress = [&](double fraction) {
      line_.show((item.index + (part + fraction) / parts) / item.count);
    };
    PendingPicture pending = exporter_->picture(request, progress, stamp);
    for (const std::string& notice : pending.drawn.notices)
      report(fmt::format("{}: {}", item.path.string(), notice));
    const glm::ivec2 size = export_view(request.project).size;
    entry.update({{"width", size.x},
                  {"height", size.y},
                  {"device", exporter_->device().name},
                  {"samples", pending.drawn.samples},
                  {"notices", pending.drawn.notices}});
    finish_writing();
    writing_ = {outputs_.size(), std::move(pending.written)};
    outputs_.push_back(std::move(entry));
  }

  void finish_writing() {
    if (!writing_.done.valid()) return;
    try {
      writing_.done.get();
    } catch (const std::exception& error) {
      JsonReport& entry = outputs_[writing_.entry];
      fail(entry, blame(entry["input"].get<std::string>(), error));
    }
  }

  ProgressLine line_;  ///< It comes first, so that all files are closed before it obeys a signal.
  const RenderOptions& options_;
  fs::path pattern_;
  std::optional<Exporter> exporter_;
  std::set<fs::path> inputs_;
  std::set<fs::path> claimed_;
  int pictures_ = 0;
  int failures_ = 0;
  JsonReport outputs_ = JsonReport::array();
  struct {
    size_t entry = 0;  ///< Among the outputs.
    std::future<void> done;
  } writing_;
};

int run_render(const RenderOptions& options, const CommonOptions& common) {
  const std::vector<fs::path>& files = options.scene.files;
  if (files.empty() && options.each.empty())
    throw UsageError("FILE is required. See `voxflame render --help`.");
  if (options.all_flames && options.scene.flame)
    throw UsageError("--flame and --all-flames exclude each other.");
  if (!options.is_batch() && options.share.shards > 1)
    throw UsageError("--shard needs --each or --all-flames.");
  if (!options.all_flames && !options.scene.flame && files.size() > 1 &&
      std::ranges::all_of(files, [](const fs::path& file) { return file_kind(file) == FileKind::flames; })) {
    throw UsageError("To draw several files of flames, put --each before them.");
  }
  RenderRun run(options, common);
  run.run();
  if (options.is_batch() && !run.failure().empty()) report(run.failure());
  return conclude(common, run.summary(), run.failure());
}

}  // namespace

Command render_command() {
  const auto options = std::make_shared<RenderOptions>();
  std::vector<Option> declared = export_options(
      *options,
      "A .png, .jpg, .bmp or .exr picture; a .voxflame or .flame name saves the scene instead. For a batch, "
      "a folder, or a name with `{name}`, `{index}` or `{file}` in it.",
      {{"--all-flames", "", "A batch: every flame of the file.",
        [options](const std::string&) { options->all_flames = true; }},
       {"--each", "ITEM",
        "A batch: one picture for each item. An item replaces `{}` in the FILEs, or else is opened before "
        "them.",
        [options](const std::string& text) { options->each.emplace_back(text); }, Option::list}});
  declared.front().required = false;
  return {"render", "Draw a picture or a batch of them, with no display.", std::move(declared),
          [options](const CommonOptions& common) { return run_render(*options, common); }};
}

}  // namespace vf
