#include "ui/figures.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vf {
namespace {

std::string scaled_text(double number, double step, std::initializer_list<const char*> suffixes) {
  const auto* suffix = suffixes.begin();
  for (; number >= 999.5 && suffix + 1 != suffixes.end(); ++suffix) number /= step;
  return fmt::format("{:.3g}{}", number, *suffix);
}

}  // namespace

std::string count_text(double count) { return scaled_text(count, 1000, {"", " k", " M", " G", " T", " P"}); }

std::string bytes_text(double bytes) {
  return scaled_text(bytes, 1024, {" B", " KiB", " MiB", " GiB", " TiB"});
}

std::string duration_text(double seconds) {
  if (seconds < 0.00995) return fmt::format("{:.1f} ms", seconds * 1000);
  if (seconds < 0.9995) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  if (whole < 48 * 3600) return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
  return fmt::format("{:.0f} days", seconds / 86400);
}

}  // namespace vf
