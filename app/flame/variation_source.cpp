#include "flame/variation_source.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <unordered_map>

#include "compute/kernel_files.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

struct VariationHelper;
using HelperIndex = std::unordered_map<std::string_view, const VariationHelper*>;

struct ScannedFile {
  const VariationFile* source = nullptr;
  std::vector<SourceItem> items;
  HelperIndex helpers;
  std::vector<const VariationHelper*> directives;
  /// Put after the names of a user's helpers, so that no two files can clash.
  std::string suffix;
  std::string quoted_path;
};

struct VariationHelper {
  const SourceItem* item = nullptr;
  const ScannedFile* file = nullptr;
  std::string definition;
};

bool is_variation(const SourceItem& item) { return item.name == "VARIATION"; }

std::vector<SourceItem> items_within_limits(std::string_view text) {
  constexpr size_t max_kilobytes = 256;
  constexpr int max_variations_in_file = 500;
  if (text.size() > max_kilobytes << 10) throw VariationError(1, "the file is over {} KB", max_kilobytes);
  std::vector<SourceItem> items = source_items(text);
  if (std::ranges::count_if(items, is_variation) > max_variations_in_file)
    throw VariationError(1, "the file has over {} variations", max_variations_in_file);
  return items;
}

std::string quoted_for_line_mark(const fs::path& path) {
  std::string text = "\"";
  for (const char c : path.string()) {
    if (c == '"' || c == '\\') text += '\\';
    text += c == '\n' || c == '\r' ? ' ' : c;
  }
  return text + '"';
}

/// The code, as it goes into a program, from this line of its file.
std::string placed_code(const ScannedFile& file, int line, std::string_view code) {
  std::string text = fmt::format("#line {} {}\n", line, file.quoted_path);
  if (!file.suffix.empty()) {
    for (const std::string_view word : source_words(code)) {
      if (!file.helpers.contains(word)) continue;
      const size_t through_word = word.data() + word.size() - code.data();
      (text += code.substr(0, through_word)) += file.suffix;
      code.remove_prefix(through_word);
    }
  }
  return (text += code) += "\n#line 1 \"generated\"\n";
}

std::string numbers_struct(const VariationDeclaration& declaration) {
  std::string members;
  for (const VariationParam& param : declaration.type.params)
    members += fmt::format("float {}; ", param.name);
  for (const auto& derived : declaration.derived) members += fmt::format("float {}; ", derived.name);
  return fmt::format("typedef struct {{ {}}} {}_numbers;", members.empty() ? "float unused; " : members,
                     declaration.type.name);
}

std::string prepare_function(const VariationDeclaration& declaration, const ScannedFile& file) {
  std::string text = fmt::format(
      "static inline void {0}_prepare(global float* n, int at) {{\n"
      "  const struct {{ float xx, xy, yx, yy, ox, oy; }} affine = {{n[0], n[1], n[2], n[3], n[4], n[5]}};\n"
      "  const float w = n[at];\n  {0}_numbers k;\n",
      declaration.type.name);
  for (const VariationParam& param : declaration.type.params)
    text += fmt::format("  k.{} = n[++at];\n", param.name);
  for (const auto& [line, name, expression] : declaration.derived)
    text += placed_code(file, line, fmt::format("  n[++at] = k.{} = {};", name, expression));
  return text + "}\n";
}

std::string variation_functions(const VariationDeclaration& declaration, const SourceItem& item,
                                const ScannedFile& file) {
  std::string text = placed_code(file, item.line, numbers_struct(declaration));
  if (!declaration.derived.empty()) text += prepare_function(declaration, file);
  text += fmt::format(
      "INLINE Point {0}_variation(Walker* walker, Point* sum, Point* input, const int stage, const int "
      "dialect, const float x, const float y, "
      "const float z, const float w, const {0}_numbers k)\n",
      declaration.type.name);
  const size_t head = item.text.find(')') + 1;
  return text + placed_code(file, item.line, std::string(head, ' ').append(item.text.substr(head)));
}

/// Gathers the helpers that some code calls, each after those that it calls itself.
class HelperGatherer {
 public:
  HelperGatherer(const HelperIndex& shared, VariationCode& code) : shared_(shared), code_(code) {}

  void gather(const std::vector<std::string_view>& words, const ScannedFile& file, int depth = 0) {
    for (const VariationHelper* directive : file.directives) add(*directive, depth);
    for (const std::string_view word : words) {
      const HelperIndex& index = !file.suffix.empty() && file.helpers.contains(word) ? file.helpers : shared_;
      if (const auto found = index.find(word); found != index.end()) add(*found->second, depth);
    }
  }

 private:
  static constexpr int max_depth = 64;

  void add(const VariationHelper& helper, int depth) {
    if (!seen_.insert(&helper).second) return;
    if (depth > max_depth) throw VariationError(helper.item->line, "helpers nest over {} deep", max_depth);
    if (!helper.item->name.empty()) gather(helper.item->words, *helper.file, depth + 1);
    code_.sets_color |= helper.item->text.find("->color") != std::string_view::npos;
    code_.definitions.push_back(helper.definition);
  }

  const HelperIndex& shared_;
  VariationCode& code_;
  std::set<const VariationHelper*> seen_;
};

class VariationReader {
 public:
  explicit VariationReader(std::vector<std::string>& problems) : problems_(problems) {}

  void scan(const VariationFile& source) {
    ScannedFile& file = files_.emplace_back();
    file.source = &source;
    file.quoted_path = quoted_for_line_mark(source.path);
    if (source.users_own) file.suffix = fmt::format("_{}", files_.size());
    reporting(file, [&] { file.items = items_within_limits(source.text); });

    const size_t first = helpers_.size();
    for (const SourceItem& item : file.items) {
      if (!is_variation(item)) reporting(file, [&] { add_helper(item, file); });
    }
    for (size_t i = first; i < helpers_.size(); ++i)
      helpers_[i].definition = placed_code(file, helpers_[i].item->line, helpers_[i].item->text);
  }

  std::vector<VariationType> variations() {
    std::vector<VariationType> types;
    std::map<std::string, size_t> places;
    for (const ScannedFile& file : files_) {
      for (const SourceItem& item : file.items) {
        if (!is_variation(item)) continue;
        reporting(file, [&] {
          VariationType type = variation(item, file);
          if (const auto [place, is_new] = places.emplace(type.name, types.size()); !is_new) {
            const VariationType& other = types[place->second];
            throw VariationError(item.line, "the variation '{}' is already defined at {}:{}", type.name,
                                 other.file.string(), other.line);
          }
          types.push_back(std::move(type));
        });
      }
    }
    return types;
  }

 private:
  template <class Work>
  void reporting(const ScannedFile& file, const Work& work) {
    try {
      work();
    } catch (const VariationError& error) {
      problems_.push_back(
          fmt::format("{}:{}:1: error: {}", file.source->path.string(), error.line(), error.what()));
    }
  }

  void add_helper(const SourceItem& item, ScannedFile& file) {
    const VariationHelper* helper = &helpers_.emplace_back(VariationHelper{&item, &file, {}});
    if (item.name.empty()) {
      file.directives.push_back(helper);
    } else if (!(file.source->users_own ? file.helpers : shared_).emplace(item.name, helper).second) {
      throw VariationError(item.line, "'{}' is defined twice", item.name);
    }
  }

  VariationType variation(const SourceItem& item, const ScannedFile& file) const {
    VariationDeclaration declaration = read_declaration(item);
    VariationType& type = declaration.type;
    type.file = file.source->path;
    type.users_own = file.source->users_own;

    std::vector<std::string_view> words(item.words.begin() + 2, item.words.end());  // after the name
    if (std::ranges::count(words, "xyz") > 0) type.code.z = ZRule::own;
    type.code.reads_z = std::ranges::count(words, "z") > 0;
    type.code.sets_color = item.text.find("->color") != std::string_view::npos;
    for (const auto& derived : declaration.derived)
      std::ranges::copy(source_words(derived.expression), std::back_inserter(words));
    HelperGatherer(shared_, type.code).gather(words, file);
    type.code.definitions.push_back(variation_functions(declaration, item, file));
    return std::move(type);
  }

  std::vector<std::string>& problems_;
  std::deque<ScannedFile> files_;
  std::deque<VariationHelper> helpers_;
  HelperIndex shared_;
};

}  // namespace

std::vector<fs::path> built_in_variation_files() {
  std::vector<fs::path> names = kernel_files_in(shipped_kernel_folder() / "flame/variations");
  for (fs::path& name : names) name = builtin_name(name);
  return names;
}

void read_variation_file(const fs::path& name, bool users_own, std::vector<VariationFile>& files,
                         std::vector<std::string>& problems) {
  try {
    KernelFile file = read_kernel_file(name);
    files.push_back({std::move(file.path), std::move(file.text), users_own});
  } catch (const Error& error) {
    problems.push_back(fmt::format("{}:1:1: error: {}", locate_kernel_file(name).string(), error.what()));
  }
}

std::vector<VariationType> read_variations(const std::vector<VariationFile>& files,
                                           std::vector<std::string>& problems) {
  VariationReader reader(problems);
  for (const VariationFile& file : files) reader.scan(file);
  return reader.variations();
}

}  // namespace vf
