#include <algorithm>
#include <cstdlib>

#include "core/shared_folder.hpp"
#include "store/h5_call.hpp"

namespace syntagma {
namespace {

herr_t collect_name(hid_t /*group*/, const char* name, const H5L_info_t* /*info*/, void* names) {
  static_cast<Texts*>(names)->emplace_back(name);
  return 0;
}

Texts members_of(const H5Call& call, hid_t file, const std::string& name, H5_index_t order) {
  const H5Handle group = call.own(H5Gopen2(file, name.c_str(), H5P_DEFAULT));
  Texts names;
  call(H5Literate(group, order, H5_ITER_INC, nullptr, collect_name, &names));
  return names;
}

// `read` fills a buffer with `count` strings of the given type, from a dataset or an attribute.
Texts decode_strings(const H5Call& call, hid_t type, std::size_t count,
                     const std::function<herr_t(void*)>& read) {
  if (H5Tget_class(type) != H5T_STRING) call.fail("is not text");
  Texts texts;
  texts.reserve(count);
  if (count == 0) return texts;
  if (call(H5Tis_variable_str(type)) > 0) {
    std::vector<char*> pointers(count);
    call(read(pointers.data()));
    for (char* text : pointers) {
      texts.emplace_back(text != nullptr ? text : "");
      std::free(text);  // HDF5 allocates variable-length data with malloc
    }
    return texts;
  }
  const std::size_t width = H5Tget_size(type);
  std::string bytes(count * width, '\0');
  call(read(bytes.data()));
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view padded(bytes.data() + i * width, width);
    texts.emplace_back(padded.substr(0, padded.find('\0')));
  }
  return texts;
}

template <class T>
T read_attribute(const H5Call& call, hid_t file, const std::string& name) {
  const H5Handle attribute = call.own(H5Aopen(file, name.c_str(), H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(call.own(H5Aget_space(attribute))) != 1)
    call.fail("is not one value");
  if constexpr (std::is_arithmetic_v<T>) {
    T value{};
    call(H5Aread(attribute, native_type(Element::of<T>()), &value));
    return value;
  } else {
    const H5Handle type = call.own(H5Aget_type(attribute));
    return decode_strings(call, type, 1, [&](void* to) { return H5Aread(attribute, type, to); })[0];
  }
}

}  // namespace

H5Reader::H5Reader(const std::filesystem::path& path) : path_(path) {
  const H5Call call(path_, "");
  retry_if_stale([&] { id_ = call(H5Fopen(path.c_str(), H5F_ACC_RDONLY, call.file_access())); });
}

H5Reader::~H5Reader() {
  if (id_ >= 0) H5Idec_ref(id_);
}

H5Reader H5Reader::group(const std::string& name) const {
  return {path_, H5Call(path_, name)(H5Gopen2(id_, name.c_str(), H5P_DEFAULT))};
}

H5Reader::H5Reader(H5Reader&& other) noexcept
    : path_(std::move(other.path_)), id_(std::exchange(other.id_, -1)) {}

bool H5Reader::recognises(const std::filesystem::path& path) {
  const H5Call call(path, "");
  if (!std::filesystem::is_regular_file(path)) return false;
  htri_t is_hdf5 = 0;
  retry_if_stale([&] {
    errno = 0;
#if H5_VERSION_GE(1, 12, 0)
    is_hdf5 = H5Fis_accessible(path.c_str(), call.file_access());
#else
    is_hdf5 = H5Fis_hdf5(path.c_str());
#endif
    if (is_hdf5 < 0 && errno == ESTALE)
      throw std::system_error(errno, std::generic_category(), path);
  });
  return is_hdf5 > 0;
}

bool H5Reader::has(const std::string& name) const {
  const H5Call call(path_, name);
  // HDF5 fails, rather than says no, if a group on the way is missing.
  for (std::size_t end = name.find('/', 1);; end = name.find('/', end + 1)) {
    if (call(H5Lexists(id_, name.substr(0, end).c_str(), H5P_DEFAULT)) == 0) return false;
    if (end == std::string::npos) return true;
  }
}

Texts H5Reader::list(const std::string& group) const {
  return members_of(H5Call(path_, group), id_, group, H5_INDEX_NAME);
}

bool H5Reader::is_group(const std::string& name) const {
  const H5Call call(path_, name);
  return has(name) && H5Iget_type(call.own(H5Oopen(id_, name.c_str(), H5P_DEFAULT))) == H5I_GROUP;
}

Shape H5Reader::shape(const std::string& name) const {
  const H5Call call(path_, name);
  const H5Handle dataset = call.own(H5Dopen2(id_, name.c_str(), H5P_DEFAULT));
  hsize_t dimensions[H5S_MAX_RANK];
  const int rank =
      call(H5Sget_simple_extent_dims(call.own(H5Dget_space(dataset)), dimensions, nullptr));
  return Shape(dimensions, dimensions + rank);
}

void H5Reader::read_raw(const std::string& name, Element element, const Shape& start,
                        const Shape& extent, void* values) const {
  const H5Call call(path_, name);
  const H5Handle dataset = call.own(H5Dopen2(id_, name.c_str(), H5P_DEFAULT));
  if (std::ranges::count(extent, 0U) > 0) return;
  call(H5Dread(dataset, native_type(element), call.space(extent), call.box(dataset, start, extent),
               H5P_DEFAULT, values));
}

void H5Reader::read_whole(const std::string& name, Element element,
                          const std::function<void*(std::size_t)>& room) const {
  const H5Call call(path_, name);
  const H5Handle dataset = call.own(H5Dopen2(id_, name.c_str(), H5P_DEFAULT));
  const hssize_t count = call(H5Sget_simple_extent_npoints(call.own(H5Dget_space(dataset))));
  if (count == 0) return;
  call(H5Dread(dataset, native_type(element), H5S_ALL, H5S_ALL, H5P_DEFAULT,
               room(static_cast<std::size_t>(count))));
}

Texts H5Reader::read_strings(const std::string& name) const {
  const H5Call call(path_, name);
  const H5Handle dataset = call.own(H5Dopen2(id_, name.c_str(), H5P_DEFAULT));
  const H5Handle type = call.own(H5Dget_type(dataset));
  const hssize_t count = call(H5Sget_simple_extent_npoints(call.own(H5Dget_space(dataset))));
  return decode_strings(call, type, static_cast<std::size_t>(count), [&](void* to) {
    return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, to);
  });
}

ResultTable H5Reader::read_table(const std::string& name) const {
  const H5Call call(path_, name);
  ResultTable table;
  for (const std::string& column : members_of(call, id_, name, H5_INDEX_CRT_ORDER)) {
    const std::string path = name + "/" + column;
    const H5Handle dataset = call.own(H5Dopen2(id_, path.c_str(), H5P_DEFAULT));
    const H5T_class_t type = H5Tget_class(call.own(H5Dget_type(dataset)));
    if (type == H5T_STRING) {
      table.add(column, read_strings(path));
    } else if (type == H5T_INTEGER) {
      table.add(column, read<std::int64_t>(path));
    } else {
      table.add(column, read<double>(path));
    }
  }
  return table;
}

bool H5Reader::has_attribute(const std::string& name) const {
  return H5Call(path_, name)(H5Aexists(id_, name.c_str())) > 0;
}

bool H5Reader::empty() const {
  const H5Call call(path_, "/");
  const H5Handle root = call.own(H5Gopen2(id_, "/", H5P_DEFAULT));
  const auto stop = [](hid_t, const char*, const H5A_info_t*, void*) -> herr_t { return 1; };
  return list("/").empty() &&
         call(H5Aiterate2(root, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, stop, nullptr)) == 0;
}

double H5Reader::number(const std::string& name) const {
  return read_attribute<double>(H5Call(path_, name), id_, name);
}

std::int64_t H5Reader::integer(const std::string& name) const {
  return read_attribute<std::int64_t>(H5Call(path_, name), id_, name);
}

std::string H5Reader::text(const std::string& name) const {
  return read_attribute<std::string>(H5Call(path_, name), id_, name);
}

}  // namespace syntagma
