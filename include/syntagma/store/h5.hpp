// HDF5 files. Arrays are row-major and strings UTF-8. Names may have slashes; groups are made as
// needed. Every failure throws std::runtime_error with the file, the name and HDF5's cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "syntagma/core/matrix.hpp"
#include "syntagma/store/table.hpp"

namespace syntagma {

using Shape = std::vector<std::size_t>;

/// The type of an array's elements. HDF5 converts when an array is read as another type.
struct Element {
  std::size_t bytes;
  bool floating, is_signed;

  template <class T>
  static constexpr Element of() {
    static_assert(std::is_arithmetic_v<T>);
    return {sizeof(T), std::is_floating_point_v<T>, std::is_signed_v<T>};
  }
};

class H5Reader {
 public:
  explicit H5Reader(const std::filesystem::path& path);
  ~H5Reader();
  H5Reader(H5Reader&& other) noexcept;
  H5Reader& operator=(H5Reader&&) = delete;

  /// Whether `path` is an HDF5 file at all.
  static bool recognises(const std::filesystem::path& path);

  const std::filesystem::path& path() const { return path_; }
  /// Whether there is a dataset or group of this name.
  bool has(const std::string& name) const;
  bool is_group(const std::string& name) const;
  /// A group, read as a file of its own is, attributes included.
  H5Reader group(const std::string& name) const;
  /// Whether the file holds nothing, not even an attribute.
  bool empty() const;
  /// The names in a group, sorted.
  Texts list(const std::string& group) const;
  Shape shape(const std::string& name) const;

  /// A whole array of any shape, flattened.
  template <class T>
  std::vector<T> read(const std::string& name) const {
    std::vector<T> values;
    read_whole(name, Element::of<T>(), [&](std::size_t size) {
      values.resize(size);
      return values.data();
    });
    return values;
  }
  /// `count` elements of a one-dimensional array, from `begin` on.
  template <class T>
  std::vector<T> read(const std::string& name, std::size_t begin, std::size_t count) const {
    return read_slab<T>(name, {begin}, {count});
  }
  /// A box of an array, flattened.
  template <class T>
  std::vector<T> read_slab(const std::string& name, const Shape& start, const Shape& extent) const {
    std::size_t size = 1;
    for (const std::size_t n : extent) size *= n;
    std::vector<T> values(size);
    read_raw(name, Element::of<T>(), start, extent, values.data());
    return values;
  }
  template <class T = float>
  BasicMatrix<T> read_matrix(const std::string& name) const {
    const Shape extent = shape(name);
    return read_block<T>(name, 0, 0, extent.at(0), extent.at(1));
  }
  template <class T = float>
  BasicMatrix<T> read_block(const std::string& name, std::size_t row, std::size_t col,
                            std::size_t height, std::size_t width) const {
    return {height, width, read_slab<T>(name, {row, col}, {height, width})};
  }
  Texts read_strings(const std::string& name) const;
  ResultTable read_table(const std::string& name) const;

  /// Attributes of the root.
  bool has_attribute(const std::string& name) const;
  double number(const std::string& name) const;
  std::int64_t integer(const std::string& name) const;
  std::string text(const std::string& name) const;

 protected:
  H5Reader(std::filesystem::path path, std::int64_t id) : path_(std::move(path)), id_(id) {}
  std::filesystem::path path_;
  std::int64_t id_;

 private:
  void read_raw(const std::string& name, Element element, const Shape& start, const Shape& extent,
                void* values) const;
  /// `room` gives the memory for so many elements.
  void read_whole(const std::string& name, Element element,
                  const std::function<void*(std::size_t)>& room) const;
};

class H5Writer : public H5Reader {
 public:
  /// `header` bytes (0 or 512) are left free at the start of the file.
  static H5Writer create(const std::filesystem::path& path, std::size_t header = 0);
  static H5Writer modify(const std::filesystem::path& path);

  /// A new group, written as a file of its own is. It must be destroyed before close().
  H5Writer create_group(const std::string& name);

  /// Flushes; throws if that fails, as on a full disk. The destructor cannot report that.
  void close();

  /// A vector or span of numbers, as one dimension or in the given shape.
  template <class Range>
  void write(const std::string& name, const Range& values) {
    write(name, values, {values.size()});
  }
  template <class Range>
  void write(const std::string& name, const Range& values, const Shape& shape) {
    write_whole(name, Element::of<typename Range::value_type>(), shape, values.data(),
                values.size());
  }
  template <class T>
  void write_matrix(const std::string& name, const BasicMatrix<T>& m) {
    write(name, m.values(), {m.rows(), m.cols()});
  }

  /// An array to be filled piece by piece.
  template <class T>
  void create_array(const std::string& name, const Shape& shape) {
    create_raw(name, Element::of<T>(), shape);
  }
  template <class Range>
  void write_slab(const std::string& name, const Range& values, const Shape& start,
                  const Shape& extent) {
    write_raw(name, Element::of<typename Range::value_type>(), start, extent, values.data(),
              values.size());
  }
  template <class T>
  void write_block(const std::string& name, std::size_t row, std::size_t col,
                   const BasicMatrix<T>& block) {
    write_slab(name, block.values(), {row, col}, {block.rows(), block.cols()});
  }

  void write_strings(const std::string& name, std::span<const std::string> texts);
  /// One string of any length, as a scalar dataset.
  void write_string(const std::string& name, const std::string& text);
  /// A group with one dataset for each column.
  void write_table(const std::string& name, const ResultTable& table);
  /// Makes the dataset `labels` the dimension scale of an axis of `array`.
  void label_axis(const std::string& array, unsigned axis, const std::string& labels);
  void remove(const std::string& name);

  /// Attributes of the root. Here and above, text with a NUL byte is refused.
  void set_number(const std::string& name, double value);
  void set_integer(const std::string& name, std::int64_t value);
  void set_text(const std::string& name, const std::string& value);

 private:
  H5Writer(std::filesystem::path path, std::int64_t id) : H5Reader(std::move(path), id) {}
  void create_raw(const std::string& name, Element element, const Shape& shape);
  void write_raw(const std::string& name, Element element, const Shape& start, const Shape& extent,
                 const void* values, std::size_t size);
  void write_whole(const std::string& name, Element element, const Shape& shape, const void* values,
                   std::size_t size);
};

/// Writes a whole file, which replaces `path` only if `fill` returns.
void write_h5(const std::filesystem::path& path, const std::function<void(H5Writer&)>& fill);

}  // namespace syntagma
