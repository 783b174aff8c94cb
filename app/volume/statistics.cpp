#include "volume/statistics.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstring>
#include <future>
#include <numeric>
#include <thread>

namespace vf {
namespace {

/// A float's sign, exponent and first 11 stored bits name its level, so one pass needs no range
/// beforehand and a wild outlier costs no precision.
constexpr int level_dropped_bits = 12;

struct Extremes {
  double min = HUGE_VAL;
  double max = -HUGE_VAL;
  size_t nan_count = 0;

  /// Whether the value is finite.
  bool add(double value) {
    if (!std::isfinite(value)) {
      nan_count += std::isnan(value) ? 1 : 0;
      return false;
    }
    min = std::min(min, value);
    max = std::max(max, value);
    return true;
  }
};

struct Tally {
  std::vector<uint32_t> counts;  ///< By stored bits, or by a float's level.
  Extremes extremes;
  bool whole_numbers = true;

  void merge(const Tally& other) {
    std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
    extremes = {std::min(extremes.min, other.extremes.min), std::max(extremes.max, other.extremes.max),
                extremes.nan_count + other.extremes.nan_count};
    whole_numbers = whole_numbers && other.whole_numbers;
  }
};

template <class Bits>
Tally tally_stored(std::span<const std::byte> bytes) {
  constexpr size_t lanes = sizeof(uint64_t) / sizeof(Bits);
  constexpr size_t codes = size_t{1} << (8 * sizeof(Bits));
  // Neighbours are often equal: a table for each lane keeps their increments from waiting on each other.
  std::vector<uint32_t> tables(lanes * codes);
  size_t at = 0;
  size_t empty_words = 0;
  for (; at + sizeof(uint64_t) <= bytes.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, &bytes[at], sizeof word);
    if (word == 0) {
      ++empty_words;
      continue;
    }
#pragma GCC unroll 8
    for (size_t lane = 0; lane < lanes; ++lane) {
      ++tables[lane * codes + static_cast<Bits>(word >> (8 * sizeof(Bits) * lane))];
    }
  }
  for (; at < bytes.size(); at += sizeof(Bits)) ++tables[*reinterpret_cast<const Bits*>(&bytes[at])];
  tables[0] += empty_words * lanes;
  for (size_t i = codes; i < tables.size(); ++i) tables[i % codes] += tables[i];
  tables.resize(codes);
  return {std::move(tables)};
}

Tally tally_values(const Volume& volume, int frame, size_t first, size_t end) {
  Tally tally{std::vector<uint32_t>(size_t{1} << (32 - level_dropped_bits))};
  for_each_run(volume, frame, first, end, [&](std::span<const double> values) {
    Extremes extremes = tally.extremes;
    for (size_t i = 0; i < values.size();) {
      const double value = values[i];
      const size_t start = i++;
      while (i < values.size() && values[i] == value) ++i;
      if (!extremes.add(value)) continue;
      tally.whole_numbers = tally.whole_numbers && value == std::floor(value);
      const auto single = static_cast<float>(std::clamp<double>(value + 0.0, -FLT_MAX, FLT_MAX));
      tally.counts[std::bit_cast<uint32_t>(single) >> level_dropped_bits] += i - start;
    }
    tally.extremes = extremes;
  });
  return tally;
}

Tally tally_frame(const Volume& volume, int frame) {
  const size_t width = voxel_bytes(volume.header().type);
  const size_t voxels = volume.header().frame_voxels();
  constexpr size_t voxels_worth_a_thread = size_t{4} << 20;
  const size_t parts = std::clamp<size_t>(voxels / voxels_worth_a_thread / width * (width > 2 ? 2 : 1), 1,
                                          std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
  const auto tally_part = [&](size_t part) {
    const size_t first = voxels * part / parts;
    const size_t end = voxels * (part + 1) / parts;
    if (width > 2) return tally_values(volume, frame, first, end);
    const auto bytes = volume.frame(frame).subspan(first * width, (end - first) * width);
    return width == 1 ? tally_stored<uint8_t>(bytes) : tally_stored<uint16_t>(bytes);
  };
  std::vector<std::future<Tally>> others;
  for (size_t part = 1; part < parts; ++part)
    others.push_back(std::async(std::launch::async, tally_part, part));
  Tally tally = tally_part(0);
  for (auto& other : others) tally.merge(other.get());
  return tally;
}

double value_of_code(const VolumeHeader& header, uint32_t code) {
  if (voxel_bytes(header.type) > 2) return std::bit_cast<float>(code << level_dropped_bits);
  double stored = code;
  if (header.type == VoxelType::int8) stored = static_cast<int8_t>(code);
  if (header.type == VoxelType::int16) stored = static_cast<int16_t>(code);
  return stored * header.slope + header.intercept;
}

std::span<const Statistics::Level> levels_within(const Statistics& statistics, Range range) {
  const auto first = std::ranges::lower_bound(statistics.levels, range.min, {}, &Statistics::Level::value);
  return {first,
          std::ranges::upper_bound(first, statistics.levels.end(), range.max, {}, &Statistics::Level::value)};
}

}  // namespace

void for_each_run(const Volume& volume, int frame, size_t first, size_t end,
                  const std::function<void(std::span<const double>)>& visitor) {
  std::array<double, 2048> buffer;
  for (size_t at = first; at < end; at += buffer.size()) {
    const std::span run(buffer.data(), std::min(buffer.size(), end - at));
    read_values(volume, frame, at, run);
    visitor(run);
  }
}

Statistics measure_frame(const Volume& volume, int frame) {
  Tally tally = tally_frame(volume, frame);
  const bool exact = voxel_bytes(volume.header().type) <= 2;
  Statistics result{.nan_count = tally.extremes.nan_count, .whole_numbers = tally.whole_numbers};
  for (uint32_t code = 0; code < tally.counts.size(); ++code) {
    if (tally.counts[code] == 0) continue;
    const double value = value_of_code(volume.header(), code);
    if (exact && !tally.extremes.add(value)) continue;
    if (exact && value != std::floor(value)) result.whole_numbers = false;
    result.levels.push_back({std::clamp(value, tally.extremes.min, tally.extremes.max), tally.counts[code]});
    result.finite_count += tally.counts[code];
  }
  std::ranges::sort(result.levels, {}, &Statistics::Level::value);
  if (result.finite_count > 0) result.range = {tally.extremes.min, tally.extremes.max};
  return result;
}

SeriesRange measure_series(const Volume& volume) {
  const VolumeHeader& header = volume.header();
  constexpr size_t voxels_worth_a_tally = size_t{1} << 20;
  Extremes extremes;
  for (int frame = 0; frame < header.frames; ++frame) {
    if (is_color(header.type)) {
      const auto [least, most] = std::ranges::minmax(volume.frame(frame));
      extremes.add(static_cast<double>(least));
      extremes.add(static_cast<double>(most));
    } else if (header.frame_voxels() >= voxels_worth_a_tally) {
      const auto statistics = volume.statistics(frame);
      extremes.nan_count += statistics->nan_count;
      if (statistics->finite_count == 0) continue;
      extremes.add(statistics->range.min);
      extremes.add(statistics->range.max);
    } else {
      for_each_run(volume, frame, 0, header.frame_voxels(), [&](std::span<const double> values) {
        Extremes local = extremes;  // Kept in registers, which the values cannot alias.
        for (const double value : values) local.add(value);
        extremes = local;
      });
    }
  }
  SeriesRange result{.nan_count = extremes.nan_count};
  if (extremes.min <= extremes.max) result.finite = {extremes.min, extremes.max};
  return result;
}

size_t Statistics::count(Range within) const {
  size_t total = 0;
  for (const Level& level : levels_within(*this, within)) total += level.count;
  return total;
}

double Statistics::percentile(double fraction, Range within) const {
  const double wanted = fraction * static_cast<double>(count(within));
  size_t seen = 0;
  for (const Level& level : levels_within(*this, within)) {
    seen += level.count;
    if (static_cast<double>(seen) >= wanted) return level.value;
  }
  return within.min;
}

std::vector<double> Statistics::histogram(Range across, int bins) const {
  std::vector<double> counts(bins);
  const double span = across.max - across.min;
  if (!(span > 0) || !std::isfinite(span)) return counts;
  for (const Level& level : levels_within(*this, across)) {
    const int bin = static_cast<int>((level.value - across.min) / span * bins);
    counts[std::min(bin, bins - 1)] += static_cast<double>(level.count);
  }
  return counts;
}

}  // namespace vf
