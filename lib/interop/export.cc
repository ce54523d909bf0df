#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "array/layout.h"
#include "base/errors.h"
#include "interop/format.h"
#include "lanewise/interop/c_data.h"
#include "lanewise/span/boolean.h"

namespace lanewise {
namespace detail {
namespace {

/// The children of an exported struct. Each owns its memory, so a consumer may move one out.
template <class CStruct>
class Children {
 public:
  explicit Children(size_t count) : structs_(count) {
    for (CStruct& child : structs_) pointers_.push_back(&child);
  }
  Children(const Children&) = delete;
  Children& operator=(const Children&) = delete;
  ~Children() {
    for (CStruct& child : structs_) {
      if (child.release != nullptr) child.release(&child);
    }
  }

  CStruct& operator[](size_t index) { return structs_[index]; }

  /// Completes `out`, and gives it `exported`, of which these children are a part.
  template <class Exported>
  void hand_over(std::unique_ptr<Exported> exported, bool is_dictionary, CStruct& out) {
    out.n_children = is_dictionary ? 0 : static_cast<int64_t>(structs_.size());
    out.children = is_dictionary ? nullptr : pointers_.data();
    out.dictionary = is_dictionary ? structs_.data() : nullptr;
    out.private_data = exported.release();
    out.release = [](CStruct* self) {
      delete static_cast<Exported*>(self->private_data);
      self->release = nullptr;
    };
  }

 private:
  std::vector<CStruct> structs_;
  std::vector<CStruct*> pointers_;
};

struct ExportedSchema {
  explicit ExportedSchema(size_t child_count) : children(child_count) {}
  Children<ArrowSchema> children;
  std::string format;
  std::string name;
  std::string metadata;
};

struct ExportedArray {
  explicit ExportedArray(size_t child_count) : children(child_count) {}
  Children<ArrowArray> children;
  std::vector<Buffer> held;
  std::vector<const void*> buffers;
  std::vector<int64_t> data_sizes;
};

/// The type decides the extension keys. Where they agree with it, they keep their places.
Metadata metadata_of(const Field& field) {
  Metadata metadata = field.metadata;
  const std::string_view name = field.type.extension_name();
  const std::string_view parameters = field.type.extension_metadata();
  if (value_of(metadata, kExtensionNameKey) == name &&
      (name.empty() || value_of(metadata, kExtensionMetadataKey) == parameters)) {
    return metadata;
  }
  std::erase_if(metadata, [](const auto& entry) {
    return entry.first == kExtensionNameKey || entry.first == kExtensionMetadataKey;
  });
  if (!name.empty()) {
    metadata.emplace_back(kExtensionNameKey, name);
    metadata.emplace_back(kExtensionMetadataKey, parameters);
  }
  return metadata;
}

void export_schema(const Field& field, ArrowSchema& out) {
  const DataType& type = field.type;
  auto exported = std::make_unique<ExportedSchema>(type.fields().size());
  exported->format = format_of(type);
  exported->name = field.name;
  if (const Metadata metadata = metadata_of(field); !metadata.empty()) {
    exported->metadata = encode_metadata(metadata);
  }
  for (size_t i = 0; i < type.fields().size(); ++i) {
    export_schema(type.fields()[i], exported->children[i]);
  }
  const bool is_dictionary = type.id() == TypeId::kDictionary;
  out.format = exported->format.c_str();
  out.name = exported->name.c_str();
  out.metadata = exported->metadata.empty() ? nullptr : exported->metadata.data();
  out.flags = field.nullable ? ARROW_FLAG_NULLABLE : 0;
  if (type.is_ordered()) {
    out.flags |= is_dictionary ? ARROW_FLAG_DICTIONARY_ORDERED : ARROW_FLAG_MAP_KEYS_SORTED;
  }
  Children<ArrowSchema>& children = exported->children;
  children.hand_over(std::move(exported), is_dictionary, out);
}

/// Whether moving its pointer forward can put the first bit of `validity` at `offset`.
bool can_start_at(const Bitmap& validity, size_t offset) {
  return validity.offset() >= offset && (validity.offset() - offset) % 8 == 0;
}

/// The interface has one offset for all buffers, where the validity has its own. This picks one
/// that the other buffers and the children can be moved forward to. If it does not suit the
/// validity either it is below 8, so that a copy is no longer than the array.
size_t common_offset(const Array& array) {
  if (can_start_at(array.validity(), array.offset())) return array.offset();
  if (array.type().id() == TypeId::kBoolean) return array.offset() % 8;
  return std::min(array.offset(), array.validity().offset() % 8);
}

/// What a consumer needs of a child, where the parent's offset has become `offset`. Others refuse
/// a record batch with longer columns, and runs with spare values.
Array exported_child(const Array& array, size_t index, size_t offset) {
  const Array& child = array.children()[index];
  const TypeId id = array.type().id();
  if (id == TypeId::kRunEndEncoded) return child.slice(0, array.children()[0].length());
  if (!has_rows_in_children(id)) return child;
  const size_t stride = id == TypeId::kStruct ? 1 : array.type().fixed_size();
  return child.slice((array.offset() - offset) * stride, (offset + array.length()) * stride);
}

/// A pointer to the validity as seen from `offset`, which copies it if none will do.
Result<const void*> export_validity(const Bitmap& validity, size_t offset, ExportedArray& exported,
                                    MemoryPool* pool) {
  if (can_start_at(validity, offset)) {
    return exported.held.emplace_back(validity.buffer()).data() + (validity.offset() - offset) / 8;
  }
  LANEWISE_LET(copy, Bitmap::filled(offset + validity.length(), false, pool));
  (void)span::copy_bits(validity.bits(), copy.mutable_bits().subspan(offset, validity.length()));
  return exported.held.emplace_back(copy.buffer()).data();
}

Status export_rows(Array array, ArrowArray& out, MemoryPool* pool) {
  // Others take the buffers of an empty array to be empty, so no offset may point into them.
  if (array.length() == 0) {
    LANEWISE_LET(remade, check_shape(parts_of(array), pool));
    array = std::move(remade);
  }
  const DataType& type = array.type();
  auto exported = std::make_unique<ExportedArray>(array.children().size());
  const size_t nulls = array.validity().length() - array.validity().true_count();
  // A record batch may have no offset of its own.
  const size_t plain_offset = has_rows_in_children(type.id()) ? 0 : array.offset();
  const size_t offset = nulls > 0 ? common_offset(array) : plain_offset;
  const size_t skipped = array.offset() - offset;
  if (has_validity_buffer(type.id())) {
    LANEWISE_LET(validity,
                 nulls > 0 ? export_validity(array.validity(), offset, *exported, pool) : nullptr);
    exported->buffers.push_back(validity);
  }
  for (size_t i = 0; i < array.buffer_count(); ++i) {
    const Buffer& buffer = exported->held.emplace_back(array.buffer(i));
    exported->buffers.push_back(buffer.data() + (type.id() == TypeId::kBoolean
                                                     ? skipped / 8
                                                     : skipped * slot_width(type, i)));
    if (i > 0 && type.layout() == Layout::kByteViews) {
      exported->data_sizes.push_back(static_cast<int64_t>(buffer.size()));
    }
  }
  if (type.layout() == Layout::kByteViews) {
    exported->data_sizes.reserve(1);  // So that the pointer is not null.
    exported->buffers.push_back(exported->data_sizes.data());
  }
  for (size_t i = 0; i < array.children().size(); ++i) {
    LANEWISE_TRY(export_rows(exported_child(array, i, offset), exported->children[i], pool));
  }
  out.length = static_cast<int64_t>(array.length());
  out.null_count = static_cast<int64_t>(type.id() == TypeId::kNull ? array.length() : nulls);
  out.offset = static_cast<int64_t>(offset);
  out.n_buffers = static_cast<int64_t>(exported->buffers.size());
  exported->buffers.reserve(1);
  out.buffers = exported->buffers.data();
  Children<ArrowArray>& children = exported->children;
  children.hand_over(std::move(exported), type.id() == TypeId::kDictionary, out);
  return {};
}

}  // namespace
}  // namespace detail

Status export_array(const Array& array, ArrowArray* out_array, ArrowSchema* out_schema,
                    MemoryPool* pool) {
  if (out_array == nullptr || out_schema == nullptr) {
    return fail(ErrorCode::kInvalid, "export_array needs both structs");
  }
  LANEWISE_TRY(detail::export_rows(array, *out_array, pool));
  detail::export_schema(array.field(), *out_schema);
  return {};
}

}  // namespace lanewise
