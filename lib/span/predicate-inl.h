// The loop of every per-target predicate.

#if defined(LANEWISE_SPAN_PREDICATE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef LANEWISE_SPAN_PREDICATE_INL_H_
#undef LANEWISE_SPAN_PREDICATE_INL_H_
#else
#define LANEWISE_SPAN_PREDICATE_INL_H_
#endif

#include "span/predicate.h"
#include "span/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace lanewise::detail::HWY_NAMESPACE {

/// Fills or narrows the sink with `answer(first_row)`, the word of each block that needs one.
template <class Answer>
HWY_INLINE void for_each_block(WordSink sink, Answer answer) {
  for (size_t block = 0; block < sink.blocks; ++block) {
    const uint64_t live = sink.narrows ? load<uint64_t>(sink.words, block) : ~uint64_t{0};
    if (live == 0) continue;
    store(sink.words, block, live & (answer(block * kBlockRows) ^ sink.flip));
  }
}

/// The same from `test(row)`, the mask of each vector.
template <class D, class Test>
HWY_INLINE void test_rows(D d, WordSink sink, Test test) {
  for_each_block(sink, [&](size_t first) LANEWISE_LAMBDA {
    return word_where(d, [&](size_t row) LANEWISE_LAMBDA { return test(first + row); });
  });
}

}  // namespace lanewise::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
