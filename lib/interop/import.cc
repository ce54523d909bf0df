#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>

#include "array/rows.h"
#include "base/errors.h"
#include "interop/format.h"
#include "lanewise/interop/c_data.h"

namespace lanewise {
namespace detail {
namespace {

template <class CStruct>
bool is_live(const CStruct* c) {
  return c != nullptr && c->release != nullptr;
}

/// Takes a C struct over from its producer, and releases it when it goes.
template <class CStruct>
class Adopted {
 public:
  explicit Adopted(CStruct* source) {
    if (!is_live(source)) return;
    value_ = *source;
    source->release = nullptr;
  }
  Adopted(Adopted&& other) noexcept : Adopted(&other.value_) {}
  ~Adopted() {
    if (value_.release != nullptr) value_.release(&value_);
  }

  const CStruct& operator*() const { return value_; }

 private:
  CStruct value_{};
};

template <class... Parts>
Failure invalid(const Parts&... parts) {
  return failure(ErrorCode::kInvalid, parts...);
}

/// Where a struct hangs from its parent: the index of a child, or one of these.
constexpr size_t kRoot = SIZE_MAX;
constexpr size_t kDictionary = SIZE_MAX - 1;

std::string label_of(std::string_view name, size_t place) {
  if (place == kDictionary) return "dictionary: ";
  if (!name.empty()) return text("field '", name, "': ");
  return place == kRoot ? "" : text("child ", place, ": ");
}

/// Puts the field's label before an error, so that it ends up with the whole path.
template <class T>
Result<T> in_field(std::string_view name, size_t place, Result<T> result) {
  if (!result) result.error().message.insert(0, label_of(name, place));
  return result;
}

template <class CStruct>
Status check_usable(const CStruct* c, const char* kind) {
  if (!is_live(c)) return invalid("the ", kind, " is null or released");
  if (c->n_children < 0 || (c->n_children > 0 && c->children == nullptr)) {
    return invalid("the ", kind, " has no list of its ", c->n_children, " children");
  }
  return {};
}

class SchemaImporter {
 public:
  Result<Field> import(const ArrowSchema* schema, size_t place = kRoot, size_t level = 1) {
    const bool has_name = is_live(schema) && schema->name != nullptr;
    const std::string_view name = has_name ? schema->name : "";
    LANEWISE_TRY(in_field(name, place, check_usable(schema, "schema")));
    LANEWISE_LET(type, in_field(name, place, import_type(*schema, level)));
    LANEWISE_LET(metadata, in_field(name, place, decode_metadata(schema->metadata)));
    if (const std::string_view extension = value_of(metadata, kExtensionNameKey);
        !extension.empty()) {
      type = DataType::extension(std::move(type), std::string(extension),
                                 std::string(value_of(metadata, kExtensionMetadataKey)));
    }
    return Field{std::string(name), std::move(type), (schema->flags & ARROW_FLAG_NULLABLE) != 0,
                 std::move(metadata)};
  }

 private:
  Result<DataType> import_type(const ArrowSchema& schema, size_t level) {
    if (level > kMaxNesting) return invalid("the type nests more than ", kMaxNesting, " levels");
    // Shared children could otherwise make a small schema take exponential time.
    if (!seen_.insert(&schema).second) return invalid("the schema is the child of two parents");
    if (schema.format == nullptr) return invalid("the format is null");
    std::vector<Field> fields;
    for (size_t i = 0; i < static_cast<size_t>(schema.n_children); ++i) {
      LANEWISE_LET(child, import(schema.children[i], i, level + 1));
      fields.push_back(std::move(child));
    }
    LANEWISE_LET(type, parse_format(schema.format, std::move(fields),
                                    (schema.flags & ARROW_FLAG_MAP_KEYS_SORTED) != 0));
    if (schema.dictionary != nullptr) {
      LANEWISE_LET(values, import(schema.dictionary, kDictionary, level + 1));
      type = DataType::dictionary(type, std::move(values),
                                  (schema.flags & ARROW_FLAG_DICTIONARY_ORDERED) != 0);
    }
    LANEWISE_TRY(type.validate());
    return std::move(type);
  }

  std::unordered_set<const ArrowSchema*> seen_;
};

struct ArrayImporter {
  Hold owner;
  Validation validation;
  MemoryPool* pool;

  Result<Array> import(const ArrowArray* c, const Field& field, size_t place = kRoot) const {
    return in_field(field.name, place, import_rows(c, field.type));
  }

 private:
  Result<Array> import_rows(const ArrowArray* c, const DataType& type) const {
    LANEWISE_TRY(check_usable(c, "array"));
    if (c->length < 0 || c->offset < 0 || c->offset > INT64_MAX - c->length) {
      return invalid("length ", c->length, " or offset ", c->offset, " is out of range");
    }
    ArrayParts parts{type, static_cast<size_t>(c->length), static_cast<size_t>(c->offset)};
    LANEWISE_LET(buffers, list_buffers(*c, type));
    if (has_validity_buffer(type.id())) {
      LANEWISE_TRY(add_validity(*c, buffers.front(), parts));
      buffers = buffers.subspan(1);
    }
    LANEWISE_TRY(add_buffers(buffers, parts));
    LANEWISE_TRY(add_children(*c, parts));
    LANEWISE_LET(array, check_shape(std::move(parts), pool));
    if (validation == Validation::kFull) LANEWISE_TRY(check_contents(array));
    return std::move(array);
  }

  static Result<std::span<const void*>> list_buffers(const ArrowArray& c, const DataType& type) {
    const bool has_views = type.layout() == Layout::kByteViews;
    const auto expected = static_cast<int64_t>(fixed_buffer_count(type.layout())) +
                          (has_validity_buffer(type.id()) ? 1 : 0) + (has_views ? 1 : 0);
    // Some producers give a null array an unused validity slot.
    if (type.id() == TypeId::kNull && c.n_buffers == 1) return std::span<const void*>();
    if (has_views ? c.n_buffers < expected : c.n_buffers != expected) {
      return invalid(type, " needs ", has_views ? "at least " : "", expected, " buffers, got ",
                     c.n_buffers);
    }
    if (c.n_buffers > 0 && c.buffers == nullptr) return invalid("the list of buffers is null");
    return std::span(c.buffers, static_cast<size_t>(c.n_buffers));
  }

  Status add_validity(const ArrowArray& c, const void* bits, ArrayParts& parts) const {
    if (c.null_count < -1 || c.null_count > c.length) {
      return invalid("null count ", c.null_count, " is impossible for ", c.length, " rows");
    }
    if (bits == nullptr || c.length == 0) {
      if (c.null_count > 0) {
        return invalid("the null count is ", c.null_count, ", but there is no validity bitmap");
      }
      return {};
    }
    Bitmap validity(Unchecked(), {bits, span::bytes_for(parts.offset + parts.length), owner},
                    parts.offset, parts.length);
    int64_t nulls = c.null_count;
    if (validation == Validation::kFull) {
      nulls = c.length - static_cast<int64_t>(validity.true_count());
      if (c.null_count != -1 && c.null_count != nulls) {
        return invalid("the null count is ", c.null_count, ", but the validity bitmap has ", nulls,
                       " nulls");
      }
    }
    if (nulls != 0) parts.validity = std::move(validity);
    return {};
  }

  // The interface gives no sizes, so they follow from the lengths and offsets.
  Status add_buffers(std::span<const void*> buffers, ArrayParts& parts) const {
    const Layout layout = parts.type.layout();
    const size_t rows = parts.offset + parts.length;
    const bool has_views = layout == Layout::kByteViews;
    if (has_views && buffers.size() > 2 && buffers.back() == nullptr) {
      return invalid("the sizes of the data buffers are null");
    }
    for (size_t i = 0; i < buffers.size() - (has_views ? 1 : 0); ++i) {
      auto size = static_cast<int64_t>(bytes_needed(parts.type, i, rows));
      if (has_views && i > 0) {
        size = load<int64_t>(buffers.back(), i - 1);
      } else if (has_offsets(layout) && i > 0) {
        const bool has_end = parts.length > 0 && buffers[0] != nullptr;
        size = !has_end ? 0
                        : (layout == Layout::kBytes ? load<int32_t>(buffers[0], rows)
                                                    : load<int64_t>(buffers[0], rows));
      }
      const size_t number = i + (has_validity_buffer(parts.type.id()) ? 1 : 0);
      if (size < 0) return invalid("buffer ", number, " would have a negative or impossible size");
      if (buffers[i] == nullptr && size > 0 && parts.length > 0) {
        return invalid("buffer ", number, " is null, but needs ", size, " bytes");
      }
      parts.buffers.emplace_back(buffers[i], buffers[i] != nullptr ? static_cast<size_t>(size) : 0,
                                 owner);
    }
    return {};
  }

  Status add_children(const ArrowArray& c, ArrayParts& parts) const {
    const std::span<const Field> fields = parts.type.fields();
    const bool is_dictionary = parts.type.id() == TypeId::kDictionary;
    if (is_dictionary != (c.dictionary != nullptr)) {
      return invalid(is_dictionary ? "the dictionary is missing"
                                   : "only the array has a dictionary, not the schema");
    }
    const size_t expected = is_dictionary ? 0 : fields.size();
    if (static_cast<size_t>(c.n_children) != expected) {
      return invalid(parts.type, " needs ", expected, " children, got ", c.n_children);
    }
    for (size_t i = 0; i < fields.size(); ++i) {
      LANEWISE_LET(child, is_dictionary ? import(c.dictionary, fields[i], kDictionary)
                                        : import(c.children[i], fields[i], i));
      parts.children.push_back(std::move(child));
    }
    return {};
  }
};

}  // namespace
}  // namespace detail

Result<Array> import_array(ArrowArray* array, ArrowSchema* schema, Validation validation,
                           MemoryPool* pool) {
  const detail::Adopted own_schema(schema);
  const detail::Shared own_array(detail::Adopted{array});
  LANEWISE_LET(field, detail::SchemaImporter().import(&*own_schema));
  LANEWISE_LET(imported, detail::ArrayImporter{own_array.hold(), validation, pool}.import(
                             &**own_array, field));
  if (field.name.empty() && field.nullable && field.metadata.empty()) return std::move(imported);
  return imported.with_field(std::move(field.name), field.nullable, std::move(field.metadata));
}

}  // namespace lanewise
