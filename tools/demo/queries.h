// Each query returns its answer as text, and takes the memory for its batches from `pool`.
#pragma once

#include <string>

#include "lineitem.h"

namespace demo {

std::string forecast_revenue(const Lineitem& table, lw::MemoryPool* pool);
std::string top_sales(const Lineitem& table, lw::MemoryPool* pool);

}  // namespace demo
