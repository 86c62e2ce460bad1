// What the files of the module syntagma._native share. The package in analysis/ wraps it.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "syntagma/core/matrix.hpp"
#include "syntagma/kernels/fragments.hpp"

namespace syntagma::python {

namespace nb = nanobind;

/// A list of trees is copied out of Python, since the library wants them side by side.
using TreeList = std::vector<Tree>;
using Words = std::shared_ptr<const Space>;

template <class T>
using Rows = nb::ndarray<T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <class T>
MatrixView<T> view_of(const Rows<T>& rows) {
  return {rows.data(), rows.shape(0), rows.shape(1), rows.shape(1)};
}

inline Matrix copy_of(const Rows<const float>& rows) {
  return {rows.shape(0), rows.shape(1), {rows.data(), rows.data() + rows.size()}};
}

/// A NumPy array that takes over the memory of `values`.
template <class Values>
nb::object to_numpy(Values values, std::initializer_list<std::size_t> shape) {
  auto* const kept = new Values(std::move(values));
  const nb::capsule owner(kept, [](void* own) noexcept { delete static_cast<Values*>(own); });
  using Number = std::remove_reference_t<decltype(*kept->data())>;
  return nb::cast(nb::ndarray<nb::numpy, Number>(kept->data(), shape, owner));
}

template <class T>
nb::object to_numpy(BasicMatrix<T> matrix) {
  const std::size_t rows = matrix.rows(), columns = matrix.cols();
  return to_numpy(std::move(matrix), {rows, columns});
}

template <class T>
nb::object to_numpy(std::vector<T> values) {
  const std::size_t size = values.size();
  return to_numpy(std::move(values), {size});
}

/// A tuple of text, weight and count for each.
nb::list to_list(const std::vector<Fragment>& fragments);

void bind_settings(nb::module_& module);
void bind_trees(nb::module_& module);
void bind_vectors(nb::module_& module);
void bind_kernels(nb::module_& module);
void bind_encoder(nb::module_& module);
void bind_models(nb::module_& module);
void bind_collections(nb::module_& module);
void bind_verbs(nb::module_& module);
void bind_phrase_models(nb::module_& module);

}  // namespace syntagma::python
