// Lanewise behind the peers' interface.
#pragma once

#include "peers/peers.h"

namespace lanewise::test {

/// Comparisons take their options from the first input.
Result<Array> evaluate(const peers::Request& request);

}  // namespace lanewise::test
