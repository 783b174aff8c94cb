#include "window/harness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <glm/common.hpp>
#include <sstream>

#include "core/error.hpp"
#include "core/folders.hpp"
#include "core/image_file.hpp"
#include "core/text.hpp"
#include "window/x11.hpp"

namespace vf::test {

App::App(const TempFolder& home, std::vector<std::string> arguments, std::vector<std::string> settings) {
  use_test_display();
  if (std::ranges::find(arguments, "--size") == arguments.end())
    arguments.insert(arguments.end(), {"--size", "900x600"});
  arguments.insert(arguments.begin(), executable_path().parent_path() / "voxflame");
  fs::create_directories(home / "Pictures");
  settings.insert(
      settings.begin(),
      {"VOXFLAME_PROBE=" + (scratch_ / "probe").string(), "HOME=" + home.path().string(),
       "XDG_CONFIG_HOME=" + (home / "config").string(), "XDG_STATE_HOME=" + (home / "state").string()});
  xdotool({"mousemove", "300", "2"});  // With no window manager, keys go to the window under the mouse.
  process_.emplace(arguments, scratch_ / "log", settings);
  await("quiet", "true");
}

void App::read_probe() {
  areas_.clear();
  facts_.clear();
  std::ostringstream text;
  text << std::ifstream(scratch_ / "probe").rdbuf();
  const std::string frame = text.str();
  for (const std::string_view line : lines(frame)) {
    const std::vector<std::string_view> fields = split(line, "\t");
    if (fields.size() == 6 && fields[0] == "area") {
      const glm::ivec2 min(*parse_number(fields[2]), *parse_number(fields[3]));
      const glm::ivec2 max(*parse_number(fields[4]), *parse_number(fields[5]));
      areas_[std::string(fields[1])] = {min, max - min};  // What is drawn later lies on top.
    } else if (fields.size() == 3 && fields[0] == "fact") {
      std::string& value = facts_[std::string(fields[1])];
      value.append(value.empty() ? "" : "\n").append(fields[2]);
    }
  }
}

void App::wait(const std::string& what, const std::function<bool()>& done) {
  try {
    wait_until(what, [&] {
      const bool running = process_->running();
      read_probe();
      if (done()) return true;
      if (!running) throw Error("The program ended with {} before {}.", process_->wait(), what);
      return false;
    });
  } catch (const Error& error) {
    throw Error("{}\nDialog: {}\nErrors: {} {}\nOutput: {}", error.what(), facts_["dialog"], facts_["error"],
                facts_["render error"], output());
  }
}

std::string App::xdotool(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  const int status = Child(arguments, scratch_ / "xdotool").wait();
  std::string printed = read_file(scratch_ / "xdotool");
  if (status != 0) throw Error("{} failed: {}", fmt::join(arguments, " "), printed);
  return printed;
}

void App::send(std::vector<std::string> arguments, int events) {
  const int awaited = std::stoi(fact("events")) + events;
  const std::string what = fmt::format("the window to take \"{}\"", fmt::join(arguments, " "));
  xdotool(std::move(arguments));
  wait(what, [&] {
    return !process_->running() || (std::stoi(facts_["events"]) >= awaited && facts_["quiet"] == "true");
  });
}

void App::move_to(glm::ivec2 point) {
  mouse_ = point;
  xdotool({"mousemove", std::to_string(point.x), std::to_string(point.y)});
  const std::string place = fmt::format("{},{}", point.x, point.y);
  wait("the mouse to reach " + place, [&] { return facts_["mouse"] == place && facts_["quiet"] == "true"; });
}

unsigned long App::window_id() {
  if (window_id_ == 0) {
    window_id_ = std::stoul(xdotool(
        {"search", "--onlyvisible", "--all", "--pid", std::to_string(process_->id()), "--name", "Voxflame"}));
  }
  return window_id_;
}

bool App::has(const std::string& control) {
  read_probe();
  return areas_.contains(control) || areas_.contains("above:" + control) ||
         areas_.contains("below:" + control);
}

Rect App::area(const std::string& control) {
  wait("the control \"" + control + "\"", [&] { return has(control); });
  for (int turns = 0; !areas_.contains(control); ++turns) {
    const bool above = areas_.contains("above:" + control);
    if (turns == 100) throw Error("Scrolling does not bring \"{}\" into sight.", control);
    const Rect panel = areas_.at((above ? "above:" : "below:") + control);
    move_to(panel.origin + glm::ivec2(2, panel.size.y / 2));
    send({"click", above ? "4" : "5"}, 1);
  }
  return areas_.at(control);
}

std::string App::fact(const std::string& name) {
  read_probe();
  return facts_[name];
}

std::string App::await(const std::string& name, const std::string& part) {
  wait(fmt::format("\"{}\" to hold \"{}\"", name, part), [&] {
    return facts_.contains(name) && !facts_[name].empty() && facts_[name].find(part) != std::string::npos;
  });
  return facts_[name];
}

void App::settle() { await("settled", "true"); }

Image App::picture() {
  settle();
  return picture_now();
}

Image App::picture_now() {
  const Rect shown = area("picture");
  // A control's tooltip may reach over the picture.
  const bool on_picture = glm::clamp(mouse_, shown.origin, shown.origin + shown.size) == mouse_;
  if (!on_picture && facts_["mouse held"] != "true") move_to({1, 1});
  return grab_screen(shown.origin, shown.size);
}

void App::save_window(const fs::path& path) { write_image(path, grab_screen({0, 0}, area("window").size)); }

void App::hover(const std::string& control, glm::dvec2 place) {
  // A card or dialog finds its place only in its second frame, so follow the control until it rests.
  for (Rect aimed, found = area(control); found != aimed; found = area(control)) {
    aimed = found;
    move_to(found.origin + glm::ivec2(glm::dvec2(found.size) * place));
  }
}

void App::click(const std::string& control, int button, glm::dvec2 place) {
  hover(control, place);
  send({"click", std::to_string(button)}, button > 3 ? 1 : 2);
}

void App::restart_by(const std::string& control) {
  hover(control);
  xdotool({"click", "1"});
  window_id_ = 0;
}

void App::hold(const std::string& control, int button, glm::dvec2 place) {
  hover(control, place);
  send({"mousedown", std::to_string(button)}, 1);
}

void App::drag(const std::string& control, glm::ivec2 pixels, int button, glm::dvec2 place) {
  hold(control, button, place);
  move_by(pixels / 2);
  move_by(pixels - pixels / 2);
  release(button);
}

void App::enter(const std::string& control, const std::string& text) {
  click(control);
  press("ctrl+a");
  type(text);
  press("Return");
}

void App::choose(const std::string& menu, const std::string& action) {
  const size_t slash = menu.find('/');
  click(menu.substr(0, slash) + " menu");
  if (slash != std::string::npos) click(menu);
  click(action);
}

void App::press(const std::string& keys) {
  send({"key", "--delay", "0", keys}, 2 * static_cast<int>(split(keys, "+").size()));
}

void App::type(const std::string& text) {
  send({"type", "--delay", "4", "--", text}, 3 * static_cast<int>(text.size()));
}

void App::drop(const fs::path& file) {
  const int frames = std::stoi(fact("frames"));
  drop_file(window_id(), file);
  wait("the drop", [&] { return std::stoi(facts_["frames"]) > frames && facts_["quiet"] == "true"; });
}

void App::resize(glm::ivec2 size) {
  xdotool({"windowsize", std::to_string(window_id()), std::to_string(size.x), std::to_string(size.y)});
  wait("the resize", [&] { return areas_["window"].size == size && facts_["quiet"] == "true"; });
}

void App::request_close() { test::request_close(window_id()); }

std::string quick_flame(const std::string& name, const std::string& extra_attributes) {
  return fmt::format(
      R"(<flame name="{}" size="200 200" center="0.5 0.5" scale="160" quality="2" brightness="4" gamma="2"
    estimator_radius="0" supersample="1" palette="15">
  <xform weight="1" color="0" linear="1" coefs="0.5 0 0 0.5 0 0" {}/>
  <xform weight="1" color="0.5" linear="1" coefs="0.5 0 0 0.5 0.5 0"/>
  <xform weight="1" color="1" linear="1" coefs="0.5 0 0 0.5 0 0.5"/>
</flame>
)",
      name, extra_attributes);
}

}  // namespace vf::test
