#include "compute/program.hpp"

#include "compute/build.hpp"

namespace vf {

bool Program::update(const ProgramRequest& request) {
  if (request_ == request) return false;
  program_ = build_program(context_, request).program;
  request_ = request;
  kernels_.clear();
  return true;
}

cl::Kernel& Program::kernel(const std::string& name) {
  return kernels_.try_emplace(name, program_, name.c_str()).first->second;
}

void Program::set_argument(cl::Kernel& chosen, cl_uint& index, const Target& target) {
  constexpr int image_format = 2;
  if (context_.image_targets) {
    if (!unused_image_()) {
      unused_image_ = cl::Image2D(context_.handle(), CL_MEM_WRITE_ONLY, {CL_RGBA, CL_UNORM_INT8}, 1, 1);
    }
    chosen.setArg(index++, target.image() ? target.image : unused_image_);
  }
  chosen.setArg(index++, target.buffer);
  const int format = target.image() ? image_format : static_cast<int>(target.format);
  chosen.setArg(index++, cl_int4{{target.size.x, target.size.y, format, 0}});
}

}  // namespace vf
