#include "lab/pipeline.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "compute/tokens.hpp"
#include "core/file_stamp.hpp"

namespace vf {
namespace {

bool asks_for_launch_shape(const ExpandedSource& source) {
  return std::ranges::any_of(tokenize(source.text), [](const Token& token) {
    const std::string_view word = token.text;
    return word == "get_global_size" || word == "get_num_groups" || word == "get_group_id";
  });
}

bool writes_memory(const LabPass& pass, const std::string& name) {
  return std::ranges::any_of(pass.arguments,
                             [&](const LabArgument& a) { return a.writes && a.source == name; });
}

/// Whether the pass touches the picture, if at all, only through OUTPUT, and then writes nothing else.
bool suits_tiles(const LabPass& pass) {
  const bool has_output = pass.uses(Feed::region);
  return std::ranges::all_of(pass.arguments, [&](const LabArgument& argument) {
    if (argument.source != lab_picture) return !(has_output && argument.writes);
    return argument.feed == Feed::memory_size ||
           (has_output && argument.feed == Feed::memory && pass.range == Extent());
  });
}

LaunchRules launch_rules(const Device& device, const cl::Kernel& kernel, const LabPass& pass, bool whole) {
  const auto group = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device.handle);
  const bool indexes_nothing = std::ranges::all_of(pass.arguments, [](const LabArgument& argument) {
    return argument.feed != Feed::memory_before &&
           (argument.feed != Feed::memory || argument.source == lab_picture || argument.source == "palette");
  });
  return {.required_group = {group[0], group[1], group[2]},
          .whole = whole,
          .may_overshoot = pass.uses(Feed::region) && indexes_nothing,
          .max_group = kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle)};
}

}  // namespace

void LabPipeline::load(const ProgramRequest& request) {
  const Build build = build_program(context_, request);
  const std::vector<std::string> names = kernel_names(build.program);
  const std::set<std::string> built(names.begin(), names.end());
  LabProgram program = read_lab_program(*build.source, &built);
  const bool whole = asks_for_launch_shape(*build.source);
  std::vector<cl::Kernel> kernels;
  std::vector<LaunchRules> rules;
  for (const LabPass& pass : program.passes) {
    const cl::Kernel& kernel = kernels.emplace_back(build.program, pass.name.c_str());
    rules.push_back(launch_rules(context_.device(), kernel, pass, whole));
    if (program.problems.empty() && kernel.getInfo<CL_KERNEL_NUM_ARGS>() != pass.arguments.size()) {
      program.problems.push_back({Severity::error, pass.place, 1,
                                  "Write the kernel's arguments out, with no macro or intricate #if."});
    }
  }
  if (!program.problems.empty()) throw BuildError(request.name, program.problems);
  draws_tiles_ = !whole && std::ranges::all_of(program.passes, suits_tiles) &&
                 std::ranges::all_of(rules, [](const LaunchRules& r) { return r.required_group.x == 0; });
  std::erase_if(memory_, [&](const auto& held) {
    return !program.memory.contains(held.first) || program.memory.at(held.first) != held.second.declared;
  });
  name_ = request.name;
  program_ = std::move(program);
  kernels_ = std::move(kernels);
  rules_ = std::move(rules);
}

bool LabPipeline::fit(const LabScene& scene, const View& view) {
  region_ = draws_tiles_ ? view.region() : Rect{{0, 0}, view.size};
  bool renewed = false;
  // Inputs come first, since buffers may take their sizes.
  for (const bool inputs : {true, false}) {
    for (const auto& [name, memory] : program_.memory) {
      if (memory.is_input() == inputs) renewed |= fit_memory(name, scene, view);
    }
  }
  palette_ = scene.palette;
  return renewed;
}

bool LabPipeline::fit_memory(const std::string& name, const LabScene& scene, const View& view) {
  const LabMemory& memory = program_.memory.at(name);
  const auto found = memory_.find(name);
  const DeviceMemory* held = found == memory_.end() ? nullptr : &found->second;
  if (memory.kind == MemoryKind::palette) {
    if (!held || palette_ != scene.palette)
      memory_.insert_or_assign(name, DeviceMemory(context_, memory, scene.palette));
    return false;
  }
  if (memory.is_input()) {
    const fs::path file = input_path(scene, *program_.setting(name));
    if (!held || held->file != file || held->stamp != file_stamp(file))
      memory_.insert_or_assign(name, DeviceMemory(context_, memory, file, load_voxels_));
    return false;
  }
  const glm::ivec3 size = name == lab_picture ? glm::ivec3(region_.size, 1) : size_of(memory.extent, view);
  if (held && held->size == size) return false;
  memory_.erase(name);
  memory_.try_emplace(name, context_, name, memory, size);
  return memory.kind == MemoryKind::state;
}

glm::ivec3 LabPipeline::size_of(const Extent& extent, const View& view) const {
  if (extent.like.empty()) return extent.fixed;
  if (extent.like == lab_picture) return {view.size, 1};
  const LabMemory& other = program_.memory.at(extent.like);
  return other.is_input() ? memory_.at(extent.like).size : size_of(other.extent, view);
}

void LabPipeline::clear_state() const {
  for (const auto& [name, memory] : memory_) {
    if (memory.declared.kind == MemoryKind::state) memory.clear(context_);
  }
}

void LabPipeline::clear_buffers_of(size_t pass) const {
  for (const auto& named : memory_) {
    const auto first = std::ranges::find_if(program_.passes,
                                            [&](const LabPass& p) { return writes_memory(p, named.first); });
    if (named.second.declared.kind == MemoryKind::buffer && first == program_.passes.begin() + pass) {
      named.second.clear(context_);
    }
  }
}

bool LabPipeline::writes_state(size_t pass) const {
  return std::ranges::any_of(program_.passes[pass].arguments, [&](const LabArgument& argument) {
    return argument.writes && program_.memory.at(argument.source).kind == MemoryKind::state;
  });
}

std::vector<double> LabPipeline::numbers_for(const LabArgument& argument, const LabScene& scene,
                                             const View& view, glm::ivec3 range, int iteration) const {
  const auto listed = [](glm::dvec4 v) { return std::vector{v.x, v.y, v.z, v.w}; };
  switch (argument.feed) {
    case Feed::setting: {
      const LabSetting& setting = *program_.setting(argument.source);
      return setting_numbers(setting, setting_value(scene, setting));
    }
    case Feed::volume_placement: {
      const double* columns = glm::value_ptr(memory_.at(argument.source).placement);
      return {columns, columns + 16};
    }
    case Feed::memory_size:
      return listed({size_of({.like = argument.source}, view), 0});
    case Feed::size:
    case Feed::width:
      return listed({range, 0});
    case Feed::height:
      return {static_cast<double>(range.y)};
    case Feed::time:
      return {scene.time};
    case Feed::frame:
      return {static_cast<double>(scene.frame)};
    case Feed::iteration:
      return {static_cast<double>(iteration)};
    case Feed::mouse:
      return listed({scene.mouse * glm::dvec2(view.size), scene.mouse_down, 0});
    case Feed::seed:
      return {static_cast<double>(static_cast<uint32_t>(view.seed))};
    default:
      return listed({region_.origin, region_.size});
  }
}

std::vector<Launch> LabPipeline::prepare(size_t pass, const LabScene& scene, const View& view,
                                         int iteration) {
  const LabPass& declared = program_.passes[pass];
  const glm::ivec3 range = size_of(declared.range, view);
  cl::Kernel& kernel = kernels_[pass];
  for (cl_uint index = 0; index < declared.arguments.size(); ++index) {
    const LabArgument& argument = declared.arguments[index];
    if (argument.feed == Feed::memory) {
      kernel.setArg(index, memory_.at(argument.source).handle());
    } else if (argument.feed == Feed::memory_before) {
      kernel.setArg(index, memory_.at(argument.source).snapshot(context_));
    } else {
      const std::string bytes =
          pack_numbers(argument.type, numbers_for(argument, scene, view, range, iteration));
      kernel.setArg(index, bytes.size(), bytes.data());
    }
  }
  if (draws_tiles_ && declared.uses(Feed::region)) {
    return plan_launches(context_.device(), rules_[pass], region_.origin, {region_.size, 1});
  }
  return plan_launches(context_.device(), rules_[pass], {0, 0}, range);
}

void LabPipeline::check_margins(size_t pass, size_t depth) const {
  const LabPass& declared = program_.passes[pass];
  for (const auto& [name, memory] : memory_) {
    if (!writes_memory(declared, name) || memory.margins_are_intact(context_, depth)) continue;
    const std::string message =
        fmt::format("The kernel {} wrote outside {}, which has {} x {} elements.", declared.name, name,
                    memory.size.x, memory.size.y * memory.size.z);
    throw BuildError(name_, {{Severity::error, declared.place, 1, message}});
  }
}

}  // namespace vf
