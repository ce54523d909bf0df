// Random histories of slicing, copying, dropping, exporting and working in place. Whatever happens
// to the others, each array that is alive must keep matching its plain vector.
#include <utility>

#include "lanewise/compute/arithmetic.h"
#include "lanewise/compute/boolean.h"
#include "lanewise/compute/closure.h"
#include "lanewise/compute/comparison.h"
#include "lanewise/compute/selection.h"
#include "lanewise/interop/c_data.h"
#include "support/expect.h"
#include "support/generate.h"

namespace lanewise::test {
namespace {

constexpr size_t kMostArrays = 8;

struct Entry {
  Array array;
  Rows rows;

  [[nodiscard]] bool is_mask() const { return array.type().id() == TypeId::kBoolean; }
  void cut(size_t start, size_t count) {
    array = std::move(array).slice(start, count);
    rows.erase(rows.begin(), rows.begin() + static_cast<ptrdiff_t>(start));
    rows.resize(count);
  }
};

struct Export {
  ArrowArray array;
  ArrowSchema schema;
  Rows rows;
};

Value wrapped(uint64_t bits) { return Value::of_bits(ValueType::kUInt32, bits); }

class Model {
 public:
  explicit Model(size_t seed) : random_(seed) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model() {
    while (!exports_.empty()) import_last();
  }

  void step() {
    if (live_.size() < 2) return live_.push_back(fresh(random_.one_in(2), random_.below(200)));
    std::swap(live_.back(), live_[random_.below(live_.size())]);
    Entry entry = std::move(live_.back());
    live_.pop_back();
    if (live_.size() >= kMostArrays || random_.one_in(8)) return;
    act_on(entry);
    live_.push_back(std::move(entry));
  }

  [[nodiscard]] std::string complaint() const {
    for (const Entry& entry : live_) {
      if (std::string text = difference(rows_of(entry.array), entry.rows); !text.empty()) {
        return text;
      }
    }
    return {};
  }

  size_t reuses = 0;
  size_t refusals = 0;

 private:
  Entry fresh(bool is_mask, size_t length) {
    const DataType type = is_mask ? TypeId::kBoolean : TypeId::kUInt32;
    Rows rows = random_rows(random_, type, length);
    return {encode(random_, type, rows, {.pool = &pool_}), std::move(rows)};
  }

  /// Part of a live array if one fits, so that the two sides often share memory.
  Entry partner(bool is_mask, size_t length) {
    for (Entry other : live_) {
      if (other.is_mask() != is_mask || other.rows.size() < length || random_.one_in(3)) continue;
      other.cut(random_.between(0, other.rows.size() - length), length);
      return other;
    }
    return fresh(is_mask, length);
  }

  void act_on(Entry& entry) {
    const size_t length = entry.rows.size();
    switch (random_.below(10)) {
      case 0:
        return live_.push_back(entry);
      case 1: {
        const size_t start = random_.below(length / 4);
        return entry.cut(start, length - start - random_.below(length / 4));
      }
      case 2:
        exports_.push_back({{}, {}, entry.rows});
        return must(
            export_array(entry.array, &exports_.back().array, &exports_.back().schema, &pool_));
      case 3:
        return exports_.empty() ? live_.push_back(fresh(false, length)) : import_last();
      case 4:
        return share_validity(entry);
      case 5:
        return select(entry, partner(true, length));
      case 6:
        return entry.is_mask() ? narrow_by(entry, partner(false, length)) : increment(entry);
      case 7:
        return choose(entry, partner(true, length), partner(entry.is_mask(), length));
      default:
        return combine(entry, partner(entry.is_mask(), length));
    }
  }

  void import_last() {
    Export& last = exports_.back();
    live_.push_back({must(import_array(&last.array, &last.schema)), last.rows});
    EXPECT_EQ(difference(rows_of(live_.back().array), last.rows), "")
        << "it changed while exported";
    exports_.pop_back();
  }

  // One array's validity becomes another's values.
  void share_validity(const Entry& entry) {
    Rows rows;
    for (const Value& row : entry.rows) rows.push_back(Value::of_bool(!row.is_null()));
    live_.push_back({must(is_not_null(entry.array, &pool_)), std::move(rows)});
  }

  void increment(Entry& entry) {
    const bool was_reusable = entry.array.is_reusable();
    auto result =
        unary_mut(must(std::move(entry.array).as<uint32_t>()), [](uint32_t x) { return x + 1; });
    EXPECT_EQ(result.has_value(), was_reusable);
    ++(result ? reuses : refusals);
    entry.array = result ? std::move(*result) : std::move(result.error().array);
    for (Value& row : entry.rows) {
      if (was_reusable && !row.is_null()) row = wrapped(row.bits + 1);
    }
  }

  void combine(Entry& entry, const Entry& other) {
    const bool is_mask = entry.is_mask();
    const bool is_kleene = is_mask && random_.one_in(2);
    const Operand left(std::move(entry.array));
    entry.array = is_mask ? must((is_kleene ? or_kleene : xor_)(left, other.array, &pool_))
                          : must(sub_wrapping(other.array, left, &pool_));
    for (size_t i = 0; i < entry.rows.size(); ++i) {
      Value& row = entry.rows[i];
      const Value& with = other.rows[i];
      if (is_kleene && (row.is_true() || with.is_true())) {
        row = Value::of_bool(true);
      } else if (row.is_null() || with.is_null()) {
        row = {};
      } else {
        row = wrapped(is_mask ? row.bits ^ with.bits : with.bits - row.bits);
      }
    }
  }

  void narrow_by(Entry& mask, const Entry& column) {
    mask.array = must(narrow(std::move(mask.array), column.array, CompareOp::kGt, 1, {}, &pool_));
    for (size_t i = 0; i < mask.rows.size(); ++i) {
      mask.rows[i] = Value::of_bool(mask.rows[i].is_true() && column.rows[i].bits > 1);
    }
  }

  void select(Entry& entry, const Entry& mask) {
    const bool filters = random_.one_in(2);
    entry.array = must(filters ? filter(std::move(entry.array), mask.array, &pool_)
                               : nullif(std::move(entry.array), mask.array, &pool_));
    Rows rows;
    for (size_t i = 0; i < mask.rows.size(); ++i) {
      if (filters && mask.rows[i].is_true()) rows.push_back(entry.rows[i]);
      if (!filters) rows.push_back(mask.rows[i].is_true() ? Value() : entry.rows[i]);
    }
    entry.rows = std::move(rows);
  }

  void choose(Entry& entry, const Entry& mask, const Entry& other) {
    entry.array = must(if_else(mask.array, other.array, std::move(entry.array), &pool_));
    for (size_t i = 0; i < mask.rows.size(); ++i) {
      if (mask.rows[i].is_true()) entry.rows[i] = other.rows[i];
    }
  }

  TestPool pool_;
  Random random_;
  std::vector<Entry> live_;
  std::vector<Export> exports_;
};

TARGET_TEST(Model, NoHistoryChangesAnArrayThatIsStillHeld) {
  size_t reuses = 0;
  size_t refusals = 0;
  for (size_t seed = 0; seed < 2 + scaled(30); ++seed) {
    Model model(seed);
    for (size_t step = 0; step < 250; ++step) {
      model.step();
      ASSERT_EQ(model.complaint(), "") << "seed " << seed << ", step " << step;
    }
    reuses += model.reuses;
    refusals += model.refusals;
  }
  EXPECT_GT(reuses, 0U);
  EXPECT_GT(refusals, 0U);
}

}  // namespace
}  // namespace lanewise::test
