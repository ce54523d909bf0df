// What every span kernel must get right: its answer at every length and bit offset, with no
// allocation, and with nothing read or written outside its views.
#include <algorithm>
#include <cstring>
#include <deque>
#include <utility>

#include "support/checks.h"
#include "support/generate.h"
#include "support/heap.h"
#include "support/run.h"

namespace lanewise::test {
namespace {

using Bytes = std::vector<uint8_t>;

/// The bytes that hold some bits or values. Other bits in the first and last byte are random.
struct Image {
  Bytes bytes;
  /// Of a view's first bit from its pointer, which may lie up to 7 bytes before `bytes`.
  size_t offset = 0;
};

Bytes random_bytes(Random& random, size_t count) {
  Bytes bytes(count);
  for (size_t i = 0; i < count; i += 8) {
    const uint64_t word = random.next();
    std::memcpy(&bytes[i], &word, std::min<size_t>(8, count - i));
  }
  return bytes;
}

Image random_bits(Random& random, size_t length, size_t offset) {
  return {random_bytes(random, length == 0 ? 0 : span::bytes_for(offset % 8 + length)), offset};
}

void set_bit(Image& image, size_t index, bool value) {
  span::MutableBitSpan{image.bytes.data(), image.offset % 8}.set(index, value);
}

bool is_boolean(const DataType& type) { return type.id() == TypeId::kBoolean; }

/// Writes those rows over `image` that are not null.
void paint(Image& image, const DataType& type, const Rows& rows) {
  for (size_t row = 0; row < rows.size(); ++row) {
    if (rows[row].is_null() && rows[row].items.empty()) continue;
    const Value& value = rows[row].is_null() ? rows[row].items[0] : rows[row];
    if (is_boolean(type)) {
      set_bit(image, row, value.is_true());
    } else {
      store_value(type.value_type(), value, &image.bytes[row * width_of(type.value_type())]);
    }
  }
}

/// A case in bytes. Case `index` puts its first three bitmaps at the shifts that are the octal
/// digits of `index`, so 512 cases have every combination.
class Scene {
 public:
  Scene(const Kernel& kernel, const Case& inputs, size_t index, Random& random)
      : kernel_(kernel),
        inputs_(inputs),
        expected_(kernel.reference(inputs)),
        random_(random),
        shifts_(index) {
    out_length_ = expected_.rows.size();
    out_ = add(blank(expected_.type, out_length_));
    for (const Argument& column : inputs.columns) {
      Image values = blank(column.type, column.rows.size());
      paint(values, column.type, column.rows);
      columns_.push_back({add(std::move(values))});
    }
    for (size_t i = 0; i < columns_.size(); ++i) add_null_bitmaps(inputs[i], columns_[i]);
    if (kernel.family.equal_lengths && std::ranges::any_of(columns_, [](const Images& column) {
          return column.validity.has_value();
        })) {
      joint_validity_ =
          add_bits(inputs.length(), [&](size_t row) { return !Row{inputs, row}.has_null(); });
    }
    if (kernel.family.writes_validity) out_validity_ = add(blank(TypeId::kBoolean, out_length_));
    if (kernel.family.scratch_bytes != nullptr) {
      scratch_ = add({Bytes(kernel.family.scratch_bytes(inputs.length()), 0xA5)});
    }
  }

  /// Puts everything in guarded memory, with the output over the `donor` column if there is one.
  void place(Placement placement, std::optional<size_t> donor) {
    memory_.clear();
    for (const Image& image : images_) memory_.emplace_back(image.bytes, placement);
    written_ = donor ? columns_[*donor].values : out_;
    accepted_.clear();
  }

  /// Runs the kernel on the active target, and returns what is wrong.
  std::string judge() {
    const span::Status status = run();
    if (heap_calls_ > 0) return "it allocated";
    for (size_t i = 0; i < images_.size(); ++i) {
      if (!memory_[i].margins_are_intact() || !is_intact_outside_output(i)) {
        return "it wrote outside its output";
      }
    }
    // Decoding is slow, and most targets write just the bytes that the last one did.
    const Bytes output = contents_of_output();
    if (status && !accepted_.empty() && output == accepted_) return {};
    const Answer actual = answer(status);
    if (status) accepted_ = output;
    if (std::string text = verdict(kernel_, inputs_, actual, expected_); !text.empty()) return text;
    const uint64_t digest = digest_of(actual);
    return digest == std::exchange(digest_, digest).value_or(digest) ? "" : "targets disagree";
  }

  span::Status run() {
    for (size_t i = 0; i < images_.size(); ++i) {
      std::ranges::copy(images_[i].bytes, memory_[i].data());
    }
    SpanCall call{inputs_};
    for (size_t i = 0; i < columns_.size(); ++i) {
      const size_t length = inputs_[i].rows.size();
      const Images& column = columns_[i];
      call.views.push_back({{memory_[column.values].data(), inputs_[i].form != Form::kColumn},
                            bits(column.values, length),
                            bits(column.validity, length),
                            bits(column.truth.value_or(column.values), length)});
    }
    call.joint_validity = bits(joint_validity_, inputs_.length());
    call.out = memory_[written_].data();
    call.out_length = out_length_;
    call.out_bits = bits(written_, out_length_);
    call.out_validity = bits(out_validity_, out_length_);
    if (scratch_) call.scratch = {memory_[*scratch_].data(), memory_[*scratch_].size()};

    const size_t before = heap_allocations();
    const span::Status status = kernel_.on_spans(call);
    heap_calls_ = heap_allocations() - before;
    return status;
  }

  [[nodiscard]] Answer answer(span::Status status) const {
    if (!status) return {{}, {}, status.error().code, status.error().row};
    Answer actual{expected_.type, Rows(out_length_)};
    const ValueType type = expected_.type.value_type();
    const span::BitSpan out = bits(written_, out_length_);
    const span::BitSpan validity = bits(out_validity_, out_length_);
    for (size_t row = 0; row < out_length_; ++row) {
      if (out_validity_ ? !validity[row] : !expected_.error && expected_.rows[row].is_null()) {
        continue;
      }
      actual.rows[row] = is_boolean(expected_.type)
                             ? Value::of_bool(out[row])
                             : load_value(type, out.data + row * width_of(type));
    }
    return actual;
  }

 private:
  /// Positions in `images_`.
  struct Images {
    size_t values;
    std::optional<size_t> validity = std::nullopt;
    std::optional<size_t> truth = std::nullopt;
  };

  size_t add(Image image) {
    images_.push_back(std::move(image));
    return images_.size() - 1;
  }

  Image blank(const DataType& type, size_t length) {
    if (!is_boolean(type)) return {random_bytes(random_, length * width_of(type.value_type()))};
    const size_t shift =
        ++bitmaps_ <= 3 ? std::exchange(shifts_, shifts_ / 8) % 8 : random_.below(8);
    return random_bits(random_, length, shift + 8 * random_.below(8));
  }

  template <class Bit>
  size_t add_bits(size_t length, Bit bit) {
    Image image = blank(TypeId::kBoolean, length);
    for (size_t row = 0; row < length; ++row) set_bit(image, row, bit(row));
    return add(std::move(image));
  }

  void add_null_bitmaps(const Argument& column, Images& images) {
    const Rows& rows = column.rows;
    if (std::ranges::none_of(rows, &Value::is_null)) return;
    images.validity = add_bits(rows.size(), [&](size_t row) { return !rows[row].is_null(); });
    if (is_boolean(column.type)) {
      images.truth = add_bits(rows.size(), [&](size_t row) { return rows[row].is_true(); });
    }
  }

  [[nodiscard]] span::MutableBitSpan bits(std::optional<size_t> image, size_t length) const {
    if (!image) return {};
    const size_t offset = images_[*image].offset;
    return {memory_[*image].data() - offset / 8, offset, length};
  }

  [[nodiscard]] bool is_intact_outside_output(size_t index) const {
    if (index == scratch_) return true;
    const Bytes& before = images_[index].bytes;
    const uint8_t* after = memory_[index].data();
    if (index != written_ && index != out_validity_) {
      return std::equal(before.begin(), before.end(), after);
    }
    const bool has_bits = index == out_validity_ || is_boolean(expected_.type);
    const size_t first = images_[index].offset % 8;
    const size_t end =
        first + out_length_ * (has_bits ? 1 : 8 * width_of(expected_.type.value_type()));
    const auto same = [&](size_t bit) {
      return ((before[bit / 8] ^ after[bit / 8]) >> bit % 8 & 1) == 0;
    };
    for (size_t bit = 0; bit < 8 * before.size(); ++bit) {
      if (bit == first) bit = end;
      if (bit < 8 * before.size() && !same(bit)) return false;
    }
    return true;
  }

  [[nodiscard]] Bytes contents_of_output() const {
    Bytes bytes;
    for (const size_t index : {written_, out_validity_.value_or(written_)}) {
      bytes.insert(bytes.end(), memory_[index].data(),
                   memory_[index].data() + memory_[index].size());
    }
    return bytes;
  }

  const Kernel& kernel_;
  const Case& inputs_;
  const Answer expected_;
  Random& random_;
  size_t shifts_;
  size_t bitmaps_ = 0;

  std::vector<Image> images_;
  std::vector<Images> columns_;
  size_t out_ = 0;
  size_t out_length_ = 0;
  std::optional<size_t> joint_validity_;
  std::optional<size_t> out_validity_;
  std::optional<size_t> scratch_;

  std::deque<Guarded> memory_;
  size_t written_ = 0;
  size_t heap_calls_ = 0;
  Bytes accepted_;
  std::optional<uint64_t> digest_;
};

std::optional<size_t> required_donor(const Family& family) {
  if (family.in_place == InPlace::kOnly) return family.donors[0];
  return std::nullopt;
}

void check_case(const Kernel& kernel, const DataType& type, size_t index,
                std::optional<size_t> length) {
  const Family& family = kernel.family;
  Random random = random_for(kernel, index * 256 + static_cast<size_t>(type.id()));
  // Past two steps of four bitmap vectors, and now and then past the largest chunk.
  if (!length) {
    length = random.one_in(10) ? random.between(8'000, 17'000) : random.between(300, 4'300);
  }
  const Case inputs = family.draw(random, {type, *length, true});
  Scene scene(kernel, inputs, index, random);

  const auto check = [&](Placement placement, std::optional<size_t> donor) {
    scene.place(placement, donor);
    for_each_target([&] {
      const std::string complaint = scene.judge();
      ASSERT_TRUE(complaint.empty())
          << complaint << "\nin case " << index << ", placement " << static_cast<int>(placement)
          << (donor ? ", in place" : "") << to_string(inputs);
    });
  };
  for (const Placement placement : {Placement::kPageEnd, Placement::kPageStart, Placement::kOdd}) {
    check(placement, required_donor(family));
  }
  if (family.donors.empty() || required_donor(family)) return;
  const size_t donor = random.pick(family.donors);
  if (donor < inputs.columns.size() && inputs[donor].form == Form::kColumn) {
    check(Placement::kPageEnd, donor);
  }
}

}  // namespace

span::Status SpanCall::wrote(span::Result<size_t> count) const {
  if (!count) return tl::unexpected(count.error());
  EXPECT_EQ(*count, out_length) << "rows written";
  return {};
}

void check_spans(const Kernel& kernel) {
  // A prime above every count, so that a run that is scaled down still spreads over all lengths.
  constexpr size_t kStride = 7919;
  const Family& family = kernel.family;
  for (const DataType& type : family.span_types.empty() ? family.types : family.span_types) {
    // Every length past a word of rows and four of the widest vectors; then some longer ones.
    const size_t every_length = is_boolean(type) ? 512 : 70 + 256 / width_of(type.value_type());
    const size_t count = every_length + (is_boolean(type) ? 128 : 6);
    for (size_t index = 0; index < scaled(count) && !testing::Test::HasFailure(); ++index) {
      const size_t length = (index + 1) * kStride % count;
      check_case(kernel, type, index, length < every_length ? std::optional(length) : std::nullopt);
    }
  }
}

Answer run_on_spans(const Kernel& kernel, const Case& inputs, Random& random) {
  Scene scene(kernel, inputs, random.next(), random);
  scene.place(Placement::kPageEnd, required_donor(kernel.family));
  return scene.answer(scene.run());
}

}  // namespace lanewise::test
