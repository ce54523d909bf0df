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

/// Fills or narrows the sink with `test(row)`, the mask of each vector.
template <class D, class Test>
HWY_INLINE void test_rows(D d, const WordSink& sink, Test test) {
  uint8_t* words = sink.words;
  const size_t blocks = sink.blocks;
  const auto answer = [&, flip = sink.flip](size_t block) LANEWISE_LAMBDA {
    return flip ^ word_where(d, [&](size_t row)
                                    LANEWISE_LAMBDA { return test(block * kBlockRows + row); });
  };
  // A loop of its own is worth its size only where a block is a few instructions.
  if (hn::MaxLanes(d) >= 16 && !sink.narrows) {
    HWY_UNROLL(4)
    for (size_t block = 0; block < blocks; ++block) store(words, block, answer(block));
    return;
  }
  const uint64_t assumed = sink.narrows ? 0 : ~uint64_t{0};
  for (size_t block = 0; block < blocks; ++block) {
    const uint64_t live = assumed != 0 ? assumed : load<uint64_t>(words, block);
    if (live != 0) store(words, block, live & answer(block));
  }
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
