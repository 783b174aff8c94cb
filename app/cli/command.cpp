#include "cli/command.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/image_file.hpp"
#include "core/text.hpp"

namespace vf {

std::vector<Command> all_commands() {
  return {
      window_command(),  render_command(), animate_command(), info_command(),  check_command(),
      devices_command(), bench_command(),  manual_command(),  trial_command(),
  };
}

std::vector<Option> common_options(CommonOptions& common) {
  return {
      {"--device", "INDEX|cpu|gpu|NAME",
       "The OpenCL device. The default is VOXFLAME_DEVICE, else the fastest GPU, else the CPU. "
       "BROCCOLI's `-platform N -device N` works too.",
       [&](const std::string& text) { common.device = text; }},
      {"--json", "", "Print the result as one JSON object. It has an `error` if the exit status is not 0.",
       [&](const std::string&) { common.json = true; }},
  };
}

Device chosen_device(const CommonOptions& common) {
  const std::vector<Device> devices = list_devices();
  return choose_device(devices, common.device);
}

double number_argument(const std::string& text, double min, double max) {
  const auto number = parse_number(text);
  if (!number || *number < min || *number > max) {
    throw UsageError("\"{}\" is not a number from {} to {}.", text, min, max);
  }
  return *number;
}

int64_t integer_argument(const std::string& text, int64_t min, int64_t max) {
  const auto number = parse_number(text);
  if (!number || *number != std::floor(*number) || *number < min || *number > max) {
    throw UsageError("\"{}\" is not a whole number from {} to {}.", text, min, max);
  }
  return static_cast<int64_t>(*number);
}

size_t choice_argument(const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lowercase(text));
  if (found == choices.end()) throw UsageError("\"{}\" is not one of {}.", text, fmt::join(choices, ", "));
  return found - choices.begin();
}

glm::ivec2 size_argument(const std::string& text) {
  const size_t cross = text.find_first_of("xX");
  if (cross == std::string::npos) throw UsageError("\"{}\" is not a size such as 1920x1080.", text);
  return {integer_argument(text.substr(0, cross), 1, max_picture_side),
          integer_argument(text.substr(cross + 1), 1, max_picture_side)};
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(
      result, [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 127; }, '?');
  return result;
}

void report(std::string_view message) {
  // On a terminal it takes the place of the progress line.
  const std::string line =
      fmt::format("{}voxflame: {}\n", isatty(STDERR_FILENO) ? "\r\33[K" : "", printable(message));
  std::fputs(line.c_str(), stderr);
}

}  // namespace vf
