#include "cli/scene_options.hpp"
#include "core/image_file.hpp"
#include "scene/scene_renderer.hpp"

namespace vf {

Command render_command() {
  struct Arguments {
    SceneOptions scene;
    fs::path output;
    View view;
  };
  const auto a = std::make_shared<Arguments>();
  using Text = const std::string&;
  return {"render",
          "Draw a picture, with no display.",
          {files_option(a->scene, true),
           flame_option(a->scene),
           set_option(a->scene),
           {"-o,--output", "OUT", "The picture.", [a](Text t) { a->output = t; }, Option::one, true},
           {"--size", "WxH", "The size.", [a](Text t) { a->view.size = size_argument(t); }},
           {"--quality", "N", "Samples a pixel.",
            [a](Text t) { a->view.quality = number_argument(t, 0.001, 1e9); }},
           {"--seed", "N", "The seed.", [a](Text t) { a->view.seed = integer_argument(t, 0, 1LL << 53); }},
           {"--transparent", "", "Leave the background clear.", [a](Text) { a->view.transparent = true; }}},
          [a](const CommonOptions& common) {
            Project project = open_project(a->scene.files);
            project.view = a->view;
            adjust_project(a->scene, project);
            Context context(chosen_device(common));
            const auto renderer = make_scene_renderer(context);
            const View view = export_view(project);
            renderer->set(project.scene, view);
            while (!renderer->status().finished) renderer->step(0.2);
            const Target target = make_target(context, view.size);
            renderer->resolve(target);
            write_image(a->output, read_target(context, target));
            for (const std::string& notice : renderer->status().notices) report(notice);
            return 0;
          }};
}

}  // namespace vf
