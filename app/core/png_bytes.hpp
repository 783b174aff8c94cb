#pragma once

#include <string>
#include <string_view>

#include "core/image.hpp"

namespace vf {

/// A small picture as the bytes of a PNG file, to be kept inside another file.
std::string to_png(const Image& image);

/// Throws an Error if the bytes are no PNG, or if a side is longer than this.
Image from_png(std::string_view bytes, int longest_side);

}  // namespace vf
