#pragma once

#include <functional>
#include <glm/vec2.hpp>
#include <string>
#include <vector>

#include "compute/device.hpp"

namespace vf {

/// What every command takes.
struct CommonOptions {
  std::string device;  ///< As choose_device takes it.
  bool json = false;
};

/// An option's one declaration. The parser, --help, the man page and the docs all come from this.
struct Option {
  std::string names;  ///< "-o,--output"; a word without a dash, such as "FILE", is positional.
  std::string value;  ///< What help calls its value, as in "WxH". Empty for a flag or a positional.
  std::string help;   ///< A sentence.
  /// Called with each value, or with nothing for a flag. Throws a UsageError if the value is wrong.
  std::function<void(const std::string&)> take;
  enum Count { one, repeated, list } count = one;  ///< Repeated: `--set A --set B`. A list: `--each A B`.
  bool required = false;

  bool positional() const { return !names.starts_with('-'); }
};

struct Command {
  std::string name;     ///< Empty for the window.
  std::string summary;  ///< A sentence.
  std::vector<Option> options;
  /// Returns the exit status. An Error that it throws is shown and gives 1; a UsageError gives 2.
  std::function<int(const CommonOptions&)> run;
  bool hidden = false;  ///< Left out of the help and the docs.
};

/// Each is in the file of its name, and listed in all_commands().
Command window_command();
Command render_command();
Command animate_command();
Command manual_command();
Command info_command();
Command bench_command();
Command check_command();
Command devices_command();
Command trial_command();

/// The window's comes first.
std::vector<Command> all_commands();

std::vector<Option> common_options(CommonOptions& common);

/// Parses the arguments that follow the program's name, and runs the command that they choose.
int run_command_line(std::vector<std::string> arguments);

Device chosen_device(const CommonOptions& common);

/// These throw a UsageError that says what is expected.
double number_argument(const std::string& text, double min, double max);
int64_t integer_argument(const std::string& text, int64_t min, int64_t max);
size_t choice_argument(const std::string& text, const std::vector<std::string>& choices);
glm::ivec2 size_argument(const std::string& text);

/// Writes a line to stderr after the program's name, with control characters made harmless.
void report(std::string_view message);

/// Text from a file, without the control characters that a terminal would obey.
std::string printable(std::string_view text);

}  // namespace vf
