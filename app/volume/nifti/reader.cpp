#include <nifti2_io.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "volume/nifti/header.hpp"

namespace vf {
namespace nifti {
namespace {

/// Deflate cannot pack more bytes than this into one.
constexpr uint64_t max_deflate_ratio = 1032;
/// What may follow the voxels in a gzipped file, all of which must be inflated to reach the checksum.
constexpr uint64_t max_surplus_bytes = uint64_t{64} << 20;
/// A gzipped file whose last bytes do not give the length that its header calls for is inflated on trial,
/// unless that length is past both of these, which keeps the trial's time in proportion to the file.
constexpr uint64_t max_trial_bytes = uint64_t{1} << 30;
constexpr uint64_t max_trial_ratio = 100;

bool is_half(const fs::path& path, const std::string& extension) {
  return has_suffix(path, extension) || has_suffix(path, extension + ".gz");
}

/// The other half of a .hdr/.img pair, in any letter case, and for choice gzipped as this half is.
fs::path other_half(const fs::path& path, const std::string& extension) {
  const bool gzipped = has_suffix(path, ".gz");
  const std::string stem = (gzipped ? path.stem() : path).stem().string();
  for (const bool gzip : {gzipped, !gzipped}) {
    const std::string name = stem + extension + (gzip ? ".gz" : "");
    std::error_code error;
    if (fs::exists(path.parent_path() / name, error)) return path.parent_path() / name;
    for (const auto& entry : fs::directory_iterator(fs::absolute(path).parent_path(), error)) {
      const std::string found = entry.path().filename().string();
      if (found.starts_with(stem) && lowercase(found) == lowercase(name)) return path.parent_path() / found;
    }
  }
  throw FileError(path, "It is half of a pair, and {}{} is not beside it.", stem, extension);
}

[[noreturn]] void refuse_truncated(const Stream& stream, uint64_t needed, uint64_t held) {
  throw FileError(stream.path(), "It is truncated: its header calls for {} bytes and it holds {}.", needed,
                  held);
}

/// Reads on from the last voxel, which is what checks a gzipped file's checksum.
void check_ending(Stream& stream) {
  if (stream.gzipped() && stream.skip(max_surplus_bytes + 1) > max_surplus_bytes) {
    throw FileError(stream.path(), "It inflates to over {} MiB more than its header calls for.",
                    max_surplus_bytes >> 20);
  }
}

uint64_t usable_memory() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<uint64_t>(limit.rlim_cur,
                            static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE));
}

/// Makes sure, without keeping any of it, that the file holds this many bytes and that they fit in memory.
void check_length(const Stream& stream, uint64_t needed, const ProgressFn& progress) {
  const uint64_t stored = stream.file_bytes();
  if (!stream.gzipped() && stored < needed) refuse_truncated(stream, needed, stored);
  if (stream.gzipped() && needed / max_deflate_ratio > stored) {
    throw FileError(stream.path(),
                    "It is truncated: its header calls for {} bytes, more than {} gzipped bytes can hold.",
                    needed, stored);
  }
  const uint64_t memory = usable_memory();
  if (needed > memory) {
    throw FileError(stream.path(), "Its voxels take {} MiB, and there are only {} MiB of memory.",
                    needed >> 20, memory >> 20);
  }
  if (!stream.gzipped() || stream.claimed_length() == static_cast<uint32_t>(needed)) return;
  // The file is cut short, padded, or in several members, and only inflating it tells which.
  if (needed > std::max(max_trial_bytes, stored * max_trial_ratio)) {
    throw FileError(stream.path(),
                    "It seems truncated: its header calls for {} MiB, which its gzip trailer does not "
                    "confirm. If it is whole, gunzip it.",
                    needed >> 20);
  }
  Stream trial(stream.path());
  constexpr uint64_t piece = uint64_t{16} << 20;
  while (trial.position() < needed) {
    progress(0);
    if (trial.skip(std::min(piece, needed - trial.position())) == 0) {
      refuse_truncated(trial, needed, trial.position());
    }
  }
  check_ending(trial);
}

Volume::Source voxel_source(const std::shared_ptr<Stream>& stream, const Header& header, uint64_t end) {
  const VoxelType type = header.volume.type;
  const size_t number_bytes = is_color(type) ? 1 : voxel_bytes(type) / (is_complex(type) ? 2 : 1);
  return [stream, end, number_bytes, swap = header.swapped && number_bytes > 1](std::span<std::byte> out) {
    if (stream->read(out) < out.size()) refuse_truncated(*stream, end, stream->position());
    if (swap) nifti_swap_Nbytes(out.size() / number_bytes, number_bytes, out.data());
    if (stream->position() == end) check_ending(*stream);
  };
}

}  // namespace
}  // namespace nifti

bool is_volume_path(const fs::path& path) {
  return nifti::is_half(path, ".nii") || nifti::is_half(path, ".hdr") || nifti::is_half(path, ".img");
}

std::shared_ptr<const Volume> open_volume(const fs::path& path, const ProgressFn& progress) {
  const auto named = std::make_shared<nifti::Stream>(path);
  const bool named_voxels = nifti::is_half(path, ".img");
  auto stream = named_voxels ? std::make_shared<nifti::Stream>(nifti::other_half(path, ".hdr")) : named;
  nifti::Header header = nifti::read_header(*stream);
  if (named_voxels) {
    stream = named;
  } else if (header.volume.file.pair) {
    stream = std::make_shared<nifti::Stream>(nifti::other_half(path, ".img"));
  }
  const uint64_t bytes = header.volume.frame_bytes() * header.volume.frames;
  const uint64_t end = header.voxel_offset + bytes;
  nifti::check_length(*stream, end, progress);
  stream->skip(header.voxel_offset - stream->position());
  try {
    Volume::Source source = nifti::voxel_source(stream, header, end);
    return std::make_shared<const Volume>(std::move(header.volume), std::move(source), progress);
  } catch (const std::bad_alloc&) {
    throw FileError(path, "There is not enough memory for its {} MiB of voxels.", bytes >> 20);
  }
}

}  // namespace vf
