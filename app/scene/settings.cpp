#include "scene/settings.hpp"

#include <nlohmann/json.hpp>

#include "core/folders.hpp"

namespace vf {
namespace {

fs::path settings_file() { return config_folder() / "settings.json"; }

}  // namespace

Settings load_settings() {
  try {
    const auto root = nlohmann::json::parse(read_text_file(settings_file(), size_t{1} << 20));
    const auto recent = root.value("recent_files", std::vector<std::string>());
    return {
        {recent.begin(), recent.end()}, root.value("device", ""), root.value("layout", Settings().layout)};
  } catch (const std::exception&) {
    return {};
  }
}

void save_settings(const Settings& settings) {
  const std::vector<std::string> recent(settings.recent_files.begin(), settings.recent_files.end());
  const nlohmann::json root{
      {"recent_files", recent}, {"device", settings.device}, {"layout", settings.layout}};
  fs::create_directories(config_folder());
  AtomicFile file(settings_file());
  fs::permissions(file.temporary_path(),
                  fs::perms::owner_read | fs::perms::owner_write);  // Paths can name patients.
  file.write(root.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  file.commit();
}

void add_recent_file(Settings& settings, const fs::path& path) {
  constexpr size_t most = 12;
  const fs::path whole = fs::absolute(path).lexically_normal();
  std::erase(settings.recent_files, whole);
  settings.recent_files.insert(settings.recent_files.begin(), whole);
  if (settings.recent_files.size() > most) settings.recent_files.resize(most);
}

}  // namespace vf
