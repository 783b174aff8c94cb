#include "bench/nifti.hpp"

#include <nifti2_io.h>

#include "volume/volume.hpp"

namespace vf {

BenchRows nifti_benchmark(const fs::path& file) {
  std::vector<double> ours;
  std::vector<double> theirs;
  for (int turn = 0; turn < 9; ++turn) {
    const Stopwatch our_watch;
    const auto volume = open_volume(file);
    volume->frame(volume->header().frames - 1);
    ours.push_back(our_watch.seconds() * 1000);
    const Stopwatch their_watch;
    nifti_image* image = nifti_image_read(file.c_str(), 1);
    theirs.push_back(their_watch.seconds() * 1000);
    nifti_image_free(image);
  }
  return {{"nifti.open", median(ours), "ms"}, {"nifti.open_with_nifticlib", median(theirs), "ms"}};
}

}  // namespace vf
