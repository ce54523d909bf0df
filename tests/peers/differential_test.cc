// The same seeded requests to Lanewise, on each target, and to each peer.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "peers/arrow_cpp.h"
#include "peers/differences.h"
#include "peers/evaluate.h"
#include "support/generate.h"
#include "support/must.h"
#include "support/order.h"
#include "support/run.h"
#include "support/types.h"

namespace lanewise::peers {
static void PrintTo(const Peer& peer, std::ostream* stream) {
  *stream << peer.name << ' ' << peer.version;
}
}  // namespace lanewise::peers

namespace lanewise::test {
namespace {

using peers::Input;
using peers::Peer;
using peers::Request;
using Operations = std::vector<std::string>;

std::string to_string(const Request& request) {
  std::ostringstream text;
  text << request.operation;
  if (request.limit) text << ", limit " << *request.limit;
  for (const Input& input : request.inputs) {
    text << "\n  " << (input.is_scalar ? "scalar " : "") << input.array << ", "
         << test::to_string(input.order);
  }
  return text.str();
}

/// Whether a peer has no kernel for the types, which it may say in words alone.
bool is_refusal(const Result<Array>& result) {
  if (result || peers::is_unsupported(result)) return !result;
  const auto says = [&](const char* words) { return result.error().message.contains(words); };
  return says("not supported") || says("arrays of different types") || says("Nested comparison") ||
         says("Invalid comparison operation");
}

/// `value` with no float that the orders of floats disagree on: no NaN and no negative zero.
Value with_plain_floats(Value value) {
  if (value.kind == Value::Kind::kFloat && (value.is_nan() || value.real() == 0)) value.bits = 0;
  for (Value& item : value.items) item = with_plain_floats(std::move(item));
  return value;
}

/// Draws the inputs of one request.
class Draw : public Random {
 public:
  using Random::Random;

  Rows rows(const DataType& type, size_t count) { return tamed(random_rows(*this, type, count)); }
  Rows similar(const DataType& type, const Rows& to) {
    return tamed(similar_rows(*this, type, to));
  }

  /// Now and then in another layout or encoding.
  DataType comparable(const DataType& type) {
    return one_in(4) ? comparable_type(*this, type) : type;
  }

  /// The peers validate what lies under nulls, so nothing there points nowhere.
  Input column(const DataType& type, const Rows& rows) {
    return {encode(*this, type, rows, {.hostile = false})};
  }
  Input column(const DataType& type) { return column(type, rows(type, length)); }
  Input mask() { return column(TypeId::kBoolean, random_mask(*this, length)); }

  /// A column of `rows`, or now and then a scalar that is one of them.
  Input side(const DataType& type, const Rows& rows) {
    if (rows.empty() || !one_in(3)) return column(type, rows);
    return {column(type, {pick(rows)}).array, true};
  }

  Input indices(const DataType& type, size_t bound, size_t null_percent) {
    Rows rows(bound == 0 ? 0 : below(100));
    for (Value& row : rows) {
      if (!percent(null_percent)) row = Value::of_bits(type.value_type(), below(bound));
    }
    return column(type, rows);
  }

  Input ordered(Input input) {
    input.order.descending = one_in(2);
    input.order.nulls_first = one_in(2);
    return input;
  }

  const size_t length = one_in(8) ? below(300) : below(20);

 private:
  Rows tamed(Rows rows) const {
    if (has_plain_floats_) std::ranges::transform(rows, rows.begin(), with_plain_floats);
    return rows;
  }

  const bool has_plain_floats_ = one_in(2);
};

class Differential : public testing::TestWithParam<Peer> {
 protected:
  /// Runs `body` for each operation on each of `types`, and then on `random_types` others.
  void run(const Operations& operations, const Types& types, size_t random_types,
           const std::function<void(const std::string&, const DataType&, Draw&)>& body) {
    const size_t listed = types.size() * scaled(std::max<size_t>(4, 120 / types.size()));
    uint64_t seed = 0;
    for (const std::string& operation : operations) {
      for (size_t i = 0; i < listed + random_types; ++i) {
        SCOPED_TRACE("seed " + std::to_string(++seed));
        Draw draw(seed);
        body(operation, i < listed ? types[i % types.size()] : random_type(draw, 2), draw);
        if (HasFailure()) return;
      }
    }
    // So that no adapter or difference can empty the test unnoticed.
    for (const std::string& operation : operations) {
      EXPECT_EQ(agreements_[operation] == 0, lacks(operation)) << operation;
    }
  }

  /// Both must fail, or else give the same answer. Returns Lanewise's error, if any.
  std::optional<Error> check(Request request) {
    const bool is_arrow_rs = GetParam().name == "arrow-rs";
    for (Input& input : request.inputs) {
      input.order.floats = is_arrow_rs ? FloatOrder::kTotal : FloatOrder::kSql;
    }
    const Result<Array> ours = evaluate(request);
    std::optional<Error> error = ours ? std::nullopt : std::optional(ours.error());
    if (ours && !is_arrow_rs) expect_valid(request, *ours);
    const auto excuses = [&](const Difference& difference) {
      return difference.peer == GetParam().name && difference.covers(request);
    };
    if (std::ranges::any_of(known_differences(), excuses)) return error;
    const Result<Array> theirs = GetParam().evaluate(request);
    if (is_refusal(theirs)) return error;
    for_each_target([&] {
      EXPECT_EQ(disagreement(request, evaluate(request), theirs), "") << to_string(request);
    });
    if (ours && theirs) ++agreements_[request.operation];
    return error;
  }

 private:
  static bool lacks(const std::string& operation) {
    static const std::map<std::string_view, Operations> kLacking = {
        {"arrow-rs", {"div_wrapping", "shift_left", "shift_right"}},
        {"arrow-cpp", {"rem", "distinct", "not_distinct", "compare_pairs", "partition"}},
    };
    return std::ranges::count(kLacking.at(GetParam().name), operation) > 0;
  }

  /// Arrow C++ must find the inputs valid as Lanewise exports them, and then the result too.
  static void expect_valid(const Request& request, const Array& result) {
    for (const Input& input : request.inputs) {
      const std::string complaint = arrow_complaint(input.array);
      if (complaint.empty()) continue;
      EXPECT_TRUE(may_be_refused(input.array.type())) << complaint << ": " << to_string(request);
      return;
    }
    EXPECT_EQ(arrow_complaint(result), "") << to_string(request);
  }

  /// Arrow C++ limits the range of decimals, dates and times, and takes no runs of runs.
  static bool may_be_refused(const DataType& type) {
    const TypeId id = type.id();
    return is_decimal(id) || (id >= TypeId::kDate64 && id <= TypeId::kTime64) ||
           (id == TypeId::kRunEndEncoded && type.fields()[1].type.id() == id) ||
           std::ranges::any_of(type.fields(), may_be_refused, &Field::type);
  }

  static std::string disagreement(const Request& request, const Result<Array>& ours,
                                  const Result<Array>& theirs) {
    if (!ours) return theirs ? "only Lanewise fails: " + ours.error().message : "";
    if (!theirs) return "only the peer fails: " + theirs.error().message;
    // A peer may keep the extension's name apart from the array.
    if (ours->type() != theirs->type() && ours->type().extension_name().empty()) {
      return "the peer gives " + lanewise::to_string(theirs->type());
    }
    return difference(comparable(request, *ours), comparable(request, *theirs));
  }

  /// The rows of a result, without what the operation leaves open.
  static Rows comparable(const Request& request, const Array& result) {
    Rows rows = rows_of(result);
    const bool is_stable = GetParam().name == "arrow-cpp" && !request.limit;
    if (request.operation.ends_with("sort_to_indices") && !is_stable) {
      for (Value& row : rows) {
        Rows keys;
        for (const Input& key : request.inputs) keys.push_back(value_at(key.array, row.bits));
        row = Value::of_items(std::move(keys));
      }
    }
    const Operations computing{"add", "sub", "mul", "div", "rem"};
    if (std::ranges::count(computing, request.operation.substr(0, 3)) > 0) {
      std::ranges::transform(rows, rows.begin(), without_nan_payloads);
    }
    return rows;
  }

  std::map<std::string, size_t> agreements_;
};

INSTANTIATE_TEST_SUITE_P(Peers, Differential, testing::ValuesIn(peers::all_peers()),
                         [](const auto& info) {
                           return info.param.name == "arrow-rs" ? "ArrowRs" : "ArrowCpp";
                         });

TEST_P(Differential, Arithmetic) {
  const Operations unary{"neg", "abs", "neg_wrapping", "abs_wrapping", "bit_not"};
  const auto body = [&](const std::string& operation, const DataType& type, Draw& draw) {
    Rows left = draw.rows(type, draw.length);
    Rows right = draw.rows(type, draw.length);
    if (operation.starts_with("shift") && !draw.one_in(4)) {
      const size_t width = 8 * width_of(type.value_type());
      for (Value& count : right) count = Value::of_bits(type.value_type(), draw.below(width));
    }
    Request request{operation, {draw.column(type, left)}};
    if (std::ranges::count(unary, operation) == 0) request.inputs.push_back(draw.side(type, right));
    if (request.inputs.back().is_scalar && draw.one_in(2)) std::ranges::reverse(request.inputs);
    Input& column = request.inputs[request.inputs[0].is_scalar ? 1 : 0];

    // Each row that fails must fail alone too. Then it is hidden under a null, until none is left.
    while (const std::optional<Error> error = check(request)) {
      ASSERT_TRUE(error->row) << error->message;
      const size_t row = *error->row;
      Request alone = request;
      for (Input& input : alone.inputs) {
        if (!input.is_scalar) input.array = input.array.slice(row, 1);
      }
      ASSERT_TRUE(check(alone));
      left[row] = Value::null_over(left[row]);
      column = draw.column(type, left);
    }
  };
  run({"add", "sub", "mul", "div", "rem", "neg", "abs", "add_wrapping", "sub_wrapping",
       "mul_wrapping", "div_wrapping", "neg_wrapping", "abs_wrapping", "least", "greatest"},
      number_types(), 0, body);
  run({"shift_left", "shift_right", "shift_left_wrapping", "shift_right_wrapping", "bit_and",
       "bit_or", "bit_xor", "bit_not"},
      integer_types(), 0, body);
}

TEST_P(Differential, Boolean) {
  run({"not", "and", "or", "xor", "and_not", "and_kleene", "or_kleene", "all_of", "any_of"},
      {TypeId::kBoolean}, 0, [&](const std::string& operation, const DataType&, Draw& draw) {
        Request request{operation, {draw.mask()}};
        const size_t count = operation.ends_with("_of") ? draw.between(1, 6) : 2;
        while (operation != "not" && request.inputs.size() < count) {
          request.inputs.push_back(draw.mask());
        }
        check(request);
      });
}

TEST_P(Differential, Nulls) {
  run({"is_null", "is_not_null"}, all_types(), scaled(200),
      [&](const std::string& operation, const DataType& type, Draw& draw) {
        check({operation, {draw.column(type)}});
      });
}

TEST_P(Differential, Comparison) {
  run({"eq", "neq", "lt", "lt_eq", "gt", "gt_eq", "distinct", "not_distinct", "between",
       "narrow_lt"},
      all_types(), scaled(100),
      [&](const std::string& operation, const DataType& type, Draw& draw) {
        const Rows rows = draw.rows(type, draw.length);
        const DataType other = draw.comparable(type);
        Request request{operation,
                        {draw.column(type, rows), draw.side(other, draw.similar(type, rows))}};
        if (operation == "between") {
          request.inputs.push_back(draw.side(type, draw.similar(type, rows)));
        } else if (draw.one_in(2)) {
          std::ranges::reverse(request.inputs);
        }
        if (operation == "narrow_lt") request.inputs.insert(request.inputs.begin(), draw.mask());
        check(request);
      });
}

TEST_P(Differential, Comparator) {
  run({"compare_pairs"}, all_types(), scaled(500),
      [&](const std::string& operation, const DataType& type, Draw& draw) {
        const Rows rows = draw.rows(type, draw.length);
        const DataType other = draw.comparable(type);
        Rows left_rows;
        Rows right_rows;
        for (size_t row = 0; row < rows.size(); ++row) {
          left_rows.push_back(Value::of_unsigned(row));
          right_rows.push_back(Value::of_unsigned(draw.one_in(2) ? row : draw.below(rows.size())));
        }
        check(
            {operation,
             {draw.ordered(draw.column(type, rows)), draw.column(other, draw.similar(type, rows)),
              draw.column(TypeId::kUInt32, left_rows), draw.column(TypeId::kUInt32, right_rows)}});
      });
}

TEST_P(Differential, Selection) {
  run({"filter", "filter_prepared", "nullif", "take", "if_else", "concat"}, all_types(),
      scaled(200), [&](const std::string& operation, const DataType& type, Draw& draw) {
        Request request{operation, {draw.column(type)}};
        std::vector<Input>& inputs = request.inputs;
        if (operation == "take") {
          const DataType& index_type = draw.pick(integer_types());
          inputs.push_back(
              draw.indices(index_type, std::min<size_t>(draw.length, 128), draw.pick({0, 20})));
        } else if (operation == "if_else") {
          inputs.push_back(draw.side(type, draw.rows(type, draw.length)));
          if (draw.one_in(2)) std::ranges::reverse(inputs);
          inputs.insert(inputs.begin(), draw.mask());
        } else if (operation == "concat") {
          for (size_t more = draw.below(3); more > 0; --more) inputs.push_back(draw.column(type));
        } else {
          inputs.push_back(draw.mask());
        }
        check(request);
      });
  run({"mask_to_indices"}, {TypeId::kBoolean}, 0,
      [&](const std::string& operation, const DataType&, Draw& draw) {
        check({operation, {draw.mask()}});
      });
}

TEST_P(Differential, Sorting) {
  run({"sort", "sort_to_indices", "lexsort_to_indices", "rank", "partition"}, all_types(),
      scaled(200), [&](const std::string& operation, const DataType& type, Draw& draw) {
        Request request{operation, {draw.ordered(draw.column(type))}};
        if (operation == "lexsort_to_indices" || operation == "partition") {
          request.inputs.push_back(draw.ordered(draw.column(draw.pick(number_types()))));
          if (draw.one_in(2)) {
            request.inputs.insert(request.inputs.begin(), draw.ordered(draw.mask()));
          }
        }
        if (operation.contains("sort") && draw.one_in(3)) {
          request.limit = draw.below(draw.length + 2);
        }
        check(request);
      });
}

}  // namespace
}  // namespace lanewise::test
