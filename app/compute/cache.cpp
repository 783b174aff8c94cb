#include "compute/cache.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <functional>
#include <tuple>

namespace vf {
namespace {

constexpr size_t fingerprint_length = 32;

void shrink_folder(const fs::path& folder, size_t max_bytes) {
  std::vector<std::tuple<fs::file_time_type, size_t, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    entries.emplace_back(entry.last_write_time(), entry.file_size(), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  size_t total = 0;
  for (const auto& [time, bytes, path] : entries) {
    total += bytes;
    if (total > max_bytes) fs::remove(path);
  }
}

}  // namespace

std::string fingerprint(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string program_key(const ExpandedSource& source, const Device& device) {
  return fingerprint(fmt::format("{}\n{}\n{}\n{}\n{}\n{}", device.platform, device.name, device.version,
                                 device.driver, source.options, source.text));
}

// An entry is a fingerprint of the rest, the log, a zero byte and the binary. Some drivers crash on a
// damaged binary, so they never see one.
std::optional<StoredProgram> DiskCache::load(const std::string& key) const {
  try {
    const std::string entry = read_file(folder / key, max_bytes);
    const std::string body = entry.substr(fingerprint_length);
    if (!entry.starts_with(fingerprint(body))) return std::nullopt;
    std::error_code read_only;
    fs::last_write_time(folder / key, fs::file_time_type::clock::now(), read_only);
    const size_t log_end = body.find('\0');
    return StoredProgram{body.substr(log_end + 1), body.substr(0, log_end)};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

void DiskCache::store(const std::string& key, const StoredProgram& program) const {
  try {
    const std::string body = program.log.substr(0, program.log.find('\0')) + '\0' + program.binary;
    fs::create_directories(folder);
    write_file(folder / key, fingerprint(body) + body);
    shrink_folder(folder, max_bytes);
  } catch (const std::exception&) {
    return;  // A full or read-only disk costs only another build.
  }
}

std::optional<BuiltProgram> MemoryCache::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find_if(entries_, [&](const auto& entry) { return entry.first == key; });
  if (found == entries_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found);
  return found->second;
}

void MemoryCache::add(const std::string& key, const BuiltProgram& program) {
  const std::scoped_lock lock(mutex_);
  entries_.emplace_front(key, program);
  if (entries_.size() > capacity) entries_.pop_back();
}

}  // namespace vf
