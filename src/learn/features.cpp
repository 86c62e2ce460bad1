#include "syntagma/learn/features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

void require_same_width(const FeatureSet& known, const FeatureSet& given) {
  if (known.sparse || (!given.sparse && known.columns.size() == given.columns.size())) return;
  throw InputError(fmt::format("the features \"{}\" have {} columns in one set and {} in another",
                               known.name, known.columns.size(), given.columns.size()),
                   "give every set the same features, in the same format");
}

double squared_length(const FeatureRows& rows, std::size_t row) {
  const auto first = rows.values.begin() + static_cast<std::ptrdiff_t>(rows.starts[row]);
  return std::inner_product(
      first, rows.values.begin() + static_cast<std::ptrdiff_t>(rows.starts[row + 1]), first, 0.0);
}

struct ColumnSummary {
  double mean = 0, variance = 0, entries = 0;
  double low = std::numeric_limits<double>::infinity(), high = -low;
};

std::vector<ColumnSummary> summarise_columns(const FeatureSet& set) {
  const FeatureRows& rows = set.rows;
  const auto n = static_cast<double>(rows.size());
  std::vector<ColumnSummary> summaries(set.columns.size());
  for (std::size_t k = 0; k < rows.values.size(); ++k) {
    ColumnSummary& column = summaries[rows.columns[k]];
    column.mean += rows.values[k] / n;
    column.low = std::min(column.low, rows.values[k]);
    column.high = std::max(column.high, rows.values[k]);
    ++column.entries;
  }
  for (std::size_t k = 0; k < rows.values.size(); ++k) {
    ColumnSummary& column = summaries[rows.columns[k]];
    column.variance += std::pow(rows.values[k] - column.mean, 2) / n;
  }
  for (ColumnSummary& column : summaries) {
    if (column.entries == n) continue;
    column.variance += (n - column.entries) / n * column.mean * column.mean;
    column.low = std::min(column.low, 0.0);
    column.high = std::max(column.high, 0.0);
  }
  return summaries;
}

}  // namespace

void FeatureRows::add(std::size_t column, double value) {
  if (value == 0) return;
  columns.push_back(static_cast<std::uint32_t>(column));
  values.push_back(value);
}

FeatureRows FeatureRows::select(const Subset& rows) const {
  FeatureRows selected;
  for (const auto row : rows) {
    for (std::size_t k = starts[row]; k < starts[row + 1]; ++k) selected.add(columns[k], values[k]);
    selected.end_row();
  }
  return selected;
}

MatrixD FeatureRows::dense(std::size_t first, std::size_t count, std::size_t width) const {
  MatrixD matrix(count, width);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = starts[first + i]; k < starts[first + i + 1]; ++k)
      matrix(i, columns[k]) = values[k];
  }
  return matrix;
}

FeatureSet FeatureSet::of(std::string name, const MatrixD& values) {
  FeatureSet set{std::move(name)};
  for (std::size_t j = 0; j < values.cols(); ++j) set.columns.intern(std::to_string(j + 1));
  for (std::size_t i = 0; i < values.rows(); ++i) {
    for (std::size_t j = 0; j < values.cols(); ++j) set.rows.add(j, values(i, j));
    set.rows.end_row();
  }
  return set;
}

void FeatureSet::append(const FeatureSet& other) {
  if (columns.size() == 0) sparse = other.sparse;
  if (columns.size() > 0) require_same_width(*this, other);
  Subset own;
  for (std::uint32_t j = 0; j < other.columns.size(); ++j)
    own.push_back(columns.intern(other.columns[j]));
  for (std::size_t i = 0; i < other.rows.size(); ++i) {
    for (std::size_t k = other.rows.starts[i]; k < other.rows.starts[i + 1]; ++k)
      rows.add(own[other.rows.columns[k]], other.rows.values[k]);
    rows.end_row();
  }
}

FeatureScaler FeatureScaler::fit(std::span<const FeatureSet> training, Scaling scaling) {
  constexpr std::size_t kMostFilled = std::size_t{1} << 27;
  const bool by_column = scaling != Scaling::unit && scaling != Scaling::none;
  FeatureScaler scaler{.unit = scaling == Scaling::unit};
  double square = 0;  // the mean over the scaled rows
  for (const FeatureSet& set : training) {
    scaler.sets.push_back({set.name, set.columns, {}, set.sparse});
    const bool centred =
        scaling == Scaling::standard || (scaling == Scaling::automatic && !set.sparse);
    if (centred && set.sparse && set.rows.size() * set.columns.size() > kMostFilled) {
      throw InputError(
          fmt::format("centring the {} sparse features of \"{}\" would take too much memory",
                      set.columns.size(), set.name),
          R"(set scale = "max" or "unit")");
    }
    for (const ColumnSummary& column : summarise_columns(set)) {
      const double second_moment = column.variance + (centred ? 0 : column.mean * column.mean);
      if (!std::isfinite(second_moment)) {
        throw InputError(fmt::format("a feature of \"{}\" is too large to scale", set.name),
                         "take its logarithm");
      }
      const double spread = !centred                    ? std::max(-column.low, column.high)
                            : column.low == column.high ? 0
                                                        : std::sqrt(column.variance);
      scaler.shift.push_back(centred ? column.mean : 0);
      scaler.factor.push_back(!by_column ? 1 : spread > 0 ? 1 / spread : 0);
      square += second_moment * scaler.factor.back() * scaler.factor.back();
    }
  }
  if (by_column && square > 0) {
    for (double& factor : scaler.factor) factor /= std::sqrt(square);
  }
  scaler.shift.push_back(0);
  scaler.factor.push_back(by_column ? 0 : 1);
  return scaler;
}

FeatureRows FeatureScaler::apply(std::span<const FeatureSet> given) const {
  const std::size_t unknown = width() - 1;
  std::vector<std::vector<std::size_t>> places(sets.size());
  for (std::size_t s = 0, first = 0; s < sets.size(); first += sets[s++].columns.size()) {
    require_same_width(sets[s], given[s]);
    for (std::uint32_t j = 0; j < given[s].columns.size(); ++j) {
      const auto known = sets[s].columns.find(given[s].columns[j]);
      places[s].push_back(known ? first + *known : unknown);
    }
  }
  std::vector<std::size_t> shifted;  // a zero in these columns does not stay one
  for (std::size_t j = 0; j < unknown; ++j) {
    if (shift[j] != 0) shifted.push_back(j);
  }
  FeatureRows scaled;
  std::vector<double> held(width());
  for (std::size_t i = 0; i < given.front().rows.size(); ++i) {
    for (std::size_t s = 0; s < sets.size(); ++s) {
      const FeatureRows& rows = given[s].rows;
      for (std::size_t k = rows.starts[i]; k < rows.starts[i + 1]; ++k) {
        const std::size_t j = places[s][rows.columns[k]];
        if (j == unknown) {
          held[j] = std::hypot(held[j], rows.values[k]);  // they count in the length alone
        } else if (shift[j] != 0) {
          held[j] = rows.values[k];
        } else {
          scaled.add(j, rows.values[k] * factor[j]);
        }
      }
    }
    for (const auto j : shifted) scaled.add(j, (std::exchange(held[j], 0) - shift[j]) * factor[j]);
    scaled.add(unknown, std::exchange(held[unknown], 0) * factor[unknown]);
    scaled.end_row();
    const double length = unit ? std::sqrt(squared_length(scaled, i)) : 0;
    for (std::size_t k = scaled.starts[i]; length > 0 && k < scaled.starts[i + 1]; ++k)
      scaled.values[k] /= length;
  }
  return scaled;
}

FeatureGram::FeatureGram(const FeatureKernelSettings& settings, const FeatureRows& columns,
                         std::size_t width)
    : settings_(settings) {
  for (std::size_t j = 0; j < columns.size(); ++j) squares_.push_back(squared_length(columns, j));
  if (5 * columns.values.size() > columns.size() * width) {
    dense_ = columns.dense(0, columns.size(), width);
    return;
  }
  auto& starts = by_feature_.starts;
  starts.assign(width + 1, 0);
  for (const auto feature : columns.columns) ++starts[feature + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  by_feature_.columns.resize(columns.values.size());
  by_feature_.values.resize(columns.values.size());
  std::vector<std::size_t> next = starts;
  for (std::uint32_t j = 0; j < columns.size(); ++j) {
    for (std::size_t k = columns.starts[j]; k < columns.starts[j + 1]; ++k) {
      const std::size_t place = next[columns.columns[k]]++;
      by_feature_.columns[place] = j;
      by_feature_.values[place] = columns.values[k];
    }
  }
}

MatrixD FeatureGram::products(const FeatureRows& rows, std::size_t first, std::size_t count) const {
  if (dense_.rows() > 0)
    return multiply(rows.dense(first, count, dense_.cols()), dense_, Transpose::right);
  MatrixD sums(count, squares_.size());
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t k = rows.starts[first + i]; k < rows.starts[first + i + 1]; ++k) {
      const auto feature = rows.columns[k];
      for (auto p = by_feature_.starts[feature]; p < by_feature_.starts[feature + 1]; ++p)
        sums(i, by_feature_.columns[p]) += rows.values[k] * by_feature_.values[p];
    }
  }
  return sums;
}

Matrix FeatureGram::operator()(const FeatureRows& rows, std::size_t first,
                               std::size_t count) const {
  using enum FeatureKernelSettings::Form;
  MatrixD gram = products(rows, first, count);
  for (std::size_t i = 0; settings_.form != linear && i < count; ++i) {
    const double square = squared_length(rows, first + i);
    for (std::size_t j = 0; j < gram.cols(); ++j) {
      double& x = gram(i, j);
      x = settings_.form == polynomial
              ? std::pow(settings_.gamma * x + 1, settings_.degree)
              : std::exp(-settings_.gamma * std::max(0.0, square + squares_[j] - 2 * x));
    }
  }
  return matrix_cast<float>(gram);
}

}  // namespace syntagma
