#include "lab/program.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/text.hpp"
#include "lab/signatures.hpp"

namespace vf {
namespace {

constexpr NumberType float4_type{.width = 4};
constexpr size_t max_lab_arguments = 4096;
constexpr int64_t max_lab_elements = int64_t{1} << 36;

struct BuiltIn {
  std::string_view name;
  Feed feed;
  int min_width;
  int max_width;
};

constexpr BuiltIn built_ins[] = {
    {"size", Feed::size, 2, 4},   {"width", Feed::width, 1, 1}, {"height", Feed::height, 1, 1},
    {"time", Feed::time, 1, 1},   {"frame", Feed::frame, 1, 1}, {"iteration", Feed::iteration, 1, 1},
    {"mouse", Feed::mouse, 2, 4}, {"seed", Feed::seed, 1, 1},   {"output_region", Feed::region, 4, 4}};

constexpr std::pair<std::string_view, MemoryKind> memory_kinds[] = {
    {"output", MemoryKind::output}, {"buffer", MemoryKind::buffer}, {"state", MemoryKind::state},
    {"image", MemoryKind::image},   {"volume", MemoryKind::volume}, {"palette", MemoryKind::palette}};

bool is_one_of(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words), word) > 0;
}

bool is_memory(const DeclaredArgument& argument) {
  return argument.is_pointer || argument.type == "image2d_t" || argument.type == "image3d_t";
}

NumberType type_of(const DeclaredArgument& argument) {
  if (const std::optional<NumberType> type = number_type(argument.type)) {
    if (argument.is_pointer || !type->is_real || type->scalar_bytes > 2) return *type;
  }
  throw Error("{} has the type \"{}\". Use one of OpenCL's scalar or vector types, such as float4.",
              argument.name, argument.type);
}

std::optional<int> count_of(std::string_view word, int most) {
  const std::optional<double> number = parse_number(word);
  if (!number || *number < 1 || *number > most || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

/// Reads the annotations in two rounds, so that an argument needs one in only one of its kernels.
class ProgramReader {
 public:
  LabProgram read(const std::vector<DeclaredKernel>& kernels, const fs::path& file) {
    for (const DeclaredKernel& kernel : kernels) {
      for (const DeclaredArgument& argument : kernel.arguments)
        attempt(argument.place, [&] { declare(argument); });
    }
    for (const DeclaredKernel& kernel : kernels) {
      LabPass& pass = program_.passes.emplace_back(LabPass{.name = kernel.name, .place = kernel.place});
      for (const DeclaredArgument& argument : kernel.arguments) {
        attempt(argument.place, [&] { pass.arguments.push_back(connect(argument)); });
      }
    }
    for (size_t i = 0; i < kernels.size(); ++i) {
      attempt(kernels[i].place, [&] { schedule(program_.passes[i], kernels[i]); });
    }
    if (program_.problems.empty() && !program_.has(MemoryKind::output)) {
      attempt({file, 1}, [] {
        throw Error("No kernel draws the picture. Give one the argument `global float4* out`, or OUTPUT.");
      });
    }
    return std::move(program_);
  }

 private:
  template <class Step>
  void attempt(const SourcePlace& place, const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      if (!failed_lines_.emplace(place.file, place.line).second) return;
      program_.problems.push_back({Severity::error, place, 1, error.what()});
    }
  }

  void declare(const DeclaredArgument& argument) {
    const Annotation annotation = parse_annotation(argument.comment);
    if (annotation.kind.empty()) return;
    const auto* memory =
        std::ranges::find(memory_kinds, annotation.kind, [](auto& pair) { return pair.first; });
    if (memory != std::end(memory_kinds)) {
      if (!is_memory(argument)) throw Error("@{} takes a global pointer or an image.", annotation.kind);
      add_memory(argument, memory->second, annotation);
    } else if (is_one_of(annotation.kind, "slider color checkbox choice")) {
      if (is_memory(argument))
        throw Error("@{} takes a number, and {} is memory.", annotation.kind, argument.name);
      add_setting(number_setting(argument.name, type_of(argument), annotation));
    } else {
      const std::vector<std::string> known{"slider", "color", "checkbox", "choice", "output",
                                           "buffer", "state", "image",    "volume", "palette"};
      throw Error("There is no annotation @{}. Did you mean @{}?", annotation.kind,
                  nearest(annotation.kind, known));
    }
  }

  void add_setting(LabSetting setting) {
    const std::string& name = setting.info.name;
    if (is_one_of(name, "time frame mouse mouse_down palette")) {
      throw Error("The name {} is built in. Rename the argument, or take its annotation away.", name);
    }
    const LabSetting* earlier = program_.setting(name);
    if (earlier && (earlier->fallback != setting.fallback || earlier->info.choices != setting.info.choices)) {
      throw Error("{} is annotated differently in an earlier kernel. One annotation serves them all.", name);
    }
    if (!earlier) program_.settings.push_back(std::move(setting));
  }

  /// The name of the memory, which for the output is not the argument's.
  std::string add_memory(const DeclaredArgument& argument, MemoryKind kind, const Annotation& annotation) {
    LabMemory memory{.kind = kind, .is_image = !argument.is_pointer};
    const bool is_storage = kind == MemoryKind::buffer || kind == MemoryKind::state;
    if (is_storage) {
      if (memory.is_image) throw Error("@{} takes a global pointer.", annotation.kind);
      memory.element = type_of(argument);
      if (!annotation.words.empty()) memory.extent = extent_of(annotation.words);
    } else {
      const bool bytes = kind == MemoryKind::output && argument.type == "uchar4";
      memory.element = bytes ? type_of(argument) : kind == MemoryKind::volume ? NumberType() : float4_type;
      if (!annotation.words.empty())
        throw Error("@{} takes no size. A default file follows an equals sign.", annotation.kind);
    }
    if (kind == MemoryKind::image || kind == MemoryKind::volume) add_input_setting(argument.name, annotation);
    const std::string name = kind == MemoryKind::output ? lab_picture : argument.name;
    if (kind != MemoryKind::output && name == lab_picture)
      throw Error("The name picture is kept for the output.");
    names_[argument.name] = name;
    if (program_.memory.try_emplace(name, memory).first->second != memory) {
      throw Error("{} has another kind, type or size in an earlier kernel.", argument.name);
    }
    return name;
  }

  void add_input_setting(const std::string& name, const Annotation& annotation) {
    std::string path = annotation.fallback.value_or("");
    std::erase(path, '"');
    const std::string help = annotation.help.empty() ? "The file that the kernel reads." : annotation.help;
    add_setting({{.name = name, .help = help, .is_path = true}, path});
  }

  Extent extent_of(const std::vector<std::string>& words) const {
    if (words.size() == 1 && words[0] == lab_picture) return {};
    if (words.size() == 1 && names_.contains(words[0])) return {.like = names_.at(words[0])};
    Extent extent{.fixed = {1, 1, 1}, .like = ""};
    for (size_t i = 0; i < std::max<size_t>(words.size(), 1); ++i) {
      const std::optional<int> count = i < words.size() && i < 3 ? count_of(words[i], 1 << 30) : std::nullopt;
      if (!count)
        throw Error("A size is up to three whole numbers, or the name of an earlier buffer or input.");
      extent.fixed[static_cast<int>(i)] = *count;
    }
    if (1.0 * extent.fixed.x * extent.fixed.y * extent.fixed.z > max_lab_elements)
      throw Error("A size may come to {} elements at most.", max_lab_elements);
    return extent;
  }

  /// The memory whose name, with the suffix, is the argument's.
  const std::string* stem_of(std::string_view name, std::string_view suffix) const {
    if (!name.ends_with(suffix)) return nullptr;
    const auto found = names_.find(std::string(name.substr(0, name.size() - suffix.size())));
    return found == names_.end() ? nullptr : &found->second;
  }

  LabArgument connect(const DeclaredArgument& argument) {
    if (is_memory(argument)) return connect_memory(argument);
    const NumberType type = type_of(argument);
    if (!program_.setting(argument.name)) {
      for (const BuiltIn& known : built_ins) {
        if (known.name == argument.name && type.width >= known.min_width && type.width <= known.max_width) {
          return {.feed = known.feed, .type = type};
        }
      }
      if (argument.name == "picture_size") return {Feed::memory_size, lab_picture, type};
      if (const auto* memory = stem_of(argument.name, "_size")) return {Feed::memory_size, *memory, type};
      if (const auto* memory = stem_of(argument.name, "_placement"))
        return {Feed::volume_placement, *memory, type};
      add_setting(number_setting(argument.name, type, parse_annotation(argument.comment)));
    }
    return {Feed::setting, argument.name, type};
  }

  LabArgument connect_memory(const DeclaredArgument& argument) {
    if (argument.is_local) throw Error("Declare local memory as an array inside the kernel.");
    LabArgument result{.feed = Feed::memory,
                       .writes = argument.is_pointer ? !argument.read_only : argument.write_only};
    if (names_.contains(argument.name)) {
      result.source = names_.at(argument.name);
    } else if (const std::string* memory = stem_of(argument.name, "_before")) {
      result = {.feed = Feed::memory_before, .source = *memory};
    } else if (is_one_of(argument.name, "output_pixels picture output out") || argument.write_only) {
      result.source = add_memory(argument, MemoryKind::output, {});
    } else if (argument.name == "palette") {
      result.source = add_memory(argument, MemoryKind::palette, {});
    } else {
      throw Error("Say what {} is, with the comment @output, @buffer, @state, @image or @volume.",
                  argument.name);
    }
    check_use(argument, result);
    return result;
  }

  void check_use(const DeclaredArgument& argument, const LabArgument& use) const {
    const auto found = program_.memory.find(use.source);
    if (found == program_.memory.end()) throw Error("{} is not declared as it should be.", argument.name);
    const LabMemory& memory = found->second;
    const std::string_view image = memory.kind == MemoryKind::volume ? "image3d_t" : "image2d_t";
    const bool fits = memory.is_image ? argument.type == image && use.feed == Feed::memory
                                      : argument.is_pointer && type_of(argument) == memory.element;
    if (!fits) {
      throw Error("{} cannot have the type {}: its elements are {} x {} bytes{}.", argument.name,
                  argument.type, memory.element.width, memory.element.scalar_bytes,
                  memory.is_image ? ", in an image" : "");
    }
    if (use.writes && memory.is_input()) throw Error("{} is an input: make it const.", argument.name);
  }

  void schedule(LabPass& pass, const DeclaredKernel& kernel) const {
    const auto writes = [](const LabArgument& argument) { return argument.writes; };
    const auto draws = [](const LabArgument& argument) {
      return argument.writes && argument.source == lab_picture;
    };
    const auto written = std::ranges::find_if(pass.arguments, writes);
    if (written != pass.arguments.end() && std::ranges::none_of(pass.arguments, draws))
      pass.range.like = written->source;
    for (const std::string& comment : kernel.comments) {
      for (const Annotation& annotation : parse_annotations(comment)) {
        if (annotation.kind == "once") {
          pass.once = true;
        } else if (annotation.kind == "over") {
          pass.range = extent_of(annotation.words);
        } else if (annotation.kind == "repeat" && annotation.words.size() == 1) {
          read_repeats(pass, annotation.words[0]);
        } else if (annotation.kind.starts_with("repeat")) {
          throw Error("Write @repeat and one word: a count, or the name of an int argument.");
        }
      }
    }
  }

  void read_repeats(LabPass& pass, const std::string& word) const {
    const LabSetting* setting = program_.setting(word);
    if (setting && std::holds_alternative<int>(setting->fallback)) {
      pass.repeats_setting = word;
    } else if (const std::optional<int> count = count_of(word, max_lab_repeats)) {
      pass.repeats = *count;
    } else {
      throw Error("@repeat takes a count up to {}, or the name of an int argument.", max_lab_repeats);
    }
  }

  LabProgram program_;
  std::map<std::string, std::string> names_;  ///< From arguments to their memory.
  std::set<std::pair<fs::path, int>> failed_lines_;
};

}  // namespace

bool LabPass::uses(Feed feed) const { return std::ranges::count(arguments, feed, &LabArgument::feed) > 0; }

const LabSetting* LabProgram::setting(std::string_view name) const {
  const auto found =
      std::ranges::find(settings, name, [](const LabSetting& s) -> auto& { return s.info.name; });
  return found == settings.end() ? nullptr : &*found;
}

bool LabProgram::uses(Feed feed) const {
  return std::ranges::any_of(passes, [&](const LabPass& pass) { return pass.uses(feed); });
}

bool LabProgram::has(MemoryKind kind) const {
  return std::ranges::any_of(memory, [&](const auto& named) { return named.second.kind == kind; });
}

LabProgram read_lab_program(const ExpandedSource& source, const std::set<std::string>* built) {
  const fs::path file = source.files.empty() ? fs::path(source.name) : source.files.front();
  size_t arguments = 0;
  std::vector<DeclaredKernel> kernels;
  std::set<std::string> seen;
  for (DeclaredKernel& kernel : declared_kernels(source)) {
    arguments += std::max<size_t>(kernel.arguments.size(), 1);
    if (arguments > max_lab_arguments)
      throw FileError(file, "Its kernels have more arguments than the limit of {}.", max_lab_arguments);
    if ((!built || built->contains(kernel.name)) && seen.insert(kernel.name).second)
      kernels.push_back(std::move(kernel));
  }
  return ProgramReader().read(kernels, file);
}

}  // namespace vf
