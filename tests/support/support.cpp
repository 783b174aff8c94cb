#include "support/support.hpp"

#include <cmath>
#include <cstdlib>
#include <glm/geometric.hpp>

#include "core/error.hpp"

namespace vf::test {

TempFolder::TempFolder() {
  std::string name = (fs::temp_directory_path() / "voxflame-test-XXXXXX").string();
  if (!mkdtemp(name.data())) throw FileError(name, "The folder cannot be made.");
  path_ = name;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path TempFolder::write(const fs::path& name, std::string_view bytes) const {
  fs::create_directories((path_ / name).parent_path());
  write_file(path_ / name, bytes);
  return path_ / name;
}

fs::path corpus() {
  const char* folder = std::getenv("VOXFLAME_CORPUS");
  return folder ? folder : "";
}

Device test_device() {
  const std::vector<Device> devices = list_devices();
  return choose_device(devices);
}

Image finish_picture(Context& context, Renderer& renderer, glm::ivec2 size) {
  while (!renderer.status().finished) renderer.step(0.2);
  const Target target = make_target(context, size);
  renderer.resolve(target);
  return read_target(context, target);
}

int max_difference(const Image& a, const Image& b) {
  if (a.size != b.size) return 256;
  int largest = 0;
  for (size_t i = 0; i < a.pixels.size(); ++i) {
    for (int c = 0; c < 4; ++c) largest = std::max(largest, std::abs(a.pixels[i][c] - b.pixels[i][c]));
  }
  return largest;
}

double rms_difference(const Image& a, const Image& b, int block) {
  if (a.size != b.size) return 256;
  BasicImage<glm::dvec3> sums(a.size / block);
  for (int y = 0; y < sums.size.y * block; ++y) {
    for (int x = 0; x < sums.size.x * block; ++x) {
      sums.at(x / block, y / block) += glm::dvec3(a.at(x, y)) - glm::dvec3(b.at(x, y));
    }
  }
  double squares = 0;
  for (const glm::dvec3& sum : sums.pixels) squares += glm::dot(sum, sum);
  return std::sqrt(squares / (3.0 * sums.pixels.size())) / (block * block);
}

}  // namespace vf::test
