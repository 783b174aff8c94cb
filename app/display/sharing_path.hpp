#pragma once

#include <string>
#include <vector>

namespace vf {

/// How a picture gets from OpenCL to OpenGL. When one fails, the next is tried.
enum class SharingPath { texture, buffer, copy };

/// As --sharing takes them, in the order of the enum.
inline std::vector<std::string> sharing_path_names() { return {"texture", "buffer", "copy"}; }

struct SharingState {
  SharingPath path = SharingPath::copy;
  std::string reason;  ///< Sentences that say why this path is in use. Empty until a device is ready.
};

}  // namespace vf
