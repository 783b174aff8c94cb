#pragma once

#include <list>

#include "display/surface.hpp"

namespace vf {

/// One device's context, and the best working way from it to GL textures. It lives on one thread, which
/// has a current GL context.
class Presenter {
 public:
  /// Tries the path and then each slower one, until a test pattern comes through whole.
  Presenter(Interop& interop, const Device& device, SharingPath wanted);

  Context& context() const { return *context_; }
  const SharingState& sharing() const { return sharing_; }

  /// The texture is not written again while anyone holds it. If the path fails and a slower one works,
  /// that one is used from then on. If none works, the fault was not in the sharing, and it is thrown.
  std::shared_ptr<const Texture> present(glm::ivec2 size, const WritePicture& write);

 private:
  void start_sharing(const Device& device);
  void verify(SharingPath path);
  std::shared_ptr<const Texture> present_by(SharingPath path, glm::ivec2 size, const WritePicture& write);

  Interop& interop_;
  SharingState sharing_;
  std::unique_ptr<Context> context_;
  std::list<Surface> surfaces_;
};

}  // namespace vf
