// What the reader and the writer share: checked calls and handles that close themselves.
#pragma once

#include <hdf5.h>

#include <string_view>
#include <utility>

#include "syntagma/store/h5.hpp"

namespace syntagma {

class H5Handle {
 public:
  explicit H5Handle(hid_t id) : id_(id) {}
  H5Handle(H5Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  ~H5Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }
  operator hid_t() const { return id_; }
  /// Leaves it open.
  hid_t release() { return std::exchange(id_, -1); }

 private:
  hid_t id_;
};

/// Checks the calls about one object of one file.
class H5Call {
 public:
  H5Call(const std::filesystem::path& file, std::string_view name);

  /// Passes on a call's result, or throws with HDF5's own account of the failure.
  template <class T>
  T operator()(T result) const {
    if (result < 0) fail();
    return result;
  }
  H5Handle own(hid_t id) const { return H5Handle((*this)(id)); }

  /// Lists of properties are slow to make, so these last as long as the process.
  hid_t file_access(bool writing = false) const;
  H5Handle space(const Shape& shape) const;
  /// The dataset's space with one box selected.
  H5Handle box(hid_t dataset, const Shape& start, const Shape& extent) const;
  /// UTF-8 text of `width` bytes, or H5T_VARIABLE.
  H5Handle text_type(std::size_t width) const;

  [[noreturn]] void fail(std::string cause = "") const;

 private:
  const std::filesystem::path& file_;
  std::string_view name_;
};

hid_t native_type(Element element);

}  // namespace syntagma
