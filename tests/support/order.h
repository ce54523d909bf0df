// The reference for the one order that comparing, sorting, `min` and `max` share.
#pragma once

#include <string>
#include <vector>

#include "lanewise/base/order.h"
#include "support/random.h"
#include "support/value.h"

namespace lanewise::test {

/// -1, 0 or 1.
int order_of(const Value& left, const Value& right, SortOptions options = {});

/// Whether `order`, which is -1, 0 or 1, satisfies `op`.
bool satisfies(int order, CompareOp op);

SortOptions random_options(Random& random);
std::string to_string(SortOptions options);

}  // namespace lanewise::test
