#include "cli/manual.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"

namespace vf {
namespace {

/// "-o, --output OUT" or "FILE...".
std::string option_label(const Option& option) {
  std::string label = fmt::format("{}", fmt::join(split(option.names, ","), ", "));
  if (!option.value.empty()) label += " " + option.value;
  return option.count == Option::list ? label + "..." : label;
}

std::string synopsis(const Command& command) {
  std::string text = invocation(command);
  for (const Option& option : command.options) {
    if (option.positional()) {
      text += option.required ? " " + option_label(option) : " [" + option_label(option) + "]";
    } else if (option.required) {
      text += fmt::format(" {} {}", split(option.names, ",").front(), option.value);
    }
  }
  return text + " [OPTION...]";
}

/// A label with its description beside it, wrapped for a terminal.
std::string help_row(const std::string& label, std::string_view description) {
  constexpr size_t column = 26;
  constexpr size_t width = 100;
  std::string done;
  std::string line = "  " + label;
  if (line.size() >= column) done = std::exchange(line, "") + "\n";
  line.resize(column, ' ');
  for (const std::string_view word : split(description)) {
    if (line.size() + word.size() >= width) done += std::exchange(line, std::string(column, ' ')) + "\n";
    line += fmt::format(" {}", word);
  }
  return done + line + "\n";
}

}  // namespace

std::string invocation(const Command& command) {
  return command.name.empty() ? "voxflame" : "voxflame " + command.name;
}

std::string help_text(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}\n\n", synopsis(command), command.summary);
  CommonOptions unused;
  for (const Option& option : command.options) text += help_row(option_label(option), option.help);
  for (const Option& option : common_options(unused)) text += help_row(option_label(option), option.help);
  text += help_row("-h, --help", "Print this help.") + help_row("--version", "Print the version.");
  if (!command.name.empty()) return text;
  text += "\nCommands, each with its own --help:\n";
  for (const Command& other : all_commands()) {
    if (!other.name.empty() && !other.hidden) text += help_row(other.name, other.summary);
  }
  return text;
}

}  // namespace vf
