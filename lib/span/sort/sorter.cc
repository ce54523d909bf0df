#include "span/sort/sorter.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "lanewise/span/boolean.h"
#include "lanewise/span/words.h"

namespace lanewise::detail {
namespace {

/// Rows that are equal so far, and belong at `start` of the output.
struct Range {
  uint64_t* items;
  uint64_t* spare;
  size_t start;
  size_t count;
  /// If not, `items` is not written yet, and the rows are 0, 1, 2 and so on.
  bool is_listed = true;

  [[nodiscard]] Range part(size_t first, size_t size) const {
    return {items + first, spare + first, start + first, size};
  }
};

/// Where in the order a range's rows may first differ.
struct Place {
  /// The depth before the level's nulls are set apart.
  static constexpr size_t kAtNulls = SIZE_MAX;

  size_t level;
  size_t depth = kAtNulls;

  bool operator==(const Place&) const = default;
};

class Sorter {
 public:
  explicit Sorter(const SortJob& job)
      : job_(job),
        row_bits_(static_cast<int>(std::bit_width(job.length - 1))),
        row_mask_(low_bits(static_cast<size_t>(row_bits_))) {}

  void sort(Range range, Place place, size_t nesting) const {
    if (range.count == 0 || range.start >= job_.out.size()) return;
    while (place.level < job_.levels.size()) {
      if (range.count <= kFewRows || nesting > kDeepest) {
        return sort_by_comparing(range, place.level);
      }
      const SortLevel& level = job_.levels[place.level];
      if (place.depth == Place::kAtNulls) {
        if (level.validity.data != nullptr) range = set_nulls_apart(range, level, nesting);
        if (range.count == 0 || range.start >= job_.out.size()) return;
        place = level.keys != nullptr ? Place{place.level, 0} : Place{place.level + 1};
        continue;
      }
      if (const size_t wanted = job_.out.size() - range.start;
          wanted < range.count / kRowsPerWanted) {
        const size_t kept = keep_least(range, place, wanted);
        // Dropping rows is a split too, and counts towards the bound on them.
        if (kept < std::exchange(range.count, kept)) ++nesting;
        range.is_listed = true;
      } else {
        write_keys(rows_of(range), place, range.spare);
      }
      const KeySurvey survey = survey_keys({range.spare, range.count});
      if (survey.least != survey.greatest) return sort_by_keys(range, place, survey, nesting);
      place = after_key(range, place);
    }
    emit(range);
    if (job_.ties.data != nullptr) {
      span::fill_bits(job_.ties.subspan(range.start + 1, range.count - 1), true);
    }
  }

 private:
  /// With fewer rows than this for each that is wanted, sorting all beats selecting first.
  static constexpr size_t kRowsPerWanted = 4;
  /// So few rows are quicker to compare than to make keys for.
  static constexpr size_t kFewRows = 4;
  /// Input that keeps splitting off a few rows at a time is left to comparisons, which bounds both
  /// the stack and the time.
  static constexpr size_t kDeepest = 32;
  /// With fewer rows, a look for few distinct keys costs more than it can save.
  static constexpr size_t kLeastRowsToRank = 1024;
  /// With a tie for fewer rows than this, a visit to each costs more than a pass over all.
  static constexpr size_t kRowsPerDenseTie = 8;

  [[nodiscard]] SortRows rows_of(const Range& range) const {
    return {range.is_listed ? range.items : nullptr, range.count, row_mask_};
  }

  /// Whether no limit cuts it short.
  [[nodiscard]] bool is_whole(const Range& range) const {
    return range.count <= job_.out.size() - range.start;
  }

  void emit(Range range) const {
    range.count = std::min(range.count, job_.out.size() - range.start);
    unpack_rows(rows_of(range), job_.out.data() + range.start);
  }

  void emit_reversed(const Range& range) const {
    const SortRows rows = rows_of(range);
    uint32_t* out = job_.out.data() + range.start;
    const size_t count = std::min(rows.count, job_.out.size() - range.start);
    for (size_t i = 0; i < count; ++i) {
      store(out, i, static_cast<uint32_t>(rows[rows.count - 1 - i]));
    }
  }

  [[nodiscard]] Place after_key(const Range& tied, Place place) const {
    const std::optional<size_t> depth =
        job_.levels[place.level].keys->next_depth(rows_of(tied), place.depth);
    return depth ? Place{place.level, *depth} : Place{place.level + 1};
  }

  void write_keys(SortRows rows, Place place, uint64_t* out) const {
    const SortLevel& level = job_.levels[place.level];
    level.keys->write(rows, place.depth, level.descending ? ~uint64_t{0} : 0, out);
  }

  /// Whether only their row numbers order the rows that tie in this key.
  [[nodiscard]] bool is_last_key(Place place) const {
    return place.level + 1 == job_.levels.size() &&
           job_.levels[place.level].keys->key_count() == place.depth + 1;
  }

  /// Moves the rows that may be among the `wanted` least to the front of `range.items`, and their
  /// keys to `range.spare`, and returns how many they are. A first lot sets a bound; the rest pass
  /// through the L1 cache against it, and it tightens whenever the candidates have doubled.
  [[nodiscard]] size_t keep_least(const Range& range, Place place, size_t wanted) const {
    constexpr size_t kFirstRows = 8192;
    constexpr size_t kNextRows = 1024;
    const SortRows rows = rows_of(range);
    size_t done = std::min(rows.count, std::max(kFirstRows, kRowsPerWanted * wanted));
    write_keys(rows.part(0, done), place, range.spare);
    for (SortRows candidates = rows.part(0, done);;) {
      uint64_t bound = find_bound({range.spare, candidates.count}, wanted);
      size_t kept = keep_within(range.spare, candidates, bound, range.items);
      // Enough rows are kept already, so a later one that only ties cannot get in.
      if (done == rows.count || (is_last_key(place) && bound-- == 0)) return kept;
      for (const size_t room = 2 * kept; kept < room && done < rows.count;) {
        const SortRows next = rows.part(done, std::min(kNextRows, rows.count - done));
        write_keys(next, place, range.spare + kept);
        kept += keep_within(range.spare + kept, next, bound, range.items + kept);
        done += next.count;
      }
      candidates = {range.items, kept, row_mask_};
    }
  }

  /// Sorts the nulls, and returns the other rows.
  [[nodiscard]] Range set_nulls_apart(const Range& range, const SortLevel& level,
                                      size_t nesting) const {
    const size_t leading =
        split_rows(rows_of(range), level.validity, !level.nulls_first, range.items, range.spare);
    std::copy_n(range.spare, range.count - leading, range.items + leading);
    Range nulls = range.part(0, leading);
    Range values = range.part(leading, range.count - leading);
    if (!level.nulls_first) std::swap(nulls, values);
    sort(nulls, {level.after_nulls}, nesting + 1);
    return values;
  }

  /// The keys that items have above their rows: `bits` bits, of which the last are from `place`.
  struct Packed {
    int bits;
    Place place;
  };

  /// Moves from a level's last key to the next level's first, if every row has one there.
  bool move_to_joinable(Place& place) const {
    if (job_.levels[place.level].keys->key_count() != place.depth + 1 ||
        place.level + 1 == job_.levels.size())
      return false;
    const SortLevel& next = job_.levels[place.level + 1];
    if (next.keys == nullptr || next.validity.data != nullptr) return false;
    place = {place.level + 1, 0};
    return true;
  }

  /// Packs the keys in `range.spare`. While they leave ties likely and have room, the next columns
  /// join them, which spares sorting each group of ties apart.
  Packed pack(Range& range, Place place, const KeySurvey& survey) const {
    const SortRows rows = rows_of(range);
    pack_items(range.spare, survey, rows, 0, range.items);
    range.is_listed = true;
    Packed packed{survey.bits(), place};
    while (packed.bits < std::min(2 * row_bits_, 64 - row_bits_) && !survey.never_rises) {
      if (!move_to_joinable(packed.place)) break;
      write_keys(rows, packed.place, range.spare);
      const KeySurvey more = survey_keys({range.spare, range.count});
      if (more.bits() > 0) pack_items(range.spare, more, rows_of(range), packed.bits, range.items);
      packed.bits += more.bits();
    }
    return packed;
  }

  /// Whether the keys are few beside the rows, out of order, and all that is left to look at.
  [[nodiscard]] bool can_place_at_once(const Range& range, Place place,
                                       const KeySurvey& survey) const {
    return survey.greatest - survey.least < std::min(kMostCloseKeys, range.count) &&
           !survey.never_falls && !survey.never_rises && is_whole(range) &&
           job_.ties.data == nullptr && is_last_key(place);
  }

  /// Whether few distinct keys would save passes. The network takes any that fit an item in one.
  [[nodiscard]] bool should_rank(const Range& range, const KeySurvey& survey) const {
    if (range.count < kLeastRowsToRank || survey.never_falls || survey.never_rises) return false;
    if (has_network()) return range.count > kMostNetworkItems && survey.bits() > 64 - row_bits_;
    return survey.greatest - survey.least >= kMostCloseKeys;
  }

  /// The keys are in `range.spare`.
  void sort_by_keys(Range range, Place place, KeySurvey survey, size_t nesting) const {
    if ((survey.never_falls || survey.never_rises) &&
        find_tie({range.spare, range.count}, 64) == range.count) {
      return survey.never_falls ? emit(range) : emit_reversed(range);
    }
    if (should_rank(range, survey)) {
      if (const size_t distinct = rank_few_keys({range.spare, range.count}))
        survey = {0, distinct - 1, false, false};
    }
    if (can_place_at_once(range, place, survey)) {
      return place_close_keys(range.spare, survey, rows_of(range), job_.out.data() + range.start);
    }
    const Packed packed = pack(range, place, survey);
    const int item_bits = std::min(packed.bits, 64 - row_bits_);
    const bool is_one_key = packed.place == place;
    bool may_tie = !survey.never_rises;
    if (survey.never_rises) {
      // Reversed twice, ties keep their order.
      for_each_tie({range.items, range.count}, item_bits, [&](size_t first, size_t end) {
        std::reverse(range.items + first, range.items + end);
        may_tie = true;
        return true;
      });
      std::reverse(range.items, range.items + range.count);
    } else if (!survey.never_falls || (!is_one_key && !is_ascending({range.items, range.count}))) {
      uint64_t* work = job_.scratch + 2 * list_words(job_.count);
      if (sort_items({range.items, range.count}, range.spare, work, 0, item_bits) != range.items) {
        std::swap(range.items, range.spare);
      }
    }
    emit(range);
    if (!may_tie) return;

    if (item_bits == packed.bits) {
      refine(range, {range.items, item_bits, packed.place, true}, nesting);
    } else if (is_one_key && has_dense_ties(range, item_bits)) {
      refine_by_whole_keys(range, place, item_bits, nesting);
    } else {
      refine(range, {range.items, item_bits, place, false}, nesting);
    }
  }

  /// Whether the first items tie often, and all of the rows are wanted.
  [[nodiscard]] bool has_dense_ties(const Range& range, int bits) const {
    if (!is_whole(range)) return false;
    uint64_t ties = 0;
    const size_t sample = std::min(range.count - 1, kWordBits);
    mark_ties(range.items, bits, {bytes_of(&ties), 0, sample});
    return static_cast<size_t>(std::popcount(ties)) * kRowsPerDenseTie > sample;
  }

  /// One pass reads the keys of all groups, which overlaps its cache misses. Often it shows that
  /// the ties are duplicates.
  void refine_by_whole_keys(const Range& range, Place place, int bits, size_t nesting) const {
    write_keys(rows_of(range), place, range.spare);
    if (survey_keys({range.spare, range.count}).never_falls) {
      return refine(range, {range.spare, 64, place, true}, nesting);
    }
    for_each_tie({range.items, range.count}, bits, [&](size_t first, size_t end) {
      const Range tied = range.part(first, end - first);
      const KeySurvey survey = survey_keys({tied.spare, tied.count});
      if (survey.least == survey.greatest) {
        sort(tied, after_key(tied, place), nesting + 1);
      } else {
        sort_by_keys(tied, place, survey, nesting + 1);
      }
      return true;
    });
  }

  /// Neighbours whose `words` agree in `bits` leading bits are equal before `place`, and with
  /// `is_exact` in that key too.
  struct Ties {
    const uint64_t* words;
    int bits;
    Place place;
    bool is_exact;
  };

  void refine(const Range& range, const Ties& ties, size_t nesting) const {
    if (ties.is_exact && is_last_key(ties.place)) {
      if (job_.ties.data != nullptr) {
        mark_ties(ties.words, ties.bits, job_.ties.subspan(range.start + 1, range.count - 1));
      }
      return;
    }
    for_each_tie({ties.words, range.count}, ties.bits, [&](size_t first, size_t end) {
      const Range tied = range.part(first, end - first);
      sort(tied, ties.is_exact ? after_key(tied, ties.place) : ties.place, nesting + 1);
      return range.start + end < job_.out.size();
    });
  }

  [[nodiscard]] int compare(size_t left, size_t right, size_t index) const {
    while (index < job_.levels.size()) {
      const SortLevel& level = job_.levels[index++];
      if (level.validity.data != nullptr) {
        const bool is_valid = level.validity[left];
        if (is_valid != level.validity[right]) return is_valid == level.nulls_first ? 1 : -1;
        if (!is_valid) {
          index = level.after_nulls;
          continue;
        }
      }
      const int answer = level.keys != nullptr ? level.keys->compare(left, right) : 0;
      if (answer != 0) return (answer < 0) == level.descending ? 1 : -1;
    }
    return 0;
  }

  void sort_by_comparing(const Range& range, size_t level) const {
    const SortRows rows = rows_of(range);
    uint64_t* sorted = range.spare;
    for (size_t i = 0; i < rows.count; ++i) sorted[i] = rows[i];
    if (rows.count == 2) {
      const size_t first = compare(sorted[0], sorted[1], level) > 0 ? 1 : 0;
      sorted[0] = rows[first];
      sorted[1] = rows[1 - first];
    } else {
      std::sort(sorted, sorted + rows.count, [&](size_t left, size_t right) {
        const int answer = compare(left, right, level);
        return answer != 0 ? answer < 0 : left < right;
      });
    }
    for (size_t i = 0; i < std::min(rows.count, job_.out.size() - range.start); ++i) {
      store(job_.out.data(), range.start + i, static_cast<uint32_t>(sorted[i]));
      if (job_.ties.data != nullptr && i > 0) {
        job_.ties.set(range.start + i, compare(sorted[i - 1], sorted[i], level) == 0);
      }
    }
  }

  const SortJob& job_;
  int row_bits_;
  uint64_t row_mask_;
};

}  // namespace

void run_sort(const SortJob& job) {
  uint64_t* spare = job.scratch + list_words(job.count);
  Sorter(job).sort({job.scratch, spare, 0, job.count, job.is_listed}, {0}, 0);
}

}  // namespace lanewise::detail
