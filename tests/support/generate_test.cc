// The other tests are only as good as the model and the generator.
#include "support/generate.h"

#include <set>

#include "support/pool.h"
#include "support/run.h"
#include "support/types.h"

namespace lanewise::test {
namespace {

TEST(Support, TheListOfTypesHasEveryTypeId) {
  std::set<TypeId> ids;
  for (const DataType& type : all_types()) ids.insert(type.id());
  EXPECT_EQ(ids.size(), detail::kTypeTraits.size());
}

TEST(Support, EncodedRowsDecodeToThemselves) {
  for (size_t seed = 0; seed < all_types().size() + scaled(500); ++seed) {
    Random random(seed);
    TestPool pool;
    const DataType type = seed < all_types().size() ? all_types()[seed] : random_type(random);
    const Rows rows = random_rows(random, type, random.below(70));
    for (const DataType& stored : {type, comparable_type(random, type)}) {
      const Array array = encode(random, stored, rows, {.pool = &pool});
      ASSERT_EQ(difference(rows_of(array), rows), "") << stored << ", seed " << seed;
    }
  }
}

}  // namespace
}  // namespace lanewise::test
