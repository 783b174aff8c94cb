#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/files.hpp"
#include "core/image.hpp"
#include "palette/gradient.hpp"

namespace vf {

inline constexpr int max_palette_entries = 4096;
inline constexpr int max_palette_side = 512;  ///< A larger image is reduced to this.
inline constexpr size_t max_palette_file_bytes = size_t{64} << 20;
inline constexpr size_t max_palettes_in_file = 100'000;

/// The bytes that hexadecimal digits spell, between any blanks, up to this many. Throws an Error if anything
/// else is there.
std::string hex_bytes(std::string_view text, size_t most);

/// Colours in hexadecimal. Each has `bytes` bytes, of which red is the one at `red`.
std::vector<Color> hex_colors(std::string_view text, int red = 0, int bytes = 3);

/// Six digits a colour.
std::string to_hex(std::span<const Color> colors);

/// One of flam3's own palettes, as `palette="N"` names it. Throws an Error if there is no such palette.
Gradient flam3_palette(int number);
std::vector<Gradient> flam3_palettes();

/// Our own, made for flames.
std::vector<Gradient> flame_palettes();

/// Whether its suffix is that of a file for read_gradients.
bool is_gradient_file(const fs::path& path);

/// The gradients of a .ugr, .gradient, .map or flam3 .xml file. There is at least one.
std::vector<Gradient> read_gradients(const fs::path& path);

/// A picture as a palette with two coordinates.
std::shared_ptr<const Image> read_palette_image(const fs::path& path);

/// The colours along the middle of a picture.
Gradient middle_row(const Image& image, std::string name);

/// White in the middle and full colour at the rim, with red to the right and green above.
std::shared_ptr<const Image> hue_wheel();

}  // namespace vf
