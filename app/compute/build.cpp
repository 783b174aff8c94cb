#include "compute/build.hpp"

#include <algorithm>

#include "compute/errors.hpp"
#include "core/folders.hpp"
#include "core/progress.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

ProgramRequest with_device_defines(ProgramRequest request, const Context& context) {
  request.defines["DEVICE_CPU"] = context.device().is_cpu ? "1" : "0";
  request.defines["NVIDIA_CAPABILITY"] = std::to_string(context.device().nvidia_capability);
  request.defines["IMAGE_TARGETS"] = context.image_targets ? "1" : "0";
  return request;
}

BuiltProgram compile_source(const Context& context, const ExpandedSource& source) {
  const cl::Program program(context.handle(), source.text);
  const cl_int status = clBuildProgram(program(), 0, nullptr, source.options.c_str(), nullptr, nullptr);
  const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(context.device().handle);
  if (status == CL_SUCCESS) return {program, log};
  std::vector<Diagnostic> diagnostics = parse_build_log(log, source);
  if (status == CL_INVALID_BUILD_OPTIONS) {
    diagnostics.push_back(
        {.severity = Severity::error, .message = "the driver refuses the options" + source.options});
  } else if (std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0) {
    diagnostics.push_back(
        {.severity = Severity::error, .message = "the build failed with " + status_name(status)});
  }
  throw BuildError(source.name, std::move(diagnostics));
}

std::optional<BuiltProgram> load_binary(const Context& context, const ExpandedSource& source,
                                        const std::optional<StoredProgram>& stored) {
  if (!stored) return std::nullopt;
  try {
    const cl::Program program(context.handle(), {context.device().handle},
                              cl::Program::Binaries{{stored->binary.begin(), stored->binary.end()}});
    program.build(source.options.c_str());
    return BuiltProgram{program, stored->log};
  } catch (const cl::Error&) {
    return std::nullopt;  // The driver no longer takes it, so it is built again and replaced.
  }
}

BuiltProgram find_or_compile(Context& context, const ExpandedSource& source, bool& cached) {
  const std::string key = program_key(source, context.device());
  cached = true;
  if (std::optional<BuiltProgram> found = context.programs.find(key)) return *found;
  // A binary has lost its arguments' names.
  const bool use_disk = !context.device().binaries_are_costly &&
                        source.options.find("-cl-kernel-arg-info") == std::string::npos;
  const DiskCache disk{cache_folder() / "programs"};
  std::optional<BuiltProgram> built = use_disk ? load_binary(context, source, disk.load(key)) : std::nullopt;
  if (!built) {
    cached = false;
    built = compile_source(context, source);
    if (use_disk) {
      const std::vector<unsigned char> binary = built->program.getInfo<CL_PROGRAM_BINARIES>().at(0);
      disk.store(key, {{binary.begin(), binary.end()}, built->log});
    }
  }
  context.programs.add(key, *built);
  return *built;
}

}  // namespace

std::string last_good_notice(const BuildError& error) {
  const auto first = std::ranges::find(error.log, Severity::error, &Diagnostic::severity);
  Diagnostic brief = first == error.log.end() ? Diagnostic() : *first;
  brief.place.file = brief.place.file.filename();
  return to_text(brief) + "\nThe last program that worked draws this picture.";
}

std::vector<std::string> kernel_names(const cl::Program& program) {
  if (program.getInfo<CL_PROGRAM_NUM_KERNELS>() == 0) return {};
  const std::string list = program.getInfo<CL_PROGRAM_KERNEL_NAMES>();
  const std::vector<std::string_view> names = split(list, ";");
  return {names.begin(), names.end()};
}

Build build_program(Context& context, const ProgramRequest& request) {
  const Stopwatch watch;
  BuildRecord record{.request = with_device_defines(request, context),
                     .source = std::make_shared<ExpandedSource>(ExpandedSource{.name = request.name})};
  const auto report = [&](BuildState state, const std::vector<Diagnostic>& log = {}) {
    record.state = state;
    record.log.insert(record.log.begin(), log.begin(), log.end());
    record.seconds = watch.seconds();
    if (context.journal) context.journal->record(record);
  };
  try {
    record.source = std::make_shared<ExpandedSource>(expand_source(record.request));
    report(BuildState::building);
    if (context.gate) record.log = context.gate(record.request, *record.source);
    const BuiltProgram built = find_or_compile(context, *record.source, record.cached);
    report(BuildState::built, parse_build_log(built.log, *record.source));
    return {built.program, record.source, record.log};
  } catch (const BuildError& error) {
    report(BuildState::failed, error.log);
    throw;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error& error) {
    report(BuildState::failed, {{.severity = Severity::error, .message = error.what()}});
    throw BuildError(request.name, record.log);
  }
}

}  // namespace vf
