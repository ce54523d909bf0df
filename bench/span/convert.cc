// Kernels that only the span layer has. So `lanewise` allocates nothing here, and the peers do.
#include "families.h"
#include "harness/bind.h"

namespace lanewise::bench {

void add_convert_cases(Suite& suite) {
  suite.sweep({.name = "bitmap/bytes_to_bits",
               .inputs = {numbers(TypeId::kUInt8, 0, 1)},
               .peer = "bytes_to_bits",
               .lanewise = call_span<bool, UInt8Array>([](auto& out, auto& bytes) {
                 return span::bytes_to_bits(bytes.values(), out.values);
               }),
               .streams = true});
  suite.sweep({.name = "bitmap/bits_to_bytes",
               .inputs = {booleans()},
               .peer = "bits_to_bytes",
               .lanewise = call_span<uint8_t, BooleanArray>([](auto& out, auto& mask) {
                 return span::bits_to_bytes(mask.bits(), out.values);
               }),
               .streams = true});
}

}  // namespace lanewise::bench
