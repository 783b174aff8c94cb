#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <iterator>

#include "core/text.hpp"
#include "palette/color_files/formats.hpp"

namespace vf::color_files {
namespace {

using Cells = std::vector<std::string>;

/// Keeps empty cells. A cell in quotation marks may hold the separator, and doubles its own marks.
Cells cells_of(std::string_view line, char separator) {
  Cells cells(1);
  bool quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (quoted && line.substr(i, 2) == "\"\"") {
      cells.back() += line[i++];
    } else if (line[i] == '"' && (quoted || trim(cells.back()).empty())) {
      quoted = !quoted;
    } else if (line[i] == separator && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  return cells;
}

/// Where each column is. One that the table lacks is past every row's end.
struct Columns {
  static constexpr size_t absent = SIZE_MAX;
  char separator;
  size_t index;
  size_t name;
  size_t color;
  std::array<size_t, 3> channels;
};

std::optional<Columns> columns_of(std::string_view heading) {
  for (const char separator : {'\t', ',', ';'}) {
    const Cells titles = cells_of(lowercase(heading), separator);
    const auto column = [&](std::string_view names) -> size_t {
      for (const std::string_view name : split(names)) {
        if (const auto found = std::ranges::find(titles, name); found != titles.end())
          return found - titles.begin();
      }
      return Columns::absent;
    };
    const Columns columns{separator,
                          column("index labelvalue id"),
                          column("name"),
                          column("color colour"),
                          {column("r red color_r"), column("g green color_g"), column("b blue color_b")}};
    const bool describes = columns.name != Columns::absent || columns.color != Columns::absent;
    if (columns.index != Columns::absent && describes) return columns;
  }
  return {};
}

bool is_blank_cell(std::string_view cell) { return cell.empty() || lowercase(cell) == "n/a"; }

class HeadedRows {
 public:
  explicit HeadedRows(const Columns& columns) : columns_(columns) {}

  void add(std::string_view line) {
    const Cells cells = cells_of(line, columns_.separator);
    const auto cell = [&](size_t column) { return column < cells.size() ? cells[column] : ""; };
    const auto index = parse_number(cell(columns_.index));
    if (!index) {
      const bool subheading = labels_.empty() && std::ranges::none_of(cells, [](const std::string& text) {
                                return parse_number(text) || parse_hex_color(text);
                              });
      if (subheading || line.starts_with('#') || std::ranges::all_of(cells, is_blank_cell)) return;
      throw Error("Its index is not a number.");
    }
    LabelEntry& entry = labels_[label_from(*index)] = {cell(columns_.name)};
    if (const std::string hex = cell(columns_.color); !is_blank_cell(hex)) {
      entry.color = parse_hex_color(hex.substr(0, hex.size() == 9 ? 7 : hex.size()));  // Alpha is ignored.
      if (!entry.color) throw Error("\"{:.40}\" is not a colour such as #ff8000.", hex);
    } else if (!std::ranges::all_of(columns_.channels, is_blank_cell, cell)) {
      std::vector<double> channels;
      for (const size_t column : columns_.channels) {
        std::ranges::copy(numbers_in(cell(column), ""), std::back_inserter(channels));
      }
      channel_colors_[label_from(*index)] = color_from(channels, 255);
      in_bytes_ = in_bytes_ || std::ranges::max(channels) >= 2;
    }
  }

  /// Files give channels from 0 to 1 or from 0 to 255, and do not say which.
  LabelTable finish() {
    for (const auto& [value, color] : channel_colors_)
      labels_[value].color = in_bytes_ ? color : glm::min(color * 255.0F, 1.0F);
    return std::move(labels_);
  }

 private:
  Columns columns_;
  LabelTable labels_;
  std::map<int, Color> channel_colors_;
  bool in_bytes_ = false;
};

}  // namespace

std::optional<ColorPreset> parse_headed_table(std::span<const std::string_view> rows) {
  constexpr size_t most_title_rows = 30;
  for (size_t heading = 0; heading < std::min(rows.size(), most_title_rows); ++heading) {
    const auto columns = trim(rows[heading]).starts_with('#') ? std::nullopt : columns_of(rows[heading]);
    if (!columns) continue;
    HeadedRows table(*columns);
    for (size_t i = heading + 1; i < rows.size(); ++i) {
      try {
        table.add(rows[i]);
      } catch (const Error& error) {
        throw Error("Line {}: {}", i + 1, error.what());
      }
    }
    return ColorPreset{.labels = table.finish()};
  }
  return {};
}

}  // namespace vf::color_files
