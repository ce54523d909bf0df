// The loop of every per-target predicate.

#if defined(LANEWISE_SPAN_PREDICATE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_PREDICATE_INL_H_
#undef LANEWISE_SPAN_PREDICATE_INL_H_
#else
#define LANEWISE_SPAN_PREDICATE_INL_H_
#endif

#include "span/mask_words-inl.h"
#include "span/predicate.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

template <class D, class Test>
HWY_INLINE uint64_t test_block(D d, size_t block, Test test) {
  return word_where(d, [&](size_t row) LANEWISE_LAMBDA { return test(block * kBlockRows + row); });
}

// The sink is a copy, which the stores cannot be feared to change.
template <class D, class Test>
HWY_INLINE void test_live_blocks(D d, const WordSink sink, Test test) {
  for (size_t block = 0; block < sink.blocks; ++block) {
    const uint64_t live = sink.narrows ? load<uint64_t>(sink.words, block) : ~uint64_t{0};
    if (live != 0) store(sink.words, block, live & (sink.flip ^ test_block(d, block, test)));
  }
}

/// Fills or narrows the sink with `test(row)`, the mask of each vector.
template <class D, class Test>
HWY_INLINE void test_rows(D d, const WordSink sink, Test test) {
  // A loop of its own is worth its size only where a block is a few instructions.
  if (hn::MaxLanes(d) < 8 || sink.narrows) return test_live_blocks(d, sink, test);
  HWY_UNROLL(4)
  for (size_t block = 0; block < sink.blocks; ++block) {
    store(sink.words, block, sink.flip ^ test_block(d, block, test));
  }
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
