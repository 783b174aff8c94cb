// All that is particular to GLX and EGL is in this file.
#include "display/interop.hpp"

#include <dlfcn.h>
#include <glad/gl.h>

#include "compute/errors.hpp"
#include "core/error.hpp"

namespace vf {
namespace {

/// What a function of the window system returns, or 0 if GLFW has not loaded its library.
cl_context_properties current_handle(const char* library, const char* function) {
  const std::unique_ptr<void, int (*)(void*)> loaded(dlopen(library, RTLD_LAZY | RTLD_NOLOAD), dlclose);
  const auto get = loaded ? reinterpret_cast<void* (*)()>(dlsym(loaded.get(), function)) : nullptr;
  return get ? reinterpret_cast<cl_context_properties>(get()) : 0;
}

std::vector<cl_context_properties> current_gl_properties() {
  for (const char* glx : {"libGLX.so.0", "libGL.so.1"}) {
    if (const auto context = current_handle(glx, "glXGetCurrentContext")) {
      return {CL_GL_CONTEXT_KHR, context, CL_GLX_DISPLAY_KHR, current_handle(glx, "glXGetCurrentDisplay")};
    }
  }
  const char* egl = "libEGL.so.1";
  if (const auto context = current_handle(egl, "eglGetCurrentContext")) {
    return {CL_GL_CONTEXT_KHR, context, CL_EGL_DISPLAY_KHR, current_handle(egl, "eglGetCurrentDisplay")};
  }
  throw Error("Sharing needs a GLX or EGL context, and this window has neither.");
}

/// The extension string is no test: NVIDIA shares without listing it, and PoCL accepts a shared context
/// and then exits the process at the first shared object. Only this query is right on both.
void require_same_device(const Device& device, std::vector<cl_context_properties> properties) {
  const cl::Platform platform(device.handle.getInfo<CL_DEVICE_PLATFORM>());
  const auto query = reinterpret_cast<clGetGLContextInfoKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(platform(), "clGetGLContextInfoKHR"));
  if (!query) throw Error("This OpenCL driver cannot share memory with OpenGL.");

  properties.insert(properties.end(),
                    {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform()), 0});
  cl_device_id drawing = nullptr;
  size_t bytes = 0;
  const cl_int status = query(properties.data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, sizeof(cl_device_id),
                              static_cast<void*>(&drawing), &bytes);
  if (status != CL_SUCCESS) {
    throw Error("The OpenCL driver does not accept this window's OpenGL context ({}).", status_name(status));
  }
  if (bytes == 0 || drawing != device.handle()) throw Error("OpenGL does not draw on this device.");
}

class DriverInterop final : public Interop {
 public:
  std::unique_ptr<Context> share(const Device& device) override {
    const std::vector<cl_context_properties> properties = current_gl_properties();
    require_same_device(device, properties);
    return std::make_unique<Context>(device, properties);
  }

  cl::Memory wrap_texture(const Context& context, const Texture& texture) override {
    return cl::ImageGL(context.handle(), CL_MEM_WRITE_ONLY, GL_TEXTURE_2D, 0, texture.name());
  }

  cl::Memory wrap_buffer(const Context& context, unsigned buffer, size_t /*bytes*/) override {
    return cl::BufferGL(context.handle(), CL_MEM_READ_WRITE, buffer);
  }

  void finish_gl() override { glFinish(); }

  void acquire(const Context& context, const cl::Memory& object) override {
    const std::vector<cl::Memory> objects{object};
    context.queue().enqueueAcquireGLObjects(&objects);
  }

  void release(const Context& context, const cl::Memory& object) override {
    const std::vector<cl::Memory> objects{object};
    context.queue().enqueueReleaseGLObjects(&objects);
  }

  void finish_cl(Context& context) override { context.finish(); }
};

}  // namespace

std::unique_ptr<Interop> make_driver_interop() { return std::make_unique<DriverInterop>(); }

}  // namespace vf
