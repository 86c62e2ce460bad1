// Dense row-major matrices, laid out as HDF5 and NumPy lay them out. This header is light on
// purpose: linalg.hpp has the algebra, and eigen.hpp views a matrix as one of Eigen's.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace syntagma {

/// Rows of someone else's matrix, `stride` numbers apart. T is const for a read-only view.
template <class T>
struct MatrixView {
  T* data = nullptr;
  std::size_t rows = 0, cols = 0, stride = 0;

  T& operator()(std::size_t r, std::size_t c) const { return data[r * stride + c]; }
  std::span<T> row(std::size_t r) const { return {data + r * stride, cols}; }
  MatrixView block(std::size_t r, std::size_t c, std::size_t height, std::size_t width) const {
    return {data + r * stride + c, height, width, stride};
  }
  operator MatrixView<const T>() const { return {data, rows, cols, stride}; }
};

template <class T>
class BasicMatrix {
 public:
  BasicMatrix() = default;
  /// A matrix of zeros.
  BasicMatrix(std::size_t rows, std::size_t cols)
      : rows_(rows), cols_(cols), values_(rows * cols) {}
  BasicMatrix(std::size_t rows, std::size_t cols, std::vector<T> values)
      : rows_(rows), cols_(cols), values_(std::move(values)) {
    if (values_.size() != rows * cols) throw std::logic_error("matrix values do not fit its shape");
  }

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  T* data() { return values_.data(); }
  const T* data() const { return values_.data(); }
  std::span<T> values() { return values_; }
  std::span<const T> values() const { return values_; }
  T& operator()(std::size_t r, std::size_t c) { return values_[r * cols_ + c]; }
  const T& operator()(std::size_t r, std::size_t c) const { return values_[r * cols_ + c]; }
  std::span<T> row(std::size_t r) { return {data() + r * cols_, cols_}; }
  std::span<const T> row(std::size_t r) const { return {data() + r * cols_, cols_}; }

  MatrixView<T> view() { return {data(), rows_, cols_, cols_}; }
  MatrixView<const T> view() const { return {data(), rows_, cols_, cols_}; }
  operator MatrixView<T>() { return view(); }
  operator MatrixView<const T>() const { return view(); }

  bool operator==(const BasicMatrix&) const = default;

 private:
  std::size_t rows_ = 0, cols_ = 0;
  std::vector<T> values_;
};

using Matrix = BasicMatrix<float>;
using MatrixD = BasicMatrix<double>;

/// The same matrix in another precision.
template <class To, class From>
BasicMatrix<To> matrix_cast(const BasicMatrix<From>& m) {
  return {m.rows(), m.cols(), std::vector<To>(m.values().begin(), m.values().end())};
}

}  // namespace syntagma
