// An array on its way to or from a peer.
#pragma once

#include "lanewise/interop/c_data.h"

namespace lanewise::peers {

/// Releases whatever the other side did not take.
struct CData {
  ArrowArray array{};
  ArrowSchema schema{};

  CData() = default;
  CData(const CData&) = delete;
  CData& operator=(const CData&) = delete;
  ~CData() {
    if (array.release != nullptr) array.release(&array);
    if (schema.release != nullptr) schema.release(&schema);
  }
};

}  // namespace lanewise::peers
