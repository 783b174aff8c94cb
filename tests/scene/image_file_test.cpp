#include "core/image_file.hpp"

#include <rapidcheck.h>

#include <cstring>
#include <random>

#include "scene/samples.hpp"

namespace vf::test {
namespace {

using testing::HasSubstr;

Image noise_image(glm::ivec2 size, bool alpha, unsigned seed) {
  std::mt19937 random(seed);
  Image image(size);
  for (glm::u8vec4& pixel : image.pixels)
    pixel = {random(), random(), random() % 4, alpha ? random() | 1 : 255};
  return image;
}

template <class Picture>
void write_in_bands(const fs::path& path, const Picture& picture, ImageHeader header, int rows) {
  header.size = picture.size;
  ImageWriter writer(path, header);
  for (int top = 0; top < picture.size.y; top += rows) {
    Picture band({picture.size.x, std::min(rows, picture.size.y - top)});
    std::copy_n(&picture.at(0, top), band.pixels.size(), band.pixels.begin());
    writer.write(band);
  }
  writer.commit();
}

TEST(ImageFile, PngAndBmpKeepEveryByteHoweverTheyAreBanded) {
  const TempFolder folder;
  EXPECT_TRUE(rc::check([&](bool alpha, bool png, unsigned seed) {
    const Image image = noise_image({*rc::gen::inRange(1, 40), *rc::gen::inRange(1, 40)}, alpha, seed);
    const fs::path path = folder / (png ? "a.PNG" : "a.bmp");
    write_in_bands(path, image, {.alpha = alpha, .stamp = "job 1"}, *rc::gen::inRange(1, 20));
    RC_ASSERT(max_difference(read_image(path), image) == 0);
    RC_ASSERT(has_stamp(path, "job 1") && !has_stamp(path, "job 2"));
  }));
}

TEST(ImageFile, APngOfManyPartsIsOneStream) {
  const TempFolder folder;
  const Image image = noise_image({700, 600}, true, 1);
  write_image(folder / "a.png", image, "ça va");
  EXPECT_TRUE(read_image(folder / "a.png") == image);
  EXPECT_EQ(read_png_texts(folder / "a.png").at("voxflame"), "ça va");
}

TEST(ImageFile, DeepFormatsReadRightInFfmpeg) {
  const TempFolder folder;
  FloatImage image({2, 3});
  image.at(1, 2) = {0.5, 0.001, 2, 0.5};
  write_in_bands(folder / "a.png", image, {.alpha = true, .encoding = {.depth = 16}}, 2);
  std::array<uint16_t, 24> levels{};
  std::memcpy(levels.data(), read_with_ffmpeg(folder / "a.png", "rgba64le").data(), sizeof levels);
  EXPECT_THAT(std::vector(levels.begin() + 20, levels.end()), testing::ElementsAre(32768, 66, 65535, 32768));

  // Linear, with alpha multiplied in and values above 1 kept. The planes are green, blue, red and alpha.
  write_in_bands(folder / "a.exr", image, {.alpha = true, .stamp = "job 1"}, 2);
  std::array<float, 24> light{};
  std::memcpy(light.data(), read_with_ffmpeg(folder / "a.exr", "gbrapf32le").data(), sizeof light);
  EXPECT_NEAR(light[17], 0.2140 / 2, 1e-3);
  EXPECT_NEAR(light[11], 4.954 / 2, 1e-2);
  EXPECT_EQ(light[23], 0.5);
  EXPECT_TRUE(has_stamp(folder / "a.exr", "job 1"));
}

TEST(ImageFile, JpegIsCloseAndCannotBeTransparent) {
  const TempFolder folder;
  Image image({40, 30});
  for (int i = 0; i < 1200; ++i) image.pixels[i] = {i % 40 * 6, i / 40 * 8, 90, 255};
  write_in_bands(folder / "a.jpg", image, {.stamp = "job 1"}, 7);
  EXPECT_LE(max_difference(read_image(folder / "a.jpg"), image), 4);
  EXPECT_TRUE(has_stamp(folder / "a.jpg", "job 1"));
  EXPECT_THAT(error_of([] { check_image("a.jpg", {{8, 8}, true}); }),
              HasSubstr("a.jpg: JPEG cannot be transparent"));
}

TEST(ImageFile, TruncatedAndHugePicturesAreRefusedByName) {
  const TempFolder folder;
  for (const std::string name : {"a.png", "a.jpg", "a.bmp"}) {
    write_image(folder / name, noise_image({40, 30}, false, 2));
    const std::string bytes = read_file(folder / name);
    for (const size_t length : {size_t{0}, size_t{9}, size_t{30}, bytes.size() * 3 / 4}) {
      const fs::path cut = folder.write("cut-" + name, bytes.substr(0, length));
      EXPECT_THAT(error_of([&] { read_image(cut); }), HasSubstr("cut-" + name)) << length;
    }
  }
  std::string huge = read_file(folder / "a.png");
  huge[18] = huge[22] = '\xF0';
  EXPECT_THAT(error_of([&] { read_image(folder.write("huge.png", huge)); }),
              HasSubstr("the limit is 134 million"));
}

}  // namespace
}  // namespace vf::test
