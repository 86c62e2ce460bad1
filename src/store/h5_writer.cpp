#include <hdf5_hl.h>

#include <algorithm>
#include <numeric>

#include "store/h5_call.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kVariableStringOverhead = 32;  // bytes that HDF5 spends on each one
constexpr hsize_t kCompressedRows = 16384;

// Without times, the same content gives the same bytes.
H5Handle timeless(const H5Call& call, hid_t kind) {
  H5Handle properties = call.own(H5Pcreate(kind));
  call(H5Pset_obj_track_times(properties, false));
  return properties;
}

// Makes the groups above `name`, and returns the properties of a link to it. HDF5 could make them
// itself, but would stamp them with the time.
hid_t with_parents(const H5Call& call, hid_t file, const std::string& name) {
  static const hid_t link = call(H5Pcreate(H5P_LINK_CREATE));
  [[maybe_unused]] static const herr_t named = call(H5Pset_char_encoding(link, H5T_CSET_UTF8));
  for (auto end = name.find('/', 1); end != std::string::npos; end = name.find('/', end + 1)) {
    const std::string group = name.substr(0, end);
    if (call(H5Lexists(file, group.c_str(), H5P_DEFAULT)) > 0) continue;
    call.own(H5Gcreate2(file, group.c_str(), link, timeless(call, H5P_GROUP_CREATE), H5P_DEFAULT));
  }
  return link;
}

// HDF5's strings end at their first NUL.
const char* whole_text(const H5Call& call, const std::string& text) {
  if (text.find('\0') != std::string::npos) call.fail("text with a NUL byte cannot be stored");
  return text.c_str();
}

H5Handle create_dataset(const H5Call& call, hid_t file, const std::string& name, hid_t type,
                        const Shape& shape, bool compress = false) {
  const auto create = [&](hid_t properties) {
    return call.own(H5Dcreate2(file, name.c_str(), type, call.space(shape),
                               with_parents(call, file, name), properties, H5P_DEFAULT));
  };
  static const hid_t plain = timeless(call, H5P_DATASET_CREATE).release();
  if (!compress || shape.at(0) < kCompressedRows) return create(plain);
  const H5Handle properties = timeless(call, H5P_DATASET_CREATE);
  call(H5Pset_chunk(properties, 1, &kCompressedRows));
  call(H5Pset_deflate(properties, 1));
  return create(properties);
}

// Compressed chunks are flushed here, since a failure while the handle closes would go unseen.
void write_all_texts(const H5Call& call, hid_t dataset, hid_t type, const void* values) {
  call(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
  call(H5Dflush(dataset));
}

// Strings of one width are far quicker to read and write; they are used unless they waste space.
void write_texts(const H5Call& call, hid_t file, const std::string& name,
                 std::span<const std::string> texts, bool compress) {
  std::size_t width = 1, total = 0;
  std::vector<const char*> pointers;
  for (const std::string& text : texts) {
    pointers.push_back(whole_text(call, text));
    width = std::max(width, text.size());
    total += text.size() + kVariableStringOverhead;
  }
  const bool fixed = width * texts.size() <= total;
  const H5Handle type = call.text_type(fixed ? width : H5T_VARIABLE);
  const H5Handle dataset =
      create_dataset(call, file, name, type, {texts.size()}, compress && fixed);
  if (texts.empty()) return;
  if (fixed) {
    std::string bytes(width * texts.size(), '\0');
    for (std::size_t i = 0; i < texts.size(); ++i) texts[i].copy(bytes.data() + i * width, width);
    write_all_texts(call, dataset, type, bytes.data());
  } else {
    write_all_texts(call, dataset, type, pointers.data());
  }
}

void require_fit(const H5Call& call, const Shape& shape, std::size_t size) {
  if (std::accumulate(shape.begin(), shape.end(), std::size_t{1}, std::multiplies()) != size)
    call.fail("the values do not fit the shape");
}

void write_attribute(const H5Call& call, hid_t file, const std::string& name, hid_t type,
                     const void* value) {
  if (call(H5Aexists(file, name.c_str())) > 0) call(H5Adelete(file, name.c_str()));
  const H5Handle attribute =
      call.own(H5Acreate2(file, name.c_str(), type, call.space({}), H5P_DEFAULT, H5P_DEFAULT));
  call(H5Awrite(attribute, type, value));
}

}  // namespace

H5Writer H5Writer::create(const std::filesystem::path& path, std::size_t header) {
  const H5Call call(path, "");
  const H5Handle properties = timeless(call, H5P_FILE_CREATE);
  call(H5Pset_userblock(properties, header));
  return {path, call(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, properties, call.file_access(true)))};
}

H5Writer H5Writer::modify(const std::filesystem::path& path) {
  const H5Call call(path, "");
  return {path, call(H5Fopen(path.c_str(), H5F_ACC_RDWR, call.file_access(true)))};
}

void H5Writer::close() { H5Call(path_, "")(H5Fclose(std::exchange(id_, -1))); }

void H5Writer::create_raw(const std::string& name, Element element, const Shape& shape) {
  create_dataset(H5Call(path_, name), id_, name, native_type(element), shape);
}

void H5Writer::write_raw(const std::string& name, Element element, const Shape& start,
                         const Shape& extent, const void* values, std::size_t size) {
  const H5Call call(path_, name);
  require_fit(call, extent, size);
  if (size == 0) return;
  const H5Handle dataset = call.own(H5Dopen2(id_, name.c_str(), H5P_DEFAULT));
  call(H5Dwrite(dataset, native_type(element), call.space(extent), call.box(dataset, start, extent),
                H5P_DEFAULT, values));
}

void H5Writer::write_whole(const std::string& name, Element element, const Shape& shape,
                           const void* values, std::size_t size) {
  const H5Call call(path_, name);
  require_fit(call, shape, size);
  const hid_t type = native_type(element);
  const H5Handle dataset = create_dataset(call, id_, name, type, shape);
  if (size > 0) call(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
}

void H5Writer::write_strings(const std::string& name, std::span<const std::string> texts) {
  write_texts(H5Call(path_, name), id_, name, texts, false);
}

void H5Writer::write_string(const std::string& name, const std::string& text) {
  const H5Call call(path_, name);
  const H5Handle type = call.text_type(H5T_VARIABLE);
  const char* pointer = whole_text(call, text);
  write_all_texts(call, create_dataset(call, id_, name, type, {}), type, &pointer);
}

H5Writer H5Writer::create_group(const std::string& name) {
  const H5Call call(path_, name);
  return {path_, call(H5Gcreate2(id_, name.c_str(), with_parents(call, id_, name),
                                 timeless(call, H5P_GROUP_CREATE), H5P_DEFAULT))};
}

void H5Writer::write_table(const std::string& name, const ResultTable& table) {
  const H5Call call(path_, name);
  const H5Handle properties = timeless(call, H5P_GROUP_CREATE);
  call(H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
  const H5Handle group = call.own(
      H5Gcreate2(id_, name.c_str(), with_parents(call, id_, name), properties, H5P_DEFAULT));
  for (const Column& column : table.columns()) {
    std::visit(
        [&]<class V>(const V& values) {
          if constexpr (std::is_same_v<V, Texts>) {
            write_texts(call, group, column.name, values, true);
          } else {
            write(name + "/" + column.name, values);
          }
        },
        column.values);
  }
}

void H5Writer::label_axis(const std::string& array, unsigned axis, const std::string& labels) {
  const H5Call call(path_, array);
  if (shape(labels) != Shape{shape(array).at(axis)}) call.fail("its labels do not fit its axis");
  const H5Handle dataset = call.own(H5Dopen2(id_, array.c_str(), H5P_DEFAULT));
  const H5Handle scale = call.own(H5Dopen2(id_, labels.c_str(), H5P_DEFAULT));
  const std::string name = labels.substr(labels.rfind('/') + 1);
  if (call(H5DSis_scale(scale)) == 0) call(H5DSset_scale(scale, name.c_str()));
  call(H5DSattach_scale(dataset, scale, axis));
}

void H5Writer::remove(const std::string& name) {
  H5Call(path_, name)(H5Ldelete(id_, name.c_str(), H5P_DEFAULT));
}

void H5Writer::set_number(const std::string& name, double value) {
  write_attribute(H5Call(path_, name), id_, name, H5T_NATIVE_DOUBLE, &value);
}

void H5Writer::set_integer(const std::string& name, std::int64_t value) {
  write_attribute(H5Call(path_, name), id_, name, H5T_NATIVE_INT64, &value);
}

void H5Writer::set_text(const std::string& name, const std::string& value) {
  const H5Call call(path_, name);
  const char* pointer = whole_text(call, value);
  write_attribute(call, id_, name, call.text_type(H5T_VARIABLE), &pointer);
}

void write_h5(const std::filesystem::path& path, const std::function<void(H5Writer&)>& fill) {
  PendingFile pending(path);
  H5Writer file = H5Writer::create(pending.create());
  fill(file);
  file.close();
  pending.replace();
}

}  // namespace syntagma
