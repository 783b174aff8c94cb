#include "palette/stops_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>

#include "core/text.hpp"

namespace vf {

std::string color_text(Color color) {
  const glm::ivec3 bytes = glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F;
  const std::string hex = fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
  return parse_hex_color(hex) == color ? hex : to_text(color);
}

std::string stops_text(const std::vector<Stop>& stops) {
  std::string text;
  for (const Stop& stop : stops)
    text += fmt::format("{}{} {}", text.empty() ? "" : "; ", stop.position, color_text(stop.color));
  return text;
}

std::vector<Stop> parse_stops(std::string_view text, Range positions) {
  const Param position{{.name = "A colour's position", .range = positions}, 0.0};
  const Param color{{.name = "A colour"}, Color()};
  std::vector<Stop> stops;
  for (const std::string_view piece : split(trim(text), ";")) {
    const std::string_view stop = trim(piece);
    const size_t gap = std::min(stop.find_first_of(blanks), stop.size());
    stops.push_back({std::get<double>(parse_value(position, stop.substr(0, gap))),
                     std::get<Color>(parse_value(color, trim(stop.substr(gap))))});
  }
  return stops;
}

}  // namespace vf
