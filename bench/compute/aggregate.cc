#include "families.h"
#include "harness/bind.h"

namespace lanewise::bench {
namespace {

/// arrow-rs has these kernels only for typed arrays, so the typed call is the one beside it.
template <class T>
void add_sweep(Suite& suite, const std::string& type, const std::string& op, auto kernel) {
  using A = PrimitiveArray<T>;
  const auto add = [&](const char* shape, const std::vector<Source>& inputs) {
    const bool masked = inputs.size() == 2;
    suite.sweep({.name = "aggregate/" + op + "_" + type + shape,
                 .inputs = inputs,
                 .peer = op,
                 .lanewise = masked ? call<A, Array>(kernel) : call<A>(kernel),
                 .erased = masked ? call<Array, Array>(kernel) : call<Array>(kernel),
                 .streams = true,
                 .branchy = masked});
  };
  // Small whole numbers have the same sum in every order, also as floats.
  const Column values =
      op == "sum" ? numbers(DataType::of<T>(), 0, 100) : numbers(DataType::of<T>());
  add("", {nullable(values)});
  if (op == "max") return;  // It mirrors `min`.
  add("_no_nulls", {values});
  add("_masked", {sliced(nullable(values), 3), booleans()});
}

template <class T>
void add_sweeps(Suite& suite, const std::string& type) {
  add_sweep<T>(suite, type, "sum", sum);
  add_sweep<T>(suite, type, "min", min);
  add_sweep<T>(suite, type, "max", max);
}

}  // namespace

void add_aggregate_cases(Suite& suite) {
  add_sweeps<int8_t>(suite, "i8");
  add_sweeps<int16_t>(suite, "i16");
  add_sweeps<int32_t>(suite, "i32");
  add_sweeps<int64_t>(suite, "i64");
  add_sweeps<uint8_t>(suite, "u8");
  add_sweeps<uint16_t>(suite, "u16");
  add_sweeps<uint32_t>(suite, "u32");
  add_sweeps<uint64_t>(suite, "u64");
  add_sweeps<float>(suite, "f32");
  add_sweeps<double>(suite, "f64");
}

}  // namespace lanewise::bench
