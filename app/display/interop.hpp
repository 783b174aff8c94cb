#pragma once

#include "compute/context.hpp"
#include "display/texture.hpp"

namespace vf {

/// The calls in which OpenCL and OpenGL meet. Tests put a driver of their own here. All of them need a
/// current GL context, and throw if they fail.
class Interop {
 public:
  virtual ~Interop() = default;

  /// A context that shares the current GL context's objects. The Error says why there can be none.
  virtual std::unique_ptr<Context> share(const Device& device) = 0;

  virtual cl::Memory wrap_texture(const Context& context, const Texture& texture) = 0;
  virtual cl::Memory wrap_buffer(const Context& context, unsigned buffer, size_t bytes) = 0;

  virtual void finish_gl() = 0;
  virtual void acquire(const Context& context, const cl::Memory& object) = 0;
  virtual void release(const Context& context, const cl::Memory& object) = 0;
  virtual void finish_cl(Context& context) = 0;
};

/// cl_khr_gl_sharing, over GLX or EGL.
std::unique_ptr<Interop> make_driver_interop();

}  // namespace vf
