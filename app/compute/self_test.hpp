#pragma once

#include "compute/device.hpp"

namespace vf {

enum class Verdict { passed, failed, skipped };

struct SelfTestResult {
  std::string name;
  Verdict verdict = Verdict::passed;
  std::string detail;  ///< Why it failed or was skipped.
};

/// Adds two vectors, then reads and writes an image, and checks the answers. It does not throw.
std::vector<SelfTestResult> self_test(const Device& device);

}  // namespace vf
