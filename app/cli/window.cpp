#include "ui/window.hpp"

#include "cli/json_output.hpp"
#include "cli/scene_options.hpp"
#include "scene/export_request.hpp"

namespace vf {

Command window_command() {
  struct Arguments {
    SceneOptions scene;
    WindowOptions window;
  };
  const auto a = std::make_shared<Arguments>();
  return {"",
          "Show fractal flames, NIfTI volumes and your own OpenCL kernels in a window.",
          {
              files_option(a->scene, false),
              flame_option(a->scene),
              set_option(a->scene),
              {"--size", "WxH", "The window's size.",
               [a](const std::string& text) { a->window.size = size_argument(text); }},
              {"--sharing", "texture|buffer|copy",
               "How pictures reach OpenGL. The default is the first that works.",
               [a](const std::string& text) {
                 a->window.sharing = static_cast<SharingPath>(choice_argument(text, sharing_path_names()));
               }},
              {"--screenshot", "OUT.png", "Save the whole window once the picture has settled, and exit.",
               [a](const std::string& text) { a->window.screenshot = text; }},
          },
          [a](const CommonOptions& common) {
            if (a->window.screenshot) {
              image_format(*a->window.screenshot);
              check_output(*a->window.screenshot, a->scene.files);
            }
            a->window.files = a->scene.files;
            a->window.device = common.device;
            a->window.adjust = [&given = *a](Project& project) {
              adjust_project(given.scene, project);
              if (given.window.screenshot)
                check_output(*given.window.screenshot, linked_files(project.scene));
            };
            run_window(a->window);
            if (common.json && a->window.screenshot) print_json({{"output", a->window.screenshot->string()}});
            return 0;
          }};
}

}  // namespace vf
