// From `Value`s to buffers, by the Arrow format and without the library's builders.
#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "support/generate.h"
#include "support/must.h"
#include "support/order.h"

namespace lanewise::test {
namespace {

using Bytes = std::vector<uint8_t>;
using Slots = std::vector<const Value*>;

void append(Bytes& bytes, uint64_t number, size_t width) {
  for (size_t i = 0; i < width; ++i) bytes.push_back(static_cast<uint8_t>(number >> 8 * i));
}

void append(Bytes& bytes, const std::string& text) {
  bytes.insert(bytes.end(), text.begin(), text.end());
}

/// Builds one level of an array. Its slots are the rows with others before and after them.
class Encoder {
 public:
  Encoder(Random& random, const Field& field, const Encoding& encoding)
      : random_(random), field_(field), type_(field.type), encoding_(encoding) {}

  Array encode(const Slots& rows, std::optional<size_t> offset) && {
    if (!offset) offset = random_.one_in(2) ? 0 : random_.below(type_.fields().empty() ? 70 : 10);
    for (size_t i = 0; i < *offset; ++i) slots_.push_back(junk(field_));
    slots_.insert(slots_.end(), rows.begin(), rows.end());
    if (!encoding_.guard && random_.one_in(2)) slots_.push_back(junk(field_));
    parts_ = {type_, rows.size(), *offset};

    for (const Value* slot : slots_) valid_.push_back(!slot->is_null());
    if (has_validity_buffer(type_.id()) && type_.id() != TypeId::kDictionary) fill_under_nulls();
    add_contents();
    if (has_validity_buffer(type_.id())) add_validity();
    return must(Array::make(std::move(parts_), encoding_.pool));
  }

 private:
  const Value* keep(Value value) { return &kept_.emplace_back(std::move(value)); }

  const Value* junk(const Field& field) {
    return keep(field.nullable && random_.one_in(4) ? Value() : random_value(random_, field.type));
  }

  void fill_under_nulls() {
    for (const Value*& slot : slots_) {
      if (slot->is_null()) {
        slot = slot->items.empty() ? keep(random_value(random_, type_)) : slot->items.data();
      }
    }
  }

  [[nodiscard]] Buffer buffer_of(const Bytes& bytes) const {
    if (!encoding_.guard) return must(Buffer::copy_of(bytes.data(), bytes.size(), encoding_.pool));
    auto memory = std::make_shared<Guarded>(bytes, *encoding_.guard);
    memory->make_read_only();
    return Buffer::borrow(memory->data(), bytes.size(), memory);
  }

  void add_buffer(const Bytes& bytes) { parts_.buffers.push_back(buffer_of(bytes)); }

  void add_child(size_t index, const Slots& rows) {
    parts_.children.push_back(
        Encoder(random_, type_.fields()[index], encoding_).encode(rows, std::nullopt));
  }

  Bytes packed(const std::vector<bool>& bits, size_t skipped = 0) {
    Bytes bytes((skipped + bits.size() + 7) / 8);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random_.next());
    for (size_t i = 0; i < bits.size(); ++i) {
      span::MutableBitSpan{bytes.data(), skipped}.set(i, bits[i]);
    }
    return bytes;
  }

  void add_validity() {
    const auto first = valid_.begin() + static_cast<ptrdiff_t>(parts_.offset);
    const auto last = first + static_cast<ptrdiff_t>(parts_.length);
    if (std::find(first, last, false) == last && !random_.one_in(4)) return;
    const size_t skipped = encoding_.hostile && random_.one_in(3) ? random_.below(64) : 0;
    parts_.validity = must(
        Bitmap::make(buffer_of(packed(valid_, skipped)), skipped + parts_.offset, parts_.length));
  }

  void add_contents() {
    using enum Layout;
    switch (type_.layout()) {
      case kNull:
        return;
      case kBoolean:
        return add_bits();
      case kPrimitive:
        return add_values();
      case kFixedBytes:
        return add_bytes(0);
      case kBytes:
        return add_bytes(4);
      case kLargeBytes:
        return add_bytes(8);
      case kByteViews:
        return add_views();
      case kFixedList:
        return add_lists(0);
      case kList:
        return add_lists(4);
      case kLargeList:
        return add_lists(8);
      case kListView:
        return add_list_views(4);
      case kLargeListView:
        return add_list_views(8);
      case kStruct:
        return add_fields();
      case kSparseUnion:
      case kDenseUnion:
        return add_union();
      case kDictionary:
        return add_dictionary();
      case kRunEnds:
        return add_runs();
    }
  }

  void add_bits() {
    std::vector<bool> bits;
    for (const Value* slot : slots_) bits.push_back(slot->is_true());
    add_buffer(packed(bits));
  }

  void add_values() {
    const size_t width = width_of(type_.value_type());
    Bytes bytes(slots_.size() * width);
    for (size_t i = 0; i < slots_.size(); ++i) {
      store_value(type_.value_type(), *slots_[i], &bytes[i * width]);
    }
    add_buffer(bytes);
  }

  void add_bytes(size_t offset_width) {
    Bytes offsets;
    Bytes data(offset_width > 0 ? random_.below(3) : 0, '?');
    append(offsets, data.size(), offset_width);
    for (const Value* slot : slots_) {
      append(data, slot->bytes);
      append(offsets, data.size(), offset_width);
    }
    if (offset_width > 0) add_buffer(offsets);
    add_buffer(data);
  }

  void add_views() {
    Bytes views;
    std::vector<Bytes> data(random_.between(1, 3));
    for (size_t i = 0; i < slots_.size(); ++i) {
      const std::string& text = slots_[i]->bytes;
      if (!valid_[i] && encoding_.hostile) {
        append(views, random_.next(), 8);
        append(views, random_.next(), 8);
        continue;
      }
      append(views, text.size(), 4);
      append(views,
             text.size() <= 12 ? text + std::string(12 - text.size(), '\0') : text.substr(0, 4));
      if (text.size() <= 12) continue;
      const size_t buffer = random_.below(data.size());
      append(views, buffer, 4);
      append(views, data[buffer].size(), 4);
      append(data[buffer], text);
    }
    add_buffer(views);
    for (const Bytes& bytes : data) add_buffer(bytes);
  }

  void add_lists(size_t offset_width) {
    Bytes offsets;
    Slots items;
    if (offset_width > 0 && random_.one_in(2)) items.push_back(junk(type_.fields()[0]));
    append(offsets, items.size(), offset_width);
    for (const Value* slot : slots_) {
      for (const Value& item : slot->items) items.push_back(&item);
      append(offsets, items.size(), offset_width);
    }
    if (offset_width > 0) add_buffer(offsets);
    add_child(0, items);
  }

  // Last row first, with gaps, and equal neighbours share their items.
  void add_list_views(size_t width) {
    std::vector<size_t> starts(slots_.size());
    Slots items;
    for (size_t i = slots_.size(); i-- > 0;) {
      if (i + 1 < slots_.size() && *slots_[i] == *slots_[i + 1]) {
        starts[i] = starts[i + 1];
        continue;
      }
      if (random_.one_in(8)) items.push_back(junk(type_.fields()[0]));
      starts[i] = items.size();
      for (const Value& item : slots_[i]->items) items.push_back(&item);
    }
    Bytes offsets;
    Bytes sizes;
    for (size_t i = 0; i < slots_.size(); ++i) {
      append(offsets, starts[i], width);
      append(sizes, slots_[i]->items.size(), width);
    }
    add_buffer(offsets);
    add_buffer(sizes);
    add_child(0, items);
  }

  void add_fields() {
    for (size_t field = 0; field < type_.fields().size(); ++field) {
      Slots column;
      for (const Value* slot : slots_) column.push_back(&slot->items.at(field));
      add_child(field, column);
    }
  }

  void add_union() {
    const bool is_dense = type_.id() == TypeId::kDenseUnion;
    std::vector<Slots> columns(type_.fields().size());
    Bytes ids;
    Bytes offsets;
    for (const Value* slot : slots_) {
      const int8_t id = slot->is_null() ? random_.pick(type_.type_ids())
                                        : static_cast<int8_t>(slot->items[0].bits);
      append(ids, static_cast<uint64_t>(id), 1);
      for (size_t field = 0; field < columns.size(); ++field) {
        if (type_.type_ids()[field] == id) {
          append(offsets, columns[field].size(), 4);
          columns[field].push_back(slot->is_null() ? keep({}) : &slot->items[1]);
        } else if (!is_dense || random_.one_in(8)) {
          columns[field].push_back(junk(type_.fields()[field]));
        }
      }
    }
    add_buffer(ids);
    if (is_dense) add_buffer(offsets);
    for (size_t field = 0; field < columns.size(); ++field) add_child(field, columns[field]);
  }

  // Unsorted, with a value that stands twice. A null is a null key or a key to a null.
  void add_dictionary() {
    const auto less = [](const Value* a, const Value* b) {
      return order_of(*a, *b, {.floats = FloatOrder::kTotal}) < 0;
    };
    std::map<const Value*, size_t, decltype(less)> known;
    const size_t width = width_of(value_type_of(type_.key_type()));
    const bool has_null_value = random_.one_in(2);
    Slots values;
    Bytes keys;
    for (size_t i = 0; i < slots_.size(); ++i) {
      if (!valid_[i] && !(has_null_value && random_.one_in(2))) {
        append(keys, encoding_.hostile ? random_.next() : 0, width);
        continue;
      }
      valid_[i] = true;
      if (i == slots_.size() / 2) known.erase(slots_[i]);
      const auto [entry, is_new] = known.emplace(slots_[i], values.size());
      if (is_new) values.push_back(slots_[i]);
      append(keys, entry->second, width);
    }
    if (!encoding_.hostile || random_.one_in(2)) {
      values.push_back(keep(random_value(random_, type_)));
    }
    if (width < 4 && values.size() >> (8 * width - 1) != 0) {
      throw std::length_error("too many values for the keys");
    }
    add_buffer(keys);
    add_child(0, values);
  }

  // Equal neighbours may still be in different runs.
  void add_runs() {
    Slots ends;
    Slots values;
    for (size_t i = 0; i < slots_.size(); ++i) {
      if (i + 1 < slots_.size() && *slots_[i] == *slots_[i + 1] && !random_.one_in(8)) continue;
      ends.push_back(keep(Value::of_signed(static_cast<int64_t>(i + 1))));
      values.push_back(slots_[i]);
    }
    add_child(0, ends);
    add_child(1, values);
  }

  Random& random_;
  const Field& field_;
  const DataType& type_;
  const Encoding& encoding_;
  std::deque<Value> kept_;
  Slots slots_;
  std::vector<bool> valid_;
  ArrayParts parts_;
};

}  // namespace

Array encode(Random& random, const DataType& type, const Rows& rows, const Encoding& encoding) {
  Slots slots;
  slots.reserve(rows.size());
  for (const Value& row : rows) slots.push_back(&row);
  const Field field{"", type};
  return Encoder(random, field, encoding).encode(slots, encoding.offset);
}

}  // namespace lanewise::test
