#include "formats/npy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <sstream>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/input_stream.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kNpyMark = "\x93NUMPY";

/// IEEE 754's sixteen bits.
struct HalfFloat {
  std::uint16_t bits;

  explicit operator double() const {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31  ? NAN
                        : exponent == 0 ? std::ldexp(fraction, -24)
                                        : std::ldexp(fraction + 1024, exponent - 25);
    return bits >> 15 != 0 ? -size : size;
  }
};

/// Calls `visit` with a value of the type that NumPy names so. Returns whether it is known.
bool with_npy_type(std::string_view type, const auto& visit) {
  const auto is = [&](std::string_view name, auto value) {
    if (name == type) visit(value);
    return name == type;
  };
  return is("f4", float{}) || is("f8", double{}) || is("f2", HalfFloat{}) ||
         is("i8", std::int64_t{}) || is("i4", std::int32_t{}) || is("i2", std::int16_t{}) ||
         is("i1", std::int8_t{}) || is("u8", std::uint64_t{}) || is("u4", std::uint32_t{}) ||
         is("u2", std::uint16_t{}) || is("u1", std::uint8_t{}) || is("b1", std::uint8_t{});
}

/// What follows `'name':` in the header's dictionary.
std::string_view npy_field(std::string_view header, std::string_view name) {
  const std::size_t colon = header.find(':', header.find(name));
  return header.substr(std::min(header.size(), header.find_first_not_of(": '\"(", colon)));
}

}  // namespace

bool NpyFile::recognises(const std::filesystem::path& path) {
  return InputStream(path).peek(kNpyMark.size()).starts_with(kNpyMark);
}

NpyFile::NpyFile(std::filesystem::path path) : path_(std::move(path)) {
  const auto refuse = [&](std::string_view cause) {
    throw InputError({path_}, cause,
                     "write one two-dimensional array of floats with numpy.save, uncompressed");
  };
  InputStream stream(path_);
  const std::string opening(stream.peek(12));
  if (opening.size() < 12 || !opening.starts_with(kNpyMark)) refuse("this is not a .npy file");
  if (stream.compressed()) refuse("this .npy file is compressed or in an archive");
  const std::size_t length_bytes = opening[6] == 1 ? 2 : 4;
  std::uint32_t length = 0;
  std::memcpy(&length, opening.data() + 8, length_bytes);
  start_ = 8 + length_bytes + length;
  const std::string_view header = stream.peek(std::min<std::size_t>(start_, 1 << 16)).substr(10);

  const std::string_view type = npy_field(header, "descr");
  std::size_t bytes = 0;
  if (type.starts_with('<') || type.starts_with('|'))
    type_ = type.substr(1, type.find_first_of("'\"") - 1);
  if (!with_npy_type(type_, [&](auto value) { bytes = sizeof value; }))
    refuse("the array is not of plain little-endian numbers");
  by_column_ = npy_field(header, "fortran_order").starts_with("True");

  const std::string_view field = npy_field(header, "shape");
  std::string sizes(field.substr(0, field.find(')')));
  std::ranges::replace(sizes, ',', ' ');
  std::istringstream numbers(sizes);
  std::vector<std::size_t> shape;
  for (std::size_t size = 0; numbers >> size;) shape.push_back(size);
  if (shape.empty() || shape.size() > 2) refuse(fmt::format("the array has {} axes", shape.size()));
  rows_ = shape[0];
  if (shape.size() == 2) cols_ = shape[1];
  if (cols_ == 0) refuse("the array has no columns");

  const std::size_t size = std::filesystem::file_size(path_);
  if (size < start_ || (size - start_) / bytes / cols_ < rows_) refuse("the file is cut short");
  if (size > start_ + rows_ * cols_ * bytes) refuse("the file has more than one array");
}

template <class T>
BasicMatrix<T> NpyFile::read(std::size_t first, std::size_t count) const {
  if (first + count > rows_) throw std::logic_error("rows past the end of an array");
  BasicMatrix<T> rows(count, cols_);
  std::ifstream file(path_, std::ios::binary);
  with_npy_type(type_, [&]<class Stored>(Stored) {
    // A run of numbers that lie together: all of them, or one column's.
    std::vector<Stored> run(by_column_ ? count : count * cols_);
    const std::size_t runs = by_column_ ? cols_ : 1;
    for (std::size_t r = 0; r < runs; ++r) {
      const std::size_t skipped = by_column_ ? r * rows_ + first : first * cols_;
      file.seekg(static_cast<std::streamoff>(start_ + skipped * sizeof(Stored)));
      file.read(reinterpret_cast<char*>(run.data()),
                static_cast<std::streamsize>(run.size() * sizeof(Stored)));
      for (std::size_t i = 0; i < run.size(); ++i)
        rows.data()[i * runs + r] = static_cast<T>(static_cast<double>(run[i]));
    }
  });
  if (!file) throw InputError({path_}, "the file cannot be read to its end", "save it again");
  return rows;
}

template Matrix NpyFile::read(std::size_t, std::size_t) const;
template MatrixD NpyFile::read(std::size_t, std::size_t) const;

}  // namespace syntagma
