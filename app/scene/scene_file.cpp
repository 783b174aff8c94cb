#include "scene/scene_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "core/image_file.hpp"
#include "core/json_depth.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

using SceneJson = nlohmann::json;

constexpr int scene_version = 1;
constexpr std::string_view scene_format = "voxflame scene";

// Writing.

/// A link keeps its own name, since data sets often hold their files as links into a store.
std::string stored_path(const fs::path& path, const fs::path& folder) {
  if (path.empty()) return {};
  const fs::path whole = fs::weakly_canonical(fs::absolute(path).parent_path()) / path.filename();
  std::string text = (folder.empty() ? whole : whole.lexically_proximate(folder)).string();
  try {
    SceneJson(text).dump();
  } catch (const SceneJson::type_error&) {
    throw FileError(path, "A scene file cannot refer to it, since its path is not UTF-8.");
  }
  return text;
}

std::string stored_value(const Param& param, const Value& value, const fs::path& folder) {
  return param.info.is_path ? stored_path(to_text(value), folder) : to_text(value);
}

/// Whether the parameter's default is worked out from a volume, and should be again for another subject.
bool follows_data(const Param& param) {
  const std::string& name = param.info.name;
  return (name == "crosshair" || name.ends_with(".window")) && param.get() == param.fallback;
}

SceneJson scene_to_json(Scene& scene, const View& view, const std::optional<fs::path>& folder) {
  SceneJson root{{"format", scene_format}, {"version", scene_version}};
  SceneJson& picture = root["picture"] = {{"seed", view.seed}, {"transparent", view.transparent}};
  if (view.size != glm::ivec2(0)) picture.update({{"width", view.size.x}, {"height", view.size.y}});
  if (view.quality) picture["quality"] = *view.quality;
  if (const auto* flames = std::get_if<FlameScene>(&scene)) {
    const std::string xml = flames_to_xml(*flames);
    root["flames"] = {{"shown", flames->index}, {"xml", lines(xml)}};
    return root;
  }
  const auto* volumes = std::get_if<VolumeScene>(&scene);
  if (volumes) {
    root["volumes"] = SceneJson::array();
    for (const Layer& layer : volumes->layers) {
      SceneJson& entry = root["volumes"].emplace_back(SceneJson::object());
      if (layer.path.empty()) entry["phantom"] = true;
      if (!layer.path.empty() && folder) entry["path"] = stored_path(layer.path, *folder);
    }
  } else {
    root["kernel"] = SceneJson::object();
    if (folder) root["kernel"]["path"] = stored_path(std::get<LabScene>(scene).path, *folder);
  }
  for (const Param& param : scene_parameters(scene)) {
    if (param.info.is_path && !folder) continue;
    root["parameters"][param.info.name] = stored_value(param, param.get(), folder.value_or(""));
    if (volumes && follows_data(param)) root["automatic"].push_back(param.info.name);
  }
  return root;
}

std::string json_text(const SceneJson& root) {
  return root.dump(2, ' ', false, SceneJson::error_handler_t::replace) + "\n";
}

// Reading.

void check_fields(const SceneJson& object, const std::vector<std::string>& known) {
  for (const auto& [name, value] : object.get_ref<const SceneJson::object_t&>()) {
    if (std::ranges::count(known, name) == 0) {
      throw Error("There is no field \"{:.60}\". Did you mean \"{}\"?", name, nearest(name, known));
    }
  }
}

/// Values are written as --set takes them, but a bare number, switch or list of numbers is as good.
Value read_value(const Param& param, const SceneJson& value, const fs::path& folder) {
  std::string text;
  if (value.is_string()) {
    text = value.get<std::string>();
  } else if (value.is_primitive()) {
    text = value.dump();
  } else {
    text = fmt::format("{}", fmt::join(value.get<std::vector<double>>(), ","));
  }
  return parse_value(
      param, param.info.is_path && !text.empty() ? (folder / text).lexically_normal().string() : text);
}

/// In the list's order, in which later parameters depend on earlier ones.
void read_parameters(const ParamList& list, const SceneJson& values, const fs::path& folder, bool strict) {
  size_t used = 0;
  for (const Param& param : list) {
    const auto found = values.find(param.info.name);
    if (found == values.end()) continue;
    ++used;
    if (found->is_string() && *found == stored_value(param, param.get(), folder)) continue;
    param.set(read_value(param, *found, folder));
  }
  if (!strict || used == values.size()) return;
  for (const auto& [name, value] : values.get_ref<const SceneJson::object_t&>()) find_param(list, name);
}

View read_view(const SceneJson& picture) {
  check_fields(picture, {"width", "height", "quality", "seed", "transparent"});
  const auto number = [&](const char* name, double min, double max) {
    const SceneJson value = picture.value(name, SceneJson());
    if (!value.is_number() || value.get<double>() < min || value.get<double>() > max)
      throw Error("The picture's {} must be a number from {} to {}.", name, min, max);
    return value.get<double>();
  };
  View view{.transparent = picture.value("transparent", false)};
  if (picture.contains("width") || picture.contains("height")) {
    view.size = {number("width", 1, max_picture_side), number("height", 1, max_picture_side)};
  }
  if (picture.contains("quality")) view.quality = number("quality", quality_limits.min, quality_limits.max);
  if (picture.contains("seed")) view.seed = static_cast<uint64_t>(number("seed", 0, max_seed));
  return view;
}

struct SceneReader {
  const fs::path& origin;
  std::span<const fs::path> given;
  const ProgressFn& progress;
  fs::path folder = scene_folder(origin);

  fs::path own_path(const SceneJson& entry) const {
    return (folder / entry.at("path").get<std::string>()).lexically_normal();
  }

  void check_given(FileKind kind, size_t most, std::string_view holds) const {
    for (size_t i = 0; i < given.size(); ++i) {
      if (file_kind(given[i]) != kind || i >= most) {
        throw FileError(given[i], "It cannot be opened with {}, which holds {}.", origin.string(), holds);
      }
    }
  }

  Scene flames(const SceneJson& entry) const {
    check_fields(entry, {"shown", "xml"});
    check_given(FileKind::flames, 0, "flames");
    const auto xml = entry.at("xml").get<std::vector<std::string>>();
    Scene scene = parse_flames(fmt::format("{}", fmt::join(xml, "\n")), origin);
    if (entry.contains("shown")) choose_flame(scene, fmt::format("{}", entry["shown"].get<double>()));
    return scene;
  }

  Scene volumes(const SceneJson::array_t& entries) const {
    check_given(FileKind::volume, SIZE_MAX, "volumes");
    std::vector<fs::path> paths(given.begin(), given.end());
    for (size_t i = paths.size(); i < entries.size(); ++i) {
      check_fields(entries[i], {"path", "phantom"});
      const bool phantom = entries[i].value("phantom", false);
      if (!phantom && !entries[i].contains("path")) {
        throw Error("It holds a view, but not the names of its volumes. Open it together with {}.",
                    entries.size() == 1 ? "a volume" : fmt::format("{} volumes", entries.size()));
      }
      paths.push_back(phantom ? fs::path() : own_path(entries[i]));
    }
    if (paths.empty()) throw Error("Its list of volumes is empty.");
    return open_volumes(paths, progress);
  }

  Scene kernel(const SceneJson& entry) const {
    check_fields(entry, {"path"});
    check_given(FileKind::kernel, 1, "one kernel's settings");
    if (given.empty() && !entry.contains("path")) {
      throw Error("It holds a kernel's settings, but not its code. Open it together with the .cl file.");
    }
    LabScene lab = open_lab(given.empty() ? own_path(entry) : given[0]);
    lab.needs_consent = true;
    return lab;
  }

  /// Of keys at one time, the last counts.
  std::vector<Key> track(const Param& param, const SceneJson& entries) const {
    std::map<double, Value> values;
    for (const SceneJson& entry : entries.get_ref<const SceneJson::array_t&>()) {
      values.insert_or_assign(entry.at("time").get<double>(), read_value(param, entry.at("value"), folder));
    }
    std::vector<Key> keys;
    keys.reserve(values.size());
    for (auto& [time, value] : values) keys.push_back({time, std::move(value)});
    return keys;
  }

  void keys(const SceneJson::object_t& tracks, Project& project, bool strict) const {
    if (tracks.empty()) return;
    const ParamList list = scene_parameters(project.scene);
    for (const auto& [name, entries] : tracks) {
      if (!strict && std::ranges::none_of(list, [&](const Param& p) { return p.info.name == name; }))
        continue;
      std::vector<Key> keys = track(find_param(list, name), entries);
      if (!keys.empty()) project.animation.keys[name] = std::move(keys);
    }
  }

  Project project(SceneJson& root) const {
    if (!root.is_object() || root.value("format", "") != scene_format)
      throw Error("It is not a Voxflame scene: its \"format\" is not \"{}\".", scene_format);
    if (const double version = root.at("version"); version > scene_version) {
      throw Error("It is a scene of version {}, from a newer Voxflame; this one reads version {}.", version,
                  scene_version);
    }
    check_fields(root, {"format", "version", "picture", "flames", "volumes", "kernel", "parameters",
                        "automatic", "animation", "keys"});
    if (root.count("flames") + root.count("volumes") + root.count("kernel") != 1) {
      throw Error("It must hold one of \"flames\", \"volumes\" and \"kernel\".");
    }
    for (const char* optional : {"picture", "parameters", "animation", "keys"}) {
      if (!root.contains(optional)) root[optional] = SceneJson::object();
    }
    Project result{root.contains("flames")   ? flames(root["flames"])
                   : root.contains("kernel") ? kernel(root["kernel"])
                                             : volumes(root["volumes"].get_ref<const SceneJson::array_t&>()),
                   read_view(root["picture"])};
    if (!given.empty()) {
      for (const SceneJson& name : root["automatic"]) root["parameters"].erase(name.get<std::string>());
    }
    const bool is_kernel = root.contains("kernel");
    const bool strict = !is_kernel;  // A kernel may have lost an argument since.
    const SceneJson& values = root["parameters"];
    if (!values.empty()) read_parameters(scene_parameters(result.scene), values, folder, strict);
    // Its build options may have brought more arguments.
    if (is_kernel) read_parameters(scene_parameters(result.scene), values, folder, strict);
    read_parameters(parameters(result.animation), root["animation"], folder, true);
    keys(root["keys"].get_ref<const SceneJson::object_t&>(), result, strict);
    return result;
  }
};

}  // namespace

fs::path scene_folder(const fs::path& scene_file) {
  return scene_file.empty() ? fs::path() : fs::weakly_canonical(fs::absolute(scene_file)).parent_path();
}

std::string project_to_text(const Project& project, const fs::path& folder) {
  Project copy = project;
  SceneJson root = scene_to_json(copy.scene, copy.view, folder);
  for (const Param& param : parameters(copy.animation))
    root["animation"][param.info.name] = to_text(param.get());
  if (copy.animation.keys.empty()) return json_text(root);  // A large flame has very many parameters.
  for (const Param& param : scene_parameters(copy.scene)) {
    if (!copy.animation.keys.contains(param.info.name)) continue;
    for (const Key& key : copy.animation.keys[param.info.name]) {
      if (key.value.index() != param.fallback.index()) continue;
      root["keys"][param.info.name].push_back(
          {{"time", key.time}, {"value", stored_value(param, key.value, folder)}});
    }
  }
  return json_text(root);
}

std::string picture_settings(const Scene& scene, const View& view) {
  Scene copy = only_shown(scene);
  return json_text(scene_to_json(copy, view, std::nullopt));
}

Project project_from_text(std::string_view text, const fs::path& origin, std::span<const fs::path> given,
                          const ProgressFn& progress) {
  if (text.size() > max_scene_bytes)
    throw FileError(origin, "A scene's limit is {} MiB.", max_scene_bytes >> 20);
  try {
    check_json_depth(text);
    SceneJson root = SceneJson::parse(text);
    return SceneReader{origin, given, progress}.project(root);
  } catch (const SceneJson::exception& error) {
    if (text.find('\0') != std::string_view::npos)
      throw FileError(origin, "It holds zero bytes, as UTF-16 does. Save it as UTF-8.");
    const std::string_view cause = error.what();  // It begins with an identifier in brackets.
    throw FileError(origin, "It cannot be read as a scene: {}.", trim(cause.substr(cause.find(']') + 1)));
  } catch (const FileError&) {
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    throw FileError(origin, "{}", error.what());
  }
}

}  // namespace vf
