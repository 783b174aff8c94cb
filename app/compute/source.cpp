#include "compute/source.hpp"

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>

#include "compute/options.hpp"
#include "compute/tokens.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

constexpr int max_includes = 4096;

struct Directive {
  std::string_view word;
  std::string_view rest;
};

Directive directive_of(std::string_view code) {
  code = trim(code);
  if (!code.starts_with('#')) return {};
  code = trim(code.substr(1));
  const size_t end = std::min(code.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), code.size());
  return {code.substr(0, end), trim(code.substr(end))};
}

bool is_pragma_once(std::string_view code) {
  const auto [word, rest] = directive_of(code);
  return word == "pragma" && rest == "once";
}

bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

class Expander {
 public:
  Expander(ExpandedSource& out, std::vector<fs::path> include_paths)
      : out_(out), include_paths_(std::move(include_paths)) {}

  void add_file(const fs::path& name) {
    const fs::path path = locate_kernel_file(name);
    std::error_code ignored;
    const fs::path identity = fs::weakly_canonical(path, ignored);
    if (finished_.contains(identity) || std::ranges::count(open_, identity) > 0) return;
    const KernelFile file = read_kernel_file(path);
    bytes_ += file.text.size();
    if (bytes_ > max_kernel_file_bytes) {
      throw Error("{}: With its includes it is larger than {} MiB.", out_.name, max_kernel_file_bytes >> 20);
    }
    const std::string code = without_comments(file.text);
    const bool once = name.is_relative() || std::ranges::any_of(lines(code), is_pragma_once);
    // Under an #if only the compiler knows whether the file was seen, so it gets a guard.
    const bool guarded = once && (conditions_ > 0 || guards_.contains(identity));
    if (guarded) {
      const size_t number = guards_.try_emplace(identity, guards_.size()).first->second;
      add_guard(fmt::format("#ifndef VF_INCLUDED_{0}\n#define VF_INCLUDED_{0}", number));
    }
    open_.push_back(identity);
    add_lines(file.text, code, {path, 1}, name.is_absolute() || !is_shipped(path), name);
    open_.pop_back();
    if (guarded) add_guard("#endif");
    if (once && conditions_ == 0) finished_.insert(identity);
  }

  void add_text(std::string_view text, const SourcePlace& place) {
    add_lines(text, without_comments(text), place, false, {});
  }

 private:
  /// Our own guards do not count among the open conditions.
  void add_guard(std::string_view text) {
    begin_run({"generated", 1});
    for (const std::string_view line : lines(text)) add_line(line, false);
  }

  void add_lines(std::string_view text, std::string_view code, SourcePlace place, bool edited,
                 const fs::path& name) {
    const std::vector<std::string_view> text_lines = lines(text);
    const std::vector<std::string_view> code_lines = lines(code);
    begin_run(place);
    for (size_t i = 0; i < text_lines.size(); ++i, ++place.line) {
      const auto [word, rest] = directive_of(code_lines[i]);
      if (word.starts_with("if")) ++conditions_;
      if (word == "endif") --conditions_;
      const bool moved = word == "line" && follow_line(rest, place);
      if (moved && name.empty()) edited = place.file.is_absolute() && !is_shipped(place.file);
      if (word == "include") include(rest, place, name.empty() && edited ? place.file : name);
      if (!moved && word != "include" && !is_pragma_once(code_lines[i])) {
        add_line(text_lines[i], edited);
        continue;
      }
      begin_run(place);
      add_line(comments_only(text_lines[i], code_lines[i]), false);
    }
  }

  /// What must stay of a directive's line: the ends of comments that span several lines.
  static std::string comments_only(std::string_view text, std::string_view code) {
    std::string kept(text);
    for (size_t i = 0; i < kept.size(); ++i) {
      if (code[i] != ' ') kept[i] = ' ';
    }
    return std::string(trim(kept));
  }

  void add_line(std::string_view line, bool edited) {
    (out_.text += line) += '\n';
    if (edited) (out_.edited += line) += '\n';
    ++next_line_;
  }

  void begin_run(const SourcePlace& place) {
    out_.runs.push_back({next_line_, place});
    if (place.file.is_absolute() && listed_.insert(place.file).second) out_.files.push_back(place.file);
  }

  static bool follow_line(std::string_view rest, SourcePlace& place) {
    int number = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), number);
    if (number <= 0 || number > 1'000'000'000) return false;
    place.line = number - 1;
    const size_t first = rest.find('"');
    const size_t last = rest.rfind('"');
    if (first < last) {
      place.file = rest.substr(first + 1, last - first - 1);
      if (is_plain_file(locate_kernel_file(place.file))) place.file = locate_kernel_file(place.file);
    }
    return true;
  }

  void include(std::string_view operand, const SourcePlace& place, const fs::path& includer) {
    if (std::ssize(open_) >= max_include_depth || ++includes_ > max_includes) {
      throw Error("{}:{}:1: error: includes go more than {} deep, or number more than {}",
                  place.file.string(), place.line, max_include_depth, max_includes);
    }
    const size_t end = operand.find(operand.starts_with('<') ? '>' : '"', 1);
    if (end == std::string_view::npos || (operand[0] != '<' && operand[0] != '"')) {
      add_line("#error an include takes a file name in quotation marks", false);
    } else if (const auto found = find(operand.substr(1, end - 1), includer)) {
      add_file(*found);
    } else {
      add_line(fmt::format("#error the included file \"{}\" was not found", operand.substr(1, end - 1)),
               false);
    }
  }

  /// A built-in file keeps its relative name, so that its neighbours' overrides count.
  std::optional<fs::path> find(const fs::path& name, const fs::path& includer) {
    std::vector<fs::path> candidates{includer.parent_path() / name};
    for (const fs::path& folder : include_paths_) candidates.push_back(folder / name);
    candidates.push_back(name);
    for (const fs::path& candidate : candidates) {
      const fs::path path = locate_kernel_file(candidate);
      if (!is_plain_file(path)) continue;
      const fs::path builtin = builtin_name(path);
      return builtin.empty() ? path : builtin;
    }
    for (const fs::path& candidate : candidates) out_.missing.push_back(locate_kernel_file(candidate));
    return std::nullopt;
  }

  ExpandedSource& out_;
  std::vector<fs::path> include_paths_;
  std::vector<fs::path> open_;
  std::set<fs::path> finished_;  ///< Included once and for all.
  std::set<fs::path> listed_;
  std::map<fs::path, size_t> guards_;
  size_t bytes_ = 0;  ///< Of the files read so far.
  int conditions_ = 0;
  int includes_ = 0;
  int next_line_ = 1;
};

}  // namespace

SourcePlace ExpandedSource::place(int line) const {
  const auto after = std::ranges::upper_bound(runs, line, {}, &Run::first_line);
  if (after == runs.begin()) return {"generated", line};
  const Run& run = *std::prev(after);
  return {run.from.file, run.from.line + (line - run.first_line)};
}

ExpandedSource expand_source(const ProgramRequest& request) {
  ExpandedSource source{.name = request.name};
  const bool builtin = std::ranges::all_of(request.files, &fs::path::is_relative);
  if (builtin && is_plain_file(builtin_options_file())) {
    source.edited = trim(read_kernel_file(builtin_options_file()).text);
  }
  BuildOptions options = parse_build_options(request.options + ' ' + source.edited);
  source.options = options.for_driver;
  if (source.options.find("-cl-std=") == std::string::npos) source.options += " -cl-std=CL1.2";
  if (!builtin) source.edited = request.options + '\n';
  options.defines.insert(request.defines.begin(), request.defines.end());
  std::string defines;
  for (const auto& [name, value] : options.defines) defines += fmt::format("#define {} {}\n", name, value);

  Expander expander(source, options.include_paths);
  expander.add_text(defines, {"defines", 1});
  for (const fs::path& file : request.files) expander.add_file(file);
  expander.add_text(request.generated, {"generated", 1});
  return source;
}

bool is_out_of_date(const ProgramRequest& request, const ExpandedSource& source) {
  try {
    return expand_source(request) != source;
  } catch (const Error&) {
    return !source.text.empty();  // One that could not be expanded either has no text.
  }
}

}  // namespace vf
