// Exact kernels: blocks and pairs by posting lists, normalized without overflow.
#include <algorithm>
#include <optional>

#include "core/interrupt.hpp"
#include "kernels/families.hpp"
#include "kernels/products.hpp"
#include "kernels/row_sweep.hpp"

namespace syntagma {
namespace {

/// Self-kernels up to this leave room for the products that normalize them.
constexpr double kFitsDouble = 1e150;

/// Column nodes in one index: few enough for the cache, and for the arrays of all open nodes.
constexpr std::size_t kIndexNodes = std::size_t{1} << 16;
constexpr std::size_t kOpenValues = std::size_t{1} << 26;

class ExactKernel final : public TreeKernel {
 public:
  ExactKernel(FragmentKind kind, Smoothing smoothing, KernelSettings settings, SharedSpace space)
      : kind_(kind),
        smoothing_(smoothing),
        settings_(std::move(settings)),
        space_(std::move(space)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    const Operands trees(*this, rows, columns);
    MatrixD values(rows.size(), columns.size());
    RowSweep<double> sweep(kind_, settings_);
    for_each_row(trees, [&](const Row& row) {
      sweep.run(trees.rows, row.tree, row.index, row.similarities,
                values.row(row.tree).subspan(row.first, row.count));
    });

    std::vector<Wide> row_self, column_self;
    for (std::size_t i = 0; trees.same() && i < rows.size(); ++i) {
      row_self.push_back(values(i, i) < kFitsDouble
                             ? values(i, i)
                             : pair_value(trees.rows, i, trees.rows, trees, sweep));
    }
    if (!trees.same()) row_self = diagonal(trees.rows, trees.rows, trees);
    column_self = trees.same() ? row_self : diagonal(trees.columns(), trees.columns(), trees);

    const auto fits = [](const Wide& self) { return self.to_double() < kFitsDouble; };
    if (!std::ranges::all_of(row_self, fits) || !std::ranges::all_of(column_self, fits)) {
      fill_wide(trees, scales(row_self), scales(column_self), values);
    } else if (settings_.normalize) {
      multiply_by_scales(scales(row_self), scales(column_self), trees.same(), values);
    }
    if (trees.same()) mirror_lower(values);
    return values;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    require_pairs(a, b);
    const Operands trees(*this, a, b);
    std::vector<Wide> values = diagonal(trees.rows, trees.columns(), trees);
    if (settings_.normalize) {
      const auto left = scales(diagonal(trees.rows, trees.rows, trees));
      const auto right = scales(diagonal(trees.columns(), trees.columns(), trees));
      for (std::size_t i = 0; i < values.size(); ++i) values[i] *= left[i] * right[i];
    }
    std::vector<double> plain;
    for (const Wide& value : values) plain.push_back(require_finite(value.to_double()));
    return plain;
  }

 private:
  WordTable table_for(Trees a, Trees b) const {
    WordTable words(space_.get(), smoothing_, settings_.zero_function_words);
    words.reserve(a, b);
    return words;
  }

  struct Operands {
    Operands(const ExactKernel& kernel, Trees a, Trees b)
        : words(kernel.table_for(a, same_trees(a, b) ? Trees() : b)),
          smoothed(kernel.smoothing_ != Smoothing::none),
          rows(a, kernel.kind_, kernel.settings_, smoothed ? &words : nullptr) {
      if (same_trees(a, b)) return;
      other.emplace(b, kernel.kind_, kernel.settings_, smoothed ? &words : nullptr);
    }
    bool same() const { return !other; }
    const MatchTrees& columns() const { return other ? *other : rows; }

    WordTable words;
    bool smoothed;
    MatchTrees rows;
    std::optional<MatchTrees> other;
  };

  /// A row tree against `count` columns from `first` on.
  struct Row {
    std::size_t tree, first, count;
    const ColumnIndex& index;
    const WordSimilarities* similarities;
  };

  /// Covers the matrix, or its lower triangle if it is symmetric.
  template <class Visit>
  static void for_each_row(const Operands& trees, Visit visit) {
    const auto& starts = trees.columns().starts;
    const std::size_t height = trees.rows.starts.size() - 1, width = starts.size() - 1;
    const std::size_t budget = std::min(kIndexNodes, kOpenValues / trees.rows.most_open);
    for (std::size_t first = 0, last = 0; first < width; first = last) {
      last = first + 1;
      while (last < width && starts[last + 1] - starts[first] <= budget) ++last;
      const ColumnIndex index(trees.columns(), first, last);
      const std::size_t top = trees.same() ? first : 0;
      std::optional<WordSimilarities> similarities;
      if (trees.smoothed) {
        similarities.emplace(trees.rows, top, height, trees.columns(), index, trees.words);
      }
      for (std::size_t row = top; row < height; ++row) {
        interruption_point();
        const std::size_t end = trees.same() ? std::min(last, row + 1) : last;
        visit(Row{row, first, end - first, index, similarities ? &*similarities : nullptr});
      }
    }
  }

  /// k(a[i], b[i]).
  Wide pair_value(const MatchTrees& a, std::size_t i, const MatchTrees& b, const Operands& trees,
                  RowSweep<double>& sweep) const {
    interruption_point();
    const ColumnIndex index(b, i, i + 1);
    std::optional<WordSimilarities> held;
    if (trees.smoothed) held.emplace(a, i, i + 1, b, index, trees.words);
    const WordSimilarities* const similarities = held ? &*held : nullptr;
    double value = 0;
    sweep.run(a, i, index, similarities, {&value, 1});
    if (std::isfinite(value)) return value;
    Wide wide;
    RowSweep<Wide>(kind_, settings_).run(a, i, index, similarities, {&wide, 1});
    return wide;
  }

  std::vector<Wide> diagonal(const MatchTrees& a, const MatchTrees& b,
                             const Operands& trees) const {
    RowSweep<double> sweep(kind_, settings_);
    std::vector<Wide> values;
    for (std::size_t i = 0; i + 1 < a.starts.size(); ++i)
      values.push_back(pair_value(a, i, b, trees, sweep));
    return values;
  }

  std::vector<Wide> scales(std::vector<Wide> self) const {
    for (Wide& value : self) value = settings_.normalize ? value.inverse_root() : 1;
    return self;
  }

  static void multiply_by_scales(const std::vector<Wide>& left, const std::vector<Wide>& right,
                                 bool lower, MatrixD& values) {
    std::vector<double> factors;
    for (const Wide& factor : right) factors.push_back(factor.to_double());
    for (std::size_t i = 0; i < values.rows(); ++i) {
      const double factor = left[i].to_double();
      const auto row = values.row(i).first(lower ? i + 1 : values.cols());
      for (std::size_t j = 0; j < row.size(); ++j) row[j] *= factor * factors[j];
    }
  }

  /// Computes the block again in numbers that cannot overflow.
  void fill_wide(const Operands& trees, const std::vector<Wide>& left,
                 const std::vector<Wide>& right, MatrixD& values) const {
    RowSweep<Wide> sweep(kind_, settings_);
    for_each_row(trees, [&](const Row& row) {
      std::vector<Wide> out(row.count);
      sweep.run(trees.rows, row.tree, row.index, row.similarities, out);
      for (std::size_t j = 0; j < row.count; ++j) {
        values(row.tree, row.first + j) =
            require_finite((out[j] * left[row.tree] * right[row.first + j]).to_double());
      }
    });
  }

  FragmentKind kind_;
  Smoothing smoothing_;
  KernelSettings settings_;
  SharedSpace space_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_exact_kernel(FragmentKind kind, Smoothing smoothing,
                                              const KernelSettings& settings, SharedSpace words) {
  return std::make_unique<ExactKernel>(kind, smoothing, settings, std::move(words));
}

}  // namespace syntagma
