#include "cli/batch_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "scene/scene.hpp"

namespace vf {
namespace {

std::string safe_name(std::string name) {
  constexpr size_t longest = 180;
  if (name.size() > longest) {
    size_t end = longest;
    while (end > 0 && (name[end] & 0xC0) == 0x80) --end;  // Not inside a UTF-8 sequence.
    name.resize(end);
  }
  const auto unsafe = [](char c) {
    return (c >= 0 && c < ' ') || std::string_view("/\\:*?\"<>|\x7F").find(c) != std::string::npos;
  };
  std::ranges::replace_if(name, unsafe, '_');
  if (name.empty()) return "unnamed";
  if (name[0] == '.' || name[0] == '-') name[0] = '_';
  return name;
}

}  // namespace

std::vector<std::string> item_names(const std::vector<fs::path>& items) {
  std::vector<std::vector<std::string>> parts;
  size_t shared = SIZE_MAX;
  for (const fs::path& item : items) {
    fs::path whole = fs::absolute(item).lexically_normal();
    if (!whole.has_filename()) whole = whole.parent_path();
    std::error_code absent;
    std::vector<std::string>& own = parts.emplace_back(whole.begin(), whole.end());
    if (!fs::is_directory(whole, absent)) own.back() = file_stem(whole);
    const size_t same = std::ranges::mismatch(own, parts.front()).in1 - own.begin();
    shared = std::min({shared, same, own.size() - 1});
  }
  std::vector<std::string> names(parts.size());
  std::ranges::transform(parts, names.begin(), [&](const std::vector<std::string>& own) {
    return fmt::format("{}", fmt::join(own.begin() + shared, own.end(), "_"));
  });
  return names;
}

std::vector<fs::path> item_files(const std::vector<fs::path>& files, const fs::path& item) {
  std::vector<fs::path> result;
  for (const fs::path& file : files) {
    std::string text = file.string();
    for (size_t at = 0; (at = text.find("{}", at)) != std::string::npos; at += item.string().size())
      text.replace(at, 2, item.string());
    result.emplace_back(text);
  }
  if (result == files) result.insert(result.begin(), item);
  return result;
}

fs::path fill_name(const fs::path& pattern, const std::map<std::string, std::string>& values) {
  std::string filled;
  for (std::string_view rest = pattern.native();;) {
    const size_t open = rest.find('{');
    const size_t close = rest.find('}', open);
    if (close == std::string::npos) return filled.append(rest);
    const auto value = values.find(std::string(rest.substr(open + 1, close - open - 1)));
    if (value != values.end()) {
      filled.append(rest.substr(0, open)).append(safe_name(value->second));
    } else if (std::error_code absent;
               fs::is_directory(filled + std::string(rest.substr(0, rest.find('/', open))), absent)) {
      filled.append(rest.substr(0, open + 1));
      rest.remove_prefix(open + 1);
      continue;
    } else {
      throw UsageError("--output: {} stands for nothing; use {{name}}, {{index}} or {{file}}.",
                       rest.substr(open, close - open + 1));
    }
    rest.remove_prefix(close + 1);
  }
}

}  // namespace vf
