#include "cli/manual.hpp"

#include <fmt/format.h>

#include <array>
#include <memory>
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

constexpr std::string_view conventions =
    "The exit status is 0 on success, 1 for bad input or a failed build, and 2 for bad usage. Messages go to "
    "stderr and name the file and the cause. Long work shows its progress on a terminal. Indices start at 0.";

std::vector<Command> shown_commands() {
  std::vector<Command> commands = all_commands();
  std::erase_if(commands, [](const Command& command) { return command.hidden; });
  return commands;
}

/// Only to be described: what they would fill in is gone.
std::vector<Option> universal_options() {
  CommonOptions unused;
  std::vector<Option> options = common_options(unused);
  options.push_back({"-h,--help", "", "Print the command's help."});
  options.push_back({"--version", "", "Print the version."});
  return options;
}

std::string option_table(const std::vector<Option>& options) {
  std::string text = options.empty() ? "" : "\n| Option | Meaning |\n|---|---|\n";
  for (const Option& option : options) text += table_row({"`" + option_label(option) + "`", option.help});
  return text;
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c != '`') escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : std::string(1, c);
  }
  return escaped + "\n";
}

std::string roff_options(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options) text += ".TP\n.B\n" + roff(option_label(option)) + roff(option.help);
  return text;
}

}  // namespace

std::string table_row(const std::vector<std::string>& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) {
    row += ' ';
    for (const char c : cell) row += c == '|' ? "\\|" : std::string(1, c);
    row += " |";
  }
  return row + "\n";
}

std::string command_line_page() {
  std::string text = fmt::format("# Command line\n\n{}\n\n{}\n", generated_note, conventions);
  for (const Command& command : shown_commands()) {
    text += fmt::format("\n## {}\n\n```\n{}\n```\n\n{}\n{}", invocation(command), synopsis(command),
                        command.summary, option_table(command.options));
  }
  return text + "\n## Every command\n" + option_table(universal_options());
}

std::string man_page() {
  std::string text =
      ".TH VOXFLAME 1 \"\" \"Voxflame " VOXFLAME_VERSION
      "\"\n.SH NAME\nvoxflame \\- fractal flames, NIfTI volumes and live OpenCL kernels\n.SH SYNOPSIS\n";
  for (const Command& command : shown_commands()) text += roff(synopsis(command)) + ".br\n";
  text += ".SH DESCRIPTION\n" + roff(conventions);
  for (const Command& command : shown_commands()) {
    text += ".SS " + invocation(command) + "\n" + roff(command.summary) + roff_options(command.options);
  }
  return text + ".SS Every command\n" + roff_options(universal_options());
}

Command manual_command() {
  const auto page = std::make_shared<size_t>();
  return {"manual",
          "Print a page of the manual, made from the declarations.",
          {{"PAGE", "", "One of command-line, parameters and man.",
            [page](const std::string& text) {
              *page = choice_argument(text, {"command-line", "parameters", "man"});
            },
            Option::one, true}},
          [page](const CommonOptions&) {
            fmt::print("{}", std::array{command_line_page, parameters_page, man_page}.at(*page)());
            return 0;
          },
          true};
}

std::string invocation(const Command& command) {
  return command.name.empty() ? "voxflame" : "voxflame " + command.name;
}

std::string help_text(const Command& command) {
  std::string text = fmt::format("Usage: {}\n\n{}\n\n", synopsis(command), command.summary);
  for (const Option& option : command.options) text += help_row(option_label(option), option.help);
  for (const Option& option : universal_options()) text += help_row(option_label(option), option.help);
  if (!command.name.empty()) return text;
  text += "\nCommands, each with its own --help:\n";
  for (const Command& other : shown_commands()) {
    if (!other.name.empty()) text += help_row(other.name, other.summary);
  }
  return text;
}

}  // namespace vf
