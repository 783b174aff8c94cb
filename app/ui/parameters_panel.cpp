#include "ui/param_widgets.hpp"
#include "ui/shell_editors.hpp"
#include "ui/widgets.hpp"

namespace vf {

Panel parameters_panel(Workspace& workspace, std::string& query) {
  return {"Parameters", "Everything that makes the picture.", [&workspace, &query] {
            ParamList list = scene_parameters(workspace.scene);
            if (list.empty()) return wrapped_text("This scene has no parameters.", colors::muted);
            search_field("Search parameters", query);
            std::erase_if(list, [&](const Param& param) { return !matches_search(param.info.name, query); });
            if (list.empty()) text("Nothing matches.", colors::muted);
            ImGui::PushID(query.c_str());  // What a search finds is unfolded.
            param_list(list);
            ImGui::PopID();
          }};
}

}  // namespace vf
