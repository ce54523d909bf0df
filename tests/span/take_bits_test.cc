// Taking bits chooses its loop by the bitmap's length, and reads several bytes for each bit.
#include <vector>

#include "lanewise/span/selection.h"
#include "support/expect.h"
#include "support/guarded.h"
#include "support/random.h"

namespace lanewise::test {
namespace {

void check_every_bit(size_t length, size_t offset, Placement placement) {
  Random random(length + offset);
  std::vector<uint8_t> bytes(span::bytes_for(offset + length));
  for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random.next());
  const Guarded memory(bytes, placement);
  const span::BitSpan bits{memory.data(), offset, length};

  std::vector<uint32_t> indices(length + 300);
  for (size_t i = 0; i < indices.size(); ++i)
    indices[i] = static_cast<uint32_t>(length - 1 - i % length);
  Bitmap out = must(Bitmap::filled(indices.size(), false));
  must(span::take_bits(bits, indices, out.mutable_bits()));
  for (size_t i = 0; i < indices.size(); ++i) {
    ASSERT_EQ(out[i], bits[indices[i]])
        << "bit " << indices[i] << " of " << length << " from " << offset;
  }
}

TARGET_TEST(TakeBits, ReadsEveryBitAndNoByteBeyondAtEachEdgeOfARoute) {
  for (const size_t edge : {24, 31, 64, 512, 1'024, 8'192, 16'384}) {
    for (const size_t offset : {0, 7}) {
      for (const Placement placement : {Placement::kPageStart, Placement::kPageEnd}) {
        check_every_bit(edge, offset, placement);
        check_every_bit(edge + 1, offset, placement);
      }
    }
  }
}

}  // namespace
}  // namespace lanewise::test
