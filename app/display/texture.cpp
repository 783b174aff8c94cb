#include "display/texture.hpp"

#include <glad/gl.h>

#include "core/error.hpp"

namespace vf {

Texture::Texture(glm::ivec2 size) : size_(size) {
  glGetError();  // An earlier call's error is not this one's.
  glGenTextures(1, &name_);
  glBindTexture(GL_TEXTURE_2D, name_);
  // With no mipmaps asked for, the texture is complete, which OpenCL requires.
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  if (glGetError() != GL_NO_ERROR) {
    glDeleteTextures(1, &name_);
    throw Error("OpenGL cannot make a texture of {}x{} pixels.", size.x, size.y);
  }
}

Texture::Texture(const Image& image) : Texture(image.size) { write(image.pixels.data()); }

Texture::~Texture() { glDeleteTextures(1, &name_); }

void Texture::write(const void* pixels) const {
  glBindTexture(GL_TEXTURE_2D, name_);
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

Image Texture::read() const {
  Image image(size_);
  glBindTexture(GL_TEXTURE_2D, name_);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
  return image;
}

}  // namespace vf
