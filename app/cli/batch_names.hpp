#pragma once

#include <map>
#include <vector>

#include "core/files.hpp"

namespace vf {

/// A name for each item of a batch: its path from the folder that they all share, without its extension
/// and with _ for each slash.
std::vector<std::string> item_names(const std::vector<fs::path>& items);

/// The files of one item. It replaces {} in them; if none has that, it comes before them all.
std::vector<fs::path> item_files(const std::vector<fs::path>& files, const fs::path& item);

/// Replaces each {word} by its value, in which whatever could leave the folder or hide the file becomes _.
/// Throws a UsageError for a word that has no value, unless it is in the name of a folder that exists.
fs::path fill_name(const fs::path& pattern, const std::map<std::string, std::string>& values);

}  // namespace vf
