#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/json_output.hpp"
#include "compute/self_test.hpp"

namespace vf {
namespace {

const char* device_kind(const Device& device) {
  return device.is_gpu ? "GPU" : device.is_cpu ? "CPU" : "other";
}

const char* verdict_name(Verdict verdict) {
  return verdict == Verdict::passed ? "passed" : verdict == Verdict::failed ? "failed" : "skipped";
}

JsonReport device_report(const Device& device, bool chosen, const std::vector<SelfTestResult>& results) {
  JsonReport report{{"index", device.index},
                    {"name", device.name},
                    {"type", device_kind(device)},
                    {"chosen", chosen},
                    {"platform", device.platform},
                    {"platform_index", device.platform_index},
                    {"index_in_platform", device.index_in_platform},
                    {"version", device.version},
                    {"driver", device.driver},
                    {"compute_units", device.compute_units},
                    {"clock_mhz", device.clock_mhz},
                    {"memory_bytes", device.memory_bytes},
                    {"max_allocation_bytes", device.max_allocation_bytes},
                    {"images", device.has_images}};
  for (const SelfTestResult& result : results) {
    report["self_test"].push_back(
        {{"name", result.name}, {"result", verdict_name(result.verdict)}, {"detail", result.detail}});
  }
  return report;
}

void print_device(const Device& device, bool chosen, const std::vector<SelfTestResult>& results) {
  fmt::print("{}: {}{}\n", device.index, device.name, chosen ? " (chosen)" : "");
  fmt::print("   {}, {} units at {} MHz, {} MiB ({} MiB in one buffer), {}\n", device_kind(device),
             device.compute_units, device.clock_mhz, device.memory_bytes >> 20,
             device.max_allocation_bytes >> 20, device.has_images ? "images" : "no images");
  fmt::print("   Platform {} device {}: {}, driver {}\n", device.platform_index, device.index_in_platform,
             device.platform, device.driver);
  for (const SelfTestResult& result : results) {
    fmt::print("   {}: {}{}{}\n", result.name, verdict_name(result.verdict),
               result.detail.empty() ? "" : ". ", result.detail);
  }
}

int show_devices(const CommonOptions& common, bool test) {
  const std::vector<Device> devices = list_devices();
  const int chosen = choose_device(devices, common.device).index;
  JsonReport reports = JsonReport::array();
  std::string failure;
  for (const Device& device : devices) {
    const bool tested = test && (common.device.empty() || device.index == chosen);
    const std::vector<SelfTestResult> results = tested ? self_test(device) : std::vector<SelfTestResult>();
    if (std::ranges::count(results, Verdict::failed, &SelfTestResult::verdict) > 0) {
      failure = fmt::format("Device {} failed its self-test.", device.index);
      report(failure);
    }
    if (common.json) {
      reports.push_back(device_report(device, device.index == chosen, results));
    } else {
      print_device(device, device.index == chosen, results);
    }
  }
  return conclude(common, {{"devices", reports}}, failure);
}

}  // namespace

Command devices_command() {
  const auto test = std::make_shared<bool>(false);
  return {"devices",
          "List the OpenCL devices of every platform.",
          {{"--test,--self-test", "",
            "Add vectors, and read and write an image, on each device or on the one given by --device.",
            [test](const std::string&) { *test = true; }}},
          [test](const CommonOptions& common) { return show_devices(common, *test); }};
}

}  // namespace vf
