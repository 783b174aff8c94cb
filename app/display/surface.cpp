#include "display/surface.hpp"

#include <glad/gl.h>

namespace vf {
namespace {

size_t picture_bytes(glm::ivec2 size) { return size_t{4} * size.x * size.y; }

}  // namespace

Surface::PixelBuffer::PixelBuffer(size_t bytes) {
  glGenBuffers(1, &name_);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name_);
  glBufferData(GL_PIXEL_UNPACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_COPY);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

Surface::PixelBuffer::~PixelBuffer() { glDeleteBuffers(1, &name_); }

void Surface::PixelBuffer::copy_to(const Texture& texture) const {
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name_);
  texture.write(nullptr);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

Surface::Surface(Interop& interop, Context& context, SharingPath path, glm::ivec2 size)
    : interop_(interop),
      context_(context),
      path_(path),
      texture_(std::make_shared<Texture>(size)),
      target_{.size = size} {
  switch (path) {
    case SharingPath::texture:
      interop.finish_gl();
      target_.image = interop.wrap_texture(context, *texture_);
      break;
    case SharingPath::buffer:
      pixel_buffer_.emplace(picture_bytes(size));
      interop.finish_gl();
      target_.buffer = interop.wrap_buffer(context, pixel_buffer_->name(), picture_bytes(size));
      break;
    case SharingPath::copy:
      target_ = make_target(context, size);
      break;
  }
}

void Surface::fill(const WritePicture& write) {
  switch (path_) {
    case SharingPath::texture:
      fill_shared(target_.image, write);
      return;
    case SharingPath::buffer:
      fill_shared(target_.buffer, write);
      pixel_buffer_->copy_to(*texture_);
      break;
    case SharingPath::copy:
      write(target_);
      copy_through_host();
      break;
  }
  interop_.finish_gl();
}

void Surface::fill_shared(const cl::Memory& object, const WritePicture& write) {
  interop_.finish_gl();
  interop_.acquire(context_, object);
  std::exception_ptr failure;
  try {
    write(target_);
  } catch (const std::exception&) {
    failure = std::current_exception();  // The object goes back to OpenGL in any case.
  }
  interop_.release(context_, object);
  interop_.finish_cl(context_);
  if (failure) std::rethrow_exception(failure);
}

void Surface::copy_through_host() {
  // Mapping costs nothing on a device that shares the host's memory, and uses pinned memory on others.
  const cl::Buffer buffer(target_.buffer(), true);
  void* pixels =
      context_.queue().enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, picture_bytes(target_.size));
  texture_->write(pixels);
  context_.queue().enqueueUnmapMemObject(buffer, pixels);
  interop_.finish_cl(context_);
}

}  // namespace vf
