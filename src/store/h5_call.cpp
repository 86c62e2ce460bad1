#include "store/h5_call.hpp"

#include <fmt/core.h>

namespace syntagma {
namespace {

// After a failed write HDF5's own clean-up at exit can crash, so it is turned off before first use.
[[maybe_unused]] const herr_t kNoCleanUp = H5dont_atexit();

// The innermost message says most. For a failed system call, only the system's own text is kept.
herr_t keep_innermost(unsigned /*depth*/, const H5E_error2_t* error, void* cause) {
  std::string text = error->desc != nullptr ? error->desc : "";
  constexpr std::string_view kQuote = "error message = '";
  if (const std::size_t at = text.find(kQuote); at != std::string::npos) {
    const std::size_t begin = at + kQuote.size();
    text = text.substr(begin, text.find('\'', begin) - begin);
  }
  *static_cast<std::string*>(cause) = text;
  return 1;
}

}  // namespace

H5Call::H5Call(const std::filesystem::path& file, std::string_view name)
    : file_(file), name_(name) {
  [[maybe_unused]] thread_local const herr_t quiet = H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

void H5Call::fail(std::string cause) const {
  if (cause.empty()) H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, &cause);
  throw std::runtime_error(
      fmt::format("{}: {}{}{}", file_.native(), name_, name_.empty() ? "" : ": ", cause));
}

// Locks fail on some NFS and Lustre mounts, and no file here is written while it can be read.
// Without a sieve buffer an array goes straight to its file, and a failure shows in that call.
hid_t H5Call::file_access(bool writing) const {
  const auto make = [&](bool to_write) {
    const hid_t access = (*this)(H5Pcreate(H5P_FILE_ACCESS));
    (*this)(H5Pset_file_locking(access, false, true));
    if (!to_write) return access;
    (*this)(H5Pset_sieve_buf_size(access, 0));
    // The file format of HDF5 1.8, whichever library writes it: every reader in use knows that one.
    (*this)(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
    return access;
  };
  static const hid_t kToRead = make(false), kToWrite = make(true);
  return writing ? kToWrite : kToRead;
}

H5Handle H5Call::space(const Shape& shape) const {
  const std::vector<hsize_t> dimensions(shape.begin(), shape.end());
  return own(H5Screate_simple(static_cast<int>(shape.size()), dimensions.data(), nullptr));
}

H5Handle H5Call::box(hid_t dataset, const Shape& start, const Shape& extent) const {
  H5Handle whole = own(H5Dget_space(dataset));
  const auto rank = static_cast<std::size_t>((*this)(H5Sget_simple_extent_ndims(whole)));
  if (start.size() != rank || extent.size() != rank) fail(fmt::format("has {} dimensions", rank));
  if (rank == 0) return whole;
  const std::vector<hsize_t> first(start.begin(), start.end()), count(extent.begin(), extent.end());
  (*this)(H5Sselect_hyperslab(whole, H5S_SELECT_SET, first.data(), nullptr, count.data(), nullptr));
  return whole;
}

H5Handle H5Call::text_type(std::size_t width) const {
  H5Handle type = own(H5Tcopy(H5T_C_S1));
  (*this)(H5Tset_size(type, width));
  (*this)(H5Tset_cset(type, H5T_CSET_UTF8));
  if (width != H5T_VARIABLE) (*this)(H5Tset_strpad(type, H5T_STR_NULLPAD));
  return type;
}

hid_t native_type(Element element) {
  if (element.floating) return element.bytes == 4 ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE;
  switch (element.bytes) {
    case 1:
      return element.is_signed ? H5T_NATIVE_INT8 : H5T_NATIVE_UINT8;
    case 2:
      return element.is_signed ? H5T_NATIVE_INT16 : H5T_NATIVE_UINT16;
    case 4:
      return element.is_signed ? H5T_NATIVE_INT32 : H5T_NATIVE_UINT32;
    default:
      return element.is_signed ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64;
  }
}

}  // namespace syntagma
