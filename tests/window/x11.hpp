#pragma once

#include "core/files.hpp"
#include "core/image.hpp"

/// What xdotool cannot do. All use the display that DISPLAY names.
namespace vf::test {

Image grab_screen(glm::ivec2 origin, glm::ivec2 size);

/// As a window manager does when the close button is pressed.
void request_close(unsigned long window);

/// As a file manager does.
void drop_file(unsigned long window, const fs::path& file);

}  // namespace vf::test
