// The one file that includes CLI11, which is slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "cli/command.hpp"
#include "cli/manual.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace vf {
namespace {

/// Turns BROCCOLI RenderVolume's `-platform P -device D` into `--device P:D`.
void translate_broccoli(std::vector<std::string>& arguments) {
  const auto extract = [&](const std::string& name) -> std::optional<int64_t> {
    const auto found = std::ranges::find(arguments, name);
    if (found == arguments.end()) return {};
    if (found + 1 == arguments.end()) throw UsageError("{} needs an index.", name);
    const int64_t index = integer_argument(found[1], 0, 1000);
    arguments.erase(found, found + 2);
    return index;
  };
  const auto platform = extract("-platform");
  const auto device = extract("-device");
  if (!platform && !device) return;
  arguments.insert(arguments.begin(),
                   fmt::format("--device={}:{}", platform.value_or(0), device.value_or(0)));
}

/// Whether it is neither an option nor a file's name, and so was meant as a command.
bool is_bare_word(const std::string& argument) {
  std::error_code absent;
  return argument.find_first_of("-./") == std::string::npos && !std::filesystem::exists(argument, absent);
}

[[noreturn]] void refuse_command(const std::vector<Command>& commands, const std::string& word) {
  std::vector<std::string> names;
  for (const Command& command : commands) {
    if (!command.name.empty() && !command.hidden) names.push_back(command.name);
  }
  throw UsageError("There is no command or file \"{}\". Did you mean \"{}\"?", word, nearest(word, names));
}

/// Removes the command's name, which only common options may come before.
const Command& extract_command(const std::vector<Command>& commands, std::vector<std::string>& arguments) {
  size_t at = 0;
  while (at < arguments.size() && (arguments[at] == "--json" || arguments[at].starts_with("--device"))) {
    at += arguments[at] == "--device" ? 2 : 1;
  }
  if (at >= arguments.size()) return commands.front();
  const auto found = std::ranges::find(commands, arguments[at], &Command::name);
  if (found == commands.end()) {
    if (!is_bare_word(arguments[at])) return commands.front();
    if (arguments[at] != "help") refuse_command(commands, arguments[at]);
    arguments.erase(arguments.begin() + at);
    arguments.emplace_back("--help");
    return extract_command(commands, arguments);
  }
  arguments.erase(arguments.begin() + at);
  return *found;
}

void declare_option(CLI::App& app, const Option& option) {
  if (!option.positional() && option.value.empty()) {
    app.add_flag_callback(option.names, [&] { option.take({}); });
    return;
  }
  const CLI::callback_t take_all = [&](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) option.take(value);
    } catch (const UsageError& error) {
      throw UsageError("{}: {}", option.names.substr(option.names.rfind(',') + 1), error.what());
    }
    return true;
  };
  CLI::Option* added = app.add_option(option.names, take_all)->required(option.required);
  if (option.count == Option::repeated) added->take_all();
  if (option.count == Option::list) added->expected(1, -1)->allow_extra_args()->take_all();
}

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
  translate_broccoli(arguments);
  const std::vector<Command> commands = all_commands();
  const Command& command = extract_command(commands, arguments);
  if (command.name.empty() &&
      std::ranges::count(arguments, "-o") + std::ranges::count(arguments, "--output") > 0)
    throw UsageError("To write a picture, use `voxflame render FILE... -o OUT`.");
  CommonOptions common;
  const std::vector<Option> shared = common_options(common);
  CLI::App app;
  app.set_version_flag("--version", "");
  for (const Option& option : command.options) declare_option(app, option);
  for (const Option& option : shared) declare_option(app, option);
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", help_text(command));
    return 0;
  } catch (const CLI::CallForVersion&) {
    fmt::print("voxflame {}\n", VOXFLAME_VERSION);
    return 0;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}. See `{} --help`.", error.what(), invocation(command));
  }
  return command.run(common);
}

}  // namespace vf
