// NumPy's .npy files.
#pragma once

#include <filesystem>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// An array of numbers with two axes, or with one, which is taken as a column.
class NpyFile {
 public:
  /// Reads the header. Throws InputError for any other file, or one that is cut short.
  explicit NpyFile(std::filesystem::path path);

  /// Whether `path` begins as such a file.
  static bool recognises(const std::filesystem::path& path);

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  /// `count` rows from `first` on, as float or double. They may hold NaN.
  template <class T = float>
  BasicMatrix<T> read(std::size_t first, std::size_t count) const;

 private:
  std::filesystem::path path_;
  std::size_t rows_ = 0, cols_ = 1, start_ = 0;
  std::string type_;  ///< as "f4"
  bool by_column_ = false;
};

}  // namespace syntagma
