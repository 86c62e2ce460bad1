// Numbers that describe examples, their scaling, and the kernels on them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntagma/core/matrix.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/learn/learner.hpp"

namespace syntagma {

/// A row for each example. Row i has the entries from starts[i] up to starts[i + 1], each column at
/// most once; its other numbers are 0.
struct FeatureRows {
  std::vector<std::size_t> starts{0};
  std::vector<std::uint32_t> columns;
  std::vector<double> values;

  std::size_t size() const { return starts.size() - 1; }
  /// Adds to the row that end_row() will close.
  void add(std::size_t column, double value);
  void end_row() { starts.push_back(values.size()); }
  FeatureRows select(const Subset& rows) const;
  /// `count` rows from `first` on.
  MatrixD dense(std::size_t first, std::size_t count, std::size_t width) const;
};

/// Features that are named together: one column of a table, a file, or one vector of each example.
struct FeatureSet {
  std::string name;
  StringIndex columns;
  FeatureRows rows;
  bool sparse = false;  ///< another set of examples may have other columns

  /// Its columns are named by their numbers.
  static FeatureSet of(std::string name, const MatrixD& values);
  /// Throws InputError if the two are dense and differ in width.
  void append(const FeatureSet& other);
  /// Adds rows of zeros until there are `count`.
  void pad(std::size_t count) { rows.starts.resize(count + 1, rows.values.size()); }
};

enum class Scaling {
  automatic,  ///< `max` for a sparse set, else `standard`
  standard,   ///< each column to mean 0 and variance 1
  max,        ///< each column by its largest magnitude, so that zeros stay
  unit,       ///< each row to length 1
  none,
};

/// Joins sets of features into scaled rows, by what it learnt from the training set alone. Where
/// columns are scaled, the training rows end with a mean squared length of 1.
struct FeatureScaler {
  std::vector<FeatureSet> sets;  ///< without rows
  /// A number x becomes (x − shift) × factor. The last column is for those that training lacks.
  std::vector<double> shift, factor;
  bool unit = false;

  /// Throws InputError if `standard` would fill too large a sparse set.
  static FeatureScaler fit(std::span<const FeatureSet> training, Scaling scaling);
  std::size_t width() const { return factor.size(); }
  /// `given` are in the order of `sets`. Throws InputError if a dense one has another width.
  FeatureRows apply(std::span<const FeatureSet> given) const;
};

struct FeatureKernelSettings {
  enum class Form {
    linear,      ///< ⟨x,y⟩
    polynomial,  ///< (γ⟨x,y⟩ + 1)^degree
    rbf,         ///< exp(−γ‖x − y‖²)
  };
  Form form = Form::linear;
  double gamma = 1;
  unsigned degree = 2;
};

/// The kernel between any rows and some fixed examples, which are the columns.
class FeatureGram {
 public:
  FeatureGram(const FeatureKernelSettings& settings, const FeatureRows& columns, std::size_t width);

  /// For `count` of `rows` from `first` on.
  Matrix operator()(const FeatureRows& rows, std::size_t first, std::size_t count) const;

 private:
  MatrixD products(const FeatureRows& rows, std::size_t first, std::size_t count) const;

  FeatureKernelSettings settings_;
  std::vector<double> squares_;
  MatrixD dense_;           ///< the examples, unless they are mostly zeros
  FeatureRows by_feature_;  ///< else a row for each feature, with the examples that have it
};

}  // namespace syntagma
