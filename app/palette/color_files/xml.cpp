#include <algorithm>
#include <pugixml.hpp>

#include "core/text.hpp"
#include "palette/color_file.hpp"
#include "palette/color_files/formats.hpp"

namespace vf {
namespace color_files {
namespace {

/// The text is UTF-8 by now, whatever its declaration says.
pugi::xml_document parse_xml(std::string_view text) {
  pugi::xml_document document;
  const auto parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) throw Error("It is not well-formed XML: {}.", parsed.description());
  return document;
}

}  // namespace

std::vector<ColorPreset> parse_slicer_presets(std::string_view text) {
  const pugi::xml_document document = parse_xml(text);
  std::vector<ColorPreset> presets;
  for (const pugi::xml_node node : document.document_element().children("VolumeProperty")) {
    check_map_count(presets.size() + 1);
    const auto value = [&](const char* name) { return node.attribute(name).value(); };
    presets.push_back(
        slicer_preset(value("scalarOpacity"), value("gradientOpacity"), value("colorTransfer")));
    presets.back().name = value("name");
  }
  return presets;
}

ColorPreset parse_fsl_atlas(std::string_view text) {
  const pugi::xml_document document = parse_xml(text);
  const pugi::xml_node atlas = document.child("atlas");
  const std::string type = lowercase(trim(atlas.child("header").child_value("type")));
  // A probabilistic atlas counts its volumes from 0, and its summary image holds that number plus 1. Some of
  // FSL's files spell the type "Probabalistic".
  const int first = type.starts_with("probab") ? 1 : 0;
  if (first == 0 && type != "label")
    throw Error("Its type, \"{:.40}\", is not Label or Probabilistic.", type);
  ColorPreset preset;
  for (const pugi::xml_node label : atlas.child("data").children("label")) {
    // The AAL atlas has elements where FSL has an attribute and text.
    const bool nested = !label.child("index").empty();
    const auto index = parse_number(nested ? label.child_value("index") : label.attribute("index").value());
    if (!index) throw Error("One of its labels has no index.");
    preset.labels[label_from(*index + first)].name =
        trim(nested ? label.child_value("name") : label.child_value());
  }
  return preset;
}

}  // namespace color_files

LabelTable parse_caret_labels(std::string_view xml) {
  if (xml.size() > max_color_file_bytes) return {};
  pugi::xml_document document;
  document.load_buffer(xml.data(), xml.size());
  LabelTable table;
  for (const pugi::xml_node label :
       document.first_element_by_path("CaretExtension/VolumeInformation/LabelTable").children("Label")) {
    const auto channel = [&](const char* name) {
      return std::clamp(parse_number(label.attribute(name).value()).value_or(1), 0.0, 1.0);
    };
    table[label.attribute("Key").as_int()] = {label.text().get(),
                                              Color(channel("Red"), channel("Green"), channel("Blue"))};
  }
  return table;
}

}  // namespace vf
