#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "palette/color_files/formats.hpp"

namespace vf::color_files {
namespace {

constexpr std::string_view column_separators = " \t,;";

/// A line's leading numbers, the words after them, and the numbers that end it.
struct TableRow {
  size_t line = 0;
  std::string_view text;
  std::vector<double> before;
  std::string_view words;
  std::vector<double> after;
};

TableRow split_row(size_t line, std::string_view text) {
  TableRow row{line, text};
  const auto pieces = split(text, column_separators);
  const auto is_word = [](std::string_view piece) { return !parse_number(piece); };
  const auto first = std::ranges::find_if(pieces, is_word);
  const auto end = std::find_if(pieces.rbegin(), std::make_reverse_iterator(first), is_word).base();
  for (auto piece = pieces.begin(); piece != first; ++piece) row.before.push_back(*parse_number(*piece));
  for (auto piece = end; piece != pieces.end(); ++piece) row.after.push_back(*parse_number(*piece));
  if (first != end) row.words = {first->begin(), std::prev(end)->end()};
  return row;
}

std::string unquoted(std::string_view text) {
  text = trim(text);
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
  return std::string(text);
}

/// The text between so many leading and trailing numbers. A name may itself start or end with numbers.
std::string name_between(const TableRow& row, size_t leading, size_t trailing) {
  const auto pieces = split(row.text, column_separators);
  if (leading + trailing >= pieces.size()) return {};
  return unquoted({pieces[leading].begin(), pieces[pieces.size() - trailing - 1].end()});
}

template <class Action>
void for_each_row(std::span<const TableRow> rows, const Action& action) {
  for (const TableRow& row : rows) {
    try {
      action(row);
    } catch (const Error& error) {
      throw Error("Line {}: {}", row.line, error.what());
    }
  }
}

/// Files give colours from 0 to 1 or from 0 to 255, and do not say which. `color_of` gives a row's numbers
/// from its red on.
template <class ColorOf>
double full_scale(std::span<const TableRow> rows, const ColorOf& color_of) {
  const bool bytes = std::ranges::any_of(rows, [&](const TableRow& row) {
    const std::span<const double> channels = color_of(row);
    return channels.size() >= 3 && std::ranges::max(channels.first(3)) >= 2;
  });
  return bytes ? 255 : 1;
}

/// FSLeyes' "R G B" and MRIcron's "S index R G B".
ColorPreset color_rows(std::span<const TableRow> rows, bool mricron) {
  const double full =
      mricron ? 255 : full_scale(rows, [](const TableRow& row) { return std::span(row.before); });
  std::vector<Color> colors;
  for_each_row(rows, [&](const TableRow& row) {
    if (mricron ? row.after.size() != 4 : row.before.size() != 3 || !row.words.empty()) {
      throw Error("It is not one colour, with a point for decimals.");
    }
    colors.push_back(color_from(std::span(mricron ? row.after : row.before).last(3), full));
  });
  return {.colors = even_gradient("", colors)};
}

/// Whether the number that ends each row is MRIcron's code, and not part of a name such as "Area 17".
bool ends_in_codes(std::span<const TableRow> rows) {
  std::set<std::string_view> names;
  return std::ranges::all_of(
      rows, [&](const TableRow& row) { return row.after.size() == 1 && names.insert(row.words).second; });
}

/// How many of the numbers that end a row are its colour: 3 or, with alpha, 4. Any before those belong to a
/// name such as "Area 17", so the commoner form decides.
size_t trailing_channels(std::span<const TableRow> rows) {
  const auto three = std::ranges::count_if(rows, [](const TableRow& row) { return row.after.size() == 3; });
  const auto more = std::ranges::count_if(rows, [](const TableRow& row) { return row.after.size() > 3; });
  return three > 0 && three >= more ? 3 : 4;
}

/// ITK-SNAP's "index R G B A visible mesh name", FSLeyes' "index R G B name", FreeSurfer's and Slicer's
/// "index name R G B A", and MRIcron's "index name [code]". Alpha is ignored: for FreeSurfer 0 is opaque.
ColorPreset label_rows(std::span<const TableRow> rows) {
  const auto color_of = [trailing = trailing_channels(rows)](const TableRow& row) -> std::span<const double> {
    if (row.before.size() >= 4) return std::span(row.before).subspan(1);
    return std::span(row.after).last(row.after.size() < 3 ? 0 : std::min(row.after.size(), trailing));
  };
  const double full = full_scale(rows, color_of);
  const bool coded = ends_in_codes(rows);
  const auto has_color = [&](const TableRow& row) { return !color_of(row).empty(); };
  const bool colored = 2 * std::ranges::count_if(rows, has_color) > std::ssize(rows);
  ColorPreset preset;
  for_each_row(rows, [&](const TableRow& row) {
    const size_t leading = row.before.size();
    if (leading == 0) throw Error("It does not start with a label's number.");
    LabelEntry& entry = preset.labels[label_from(row.before[0])];
    if (leading > 7 || (leading > 4 && row.text.find('"') == std::string_view::npos)) {
      throw Error("It has too many numbers before the name. Decimals need a point.");
    }
    const std::span<const double> channels = color_of(row);
    if (leading >= 4) {
      entry = {name_between(row, leading, 0), color_from(channels, full), leading < 7 || row.before[5] != 0};
    } else if (!channels.empty()) {
      entry = {name_between(row, 1, channels.size()), color_from(channels, full)};
    } else if (colored) {
      throw Error("It lacks the red, green and blue that the other lines have.");
    } else if (row.words.empty()) {
      throw Error("It has neither a name nor a colour.");
    } else {
      entry.name = name_between(row, 1, coded ? 1 : 0);
    }
  });
  return preset;
}

/// A title or the columns' headings, as against a first row that is garbled.
bool is_title(const TableRow& row) {
  const auto is_number = [](std::string_view piece) { return parse_number(piece).has_value(); };
  return row.before.empty() && (row.text[0] < '0' || row.text[0] > '9') &&
         std::ranges::count_if(split(row.text, column_separators), is_number) < 3;
}

}  // namespace

std::optional<ColorPreset> parse_binary_lut(std::string_view bytes) {
  constexpr size_t entries = 256;
  const auto is_control = [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); };
  if (bytes.size() != 3 * entries || std::ranges::none_of(bytes, is_control)) return {};
  ColorPreset preset;
  std::vector<Color> colors(entries);
  for (size_t i = 0; i < entries; ++i) {
    for (int c = 0; c < 3; ++c) colors[i][c] = static_cast<unsigned char>(bytes[c * entries + i]) / 255.0F;
    preset.labels[static_cast<int>(i)].color = colors[i];
  }
  preset.colors = even_gradient("", colors);
  return preset;
}

ColorPreset parse_table(std::string_view text) {
  if (text.find('\0') != std::string_view::npos)
    throw Error("It is neither text nor a binary table of 768 bytes.");
  const std::vector<std::string_view> all_lines = table_lines(text);
  if (auto preset = parse_headed_table(all_lines)) return *preset;
  std::vector<TableRow> rows;
  size_t line = 0;
  for (const std::string_view whole : all_lines) {
    ++line;
    const std::string_view row = trim(whole.substr(0, whole.find(" # ")));
    if (row.find_first_not_of(column_separators) == std::string_view::npos || row[0] == '#' || row[0] == '*')
      continue;
    rows.push_back(split_row(line, row));
  }
  if (rows.empty()) return {};
  if (lowercase(rows.front().words) == "s") return color_rows(rows, true);
  const std::span body(std::ranges::find_if_not(rows, is_title), rows.end());
  if (body.empty()) return {};
  return body.front().before.size() == 3 && body.front().words.empty() ? color_rows(body, false)
                                                                       : label_rows(body);
}

}  // namespace vf::color_files
