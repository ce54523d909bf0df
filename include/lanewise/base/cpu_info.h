// What Lanewise knows about the CPU that it runs on.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lanewise {

struct CpuInfo {
  std::string architecture;  ///< "x86_64" or "aarch64".
  std::string vendor;
  std::string model;
  std::vector<std::string> features;
  /// Sizes of one data cache of each level, or 0 where the CPU does not tell.
  size_t l1_bytes = 0;
  size_t l2_bytes = 0;
  size_t l3_bytes = 0;
  /// Whether PEXT exists and is not microcoded, as it is on AMD before Zen 3.
  bool fast_pext = false;
};

/// Asks the CPU. This takes microseconds, and far longer in a virtual machine: keep the answer.
CpuInfo cpu_info();

/// A report of a few lines.
std::string to_string(const CpuInfo& cpu);

}  // namespace lanewise
