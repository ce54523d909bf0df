// A difference that a peer no longer has fails here, and must leave the list and the docs.
#include "peers/differences.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "peers/evaluate.h"

namespace lanewise::test {
namespace {

std::string answer(const Result<Array>& result) { return result ? to_string(*result) : "error"; }

TEST(Differences, EachIsShownByItsExample) {
  const std::vector<peers::Peer> all = peers::all_peers();
  for (const Difference& difference : known_differences()) {
    SCOPED_TRACE(testing::Message() << difference.peer << ": " << difference.summary);
    const auto peer = std::ranges::find(all, difference.peer, &peers::Peer::name);
    ASSERT_NE(peer, all.end());
    EXPECT_TRUE(difference.covers(difference.example));
    const std::string ours = answer(evaluate(difference.example));
    EXPECT_TRUE(ours.ends_with(difference.ours)) << ours;
    if (!difference.theirs) continue;
    const std::string theirs = answer(peer->evaluate(difference.example));
    EXPECT_TRUE(theirs.ends_with(*difference.theirs)) << theirs;
    EXPECT_NE(theirs, ours);
  }
}

}  // namespace
}  // namespace lanewise::test
