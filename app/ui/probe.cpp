#include "ui/probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

namespace vf {
namespace {

std::string probe_field(std::string_view words) {
  std::string field(words);
  std::ranges::replace_if(field, [](char c) { return c == '\t' || c == '\n' || c == '\r'; }, ' ');
  return field;
}

}  // namespace

Probe::Probe() {
  if (const char* path = std::getenv("VOXFLAME_PROBE")) path_ = path;
}

void Probe::area(std::string_view name, glm::vec2 min, glm::vec2 max) {
  if (!enabled()) return;
  lines_ += fmt::format("area\t{}\t{:.0f}\t{:.0f}\t{:.0f}\t{:.0f}\n", probe_field(name), min.x, min.y, max.x,
                        max.y);
}

void Probe::fact(std::string_view name, std::string_view value) {
  if (enabled()) lines_ += fmt::format("fact\t{}\t{}\n", probe_field(name), probe_field(value));
}

void Probe::end_frame() {
  if (!enabled()) return;
  // A reader must see whole frames, but write_file would wait for the disk in each.
  const fs::path temporary = path_.string() + ".new";
  std::ofstream(temporary) << lines_;
  std::error_code ignored;
  fs::rename(temporary, path_, ignored);
  lines_.clear();
}

}  // namespace vf
