// Exact kernels: blocks and pairs by posting lists, normalized without overflow.
#include <algorithm>
#include <atomic>
#include <optional>

#include "core/interrupt.hpp"
#include "core/pages.hpp"
#include "kernels/families.hpp"
#include "kernels/partial_sweep.hpp"
#include "kernels/products.hpp"
#include "kernels/square_filler.hpp"
#include "kernels/subset_sweep.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

/// Self-kernels up to this leave room for the products that normalize them.
constexpr double kFitsDouble = 1e150;

/// An index has few enough nodes for the arrays of all open nodes to hold this many values.
constexpr std::size_t kOpenValues = std::size_t{1} << 26;

/// Of the rows of one task. Word similarities are quicker in large products.
constexpr std::size_t kBandNodes = std::size_t{1} << 16;

/// The trees from `first` up to `last`.
struct TreeRange {
  std::size_t first, last;
};

/// The trees from number `begin` on, last to first, in ranges of one tree or at most `nodes` nodes.
std::vector<TreeRange> ranges_of(const MatchTrees& trees, std::size_t begin, std::size_t nodes) {
  std::vector<TreeRange> ranges;
  for (std::size_t last = trees.starts.size() - 1; last > begin; last = ranges.back().first) {
    std::size_t first = last - 1;
    while (first > begin && trees.starts[last] - trees.starts[first - 1] <= nodes) --first;
    ranges.push_back({first, last});
  }
  return ranges;
}

SYNTAGMA_VECTORIZED void write_scaled(std::span<double> out, const double* values, double factor,
                                      const double* factors) {
  for (std::size_t j = 0; j < out.size(); ++j) out[j] = values[j] * (factor * factors[j]);
}

template <template <class> class Rule>
class ExactKernel final : public TreeKernel, public SquareFiller {
  using Index = typename Rule<double>::Index;
  template <class Number>
  using Sweep = RowSweep<Rule<Number>>;

 public:
  ExactKernel(FragmentKind kind, Smoothing smoothing, KernelSettings settings, SharedSpace space)
      : kind_(kind),
        smoothing_(smoothing),
        settings_(std::move(settings)),
        space_(std::move(space)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    const Operands trees(*this, rows, columns);
    MatrixD values(rows.size(), columns.size(), many_zeros<double>(rows.size() * columns.size()));
    if (!fill(trees, values)) fill_wide(trees, values);
    return values;
  }

  bool fill_square(Trees all, MatrixView<double> square, const TaskRunner& run,
                   const TaskRunner& run_main) const override {
    std::optional<Operands> trees;
    run(1, [&](std::size_t) { trees.emplace(*this, all, all); });
    const std::vector<TreeRange> strips = strips_of(*trees);
    std::vector<std::optional<Index>> indexes(strips.size());
    run(strips.size(),
        [&](std::size_t s) { indexes[s].emplace(trees->rows, strips[s].first, strips[s].last); });

    std::vector<std::pair<std::size_t, TreeRange>> tasks;
    for (std::size_t s = 0; s < strips.size(); ++s) {
      for (const TreeRange band : ranges_of(trees->rows, strips[s].first, kBandNodes))
        tasks.emplace_back(s, band);
    }
    std::vector<double> factors(all.size());
    std::atomic<bool> fits = true;
    const auto write = [&](std::size_t row, std::size_t first, std::span<const double> out) {
      std::ranges::copy(out, &square(row, first));
      if (first + out.size() == row + 1 &&
          !(std::isfinite(out.back()) && set_scale(factors[row], out.back())))
        fits = false;
      return fits.load();
    };
    run_main(tasks.size(), [&](std::size_t t) {
      const std::size_t s = tasks[t].first;
      if (fits) sweep_rows<double>(*trees, tasks[t].second, strips[s], *indexes[s], write);
    });
    if (!fits) return false;

    run((all.size() + kMirroredRows - 1) / kMirroredRows, [&](std::size_t band) {
      const std::size_t top = band * kMirroredRows;
      const std::size_t bottom = std::min(top + kMirroredRows, all.size());
      for (std::size_t row = top; row < bottom; ++row)
        write_scaled(square.row(row).first(row + 1), &square(row, 0), factors[row], factors.data());
      mirror_band(square, top, bottom, 0, bottom);
    });
    return true;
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

  template <class Number>
  Sweep<Number> new_sweep() const {
    return Sweep<Number>(Rule<Number>(kind_, settings_));
  }

  /// The columns of each index.
  static std::vector<TreeRange> strips_of(const Operands& trees) {
    return ranges_of(trees.columns(), 0,
                     std::min(Index::kBestNodes, kOpenValues / trees.rows.most_open));
  }

  /// Calls visit(row, strip.first, values) with each row's values for the columns of `strip`, for
  /// as long as it returns true. In a symmetric matrix they end at the diagonal.
  template <class Number, class Visit>
  bool sweep_rows(const Operands& trees, TreeRange rows, TreeRange strip, const Index& index,
                  Visit visit) const {
    Sweep<Number> sweep = new_sweep<Number>();
    AlignedVector<Number> out;
    std::optional<WordSimilarities> similarities;
    if (trees.smoothed)
      similarities.emplace(trees.rows, rows.first, rows.last, trees.columns(), index, trees.words);
    for (std::size_t row = rows.first; row < rows.last; ++row) {
      interruption_point();
      const std::size_t count =
          (trees.same() ? std::min(strip.last, row + 1) : strip.last) - strip.first;
      out.assign(index.by_tree ? count : strip.last - strip.first, Number(0));
      sweep.run({trees.rows, index, similarities ? &*similarities : nullptr, out}, row);
      if (!visit(row, strip.first, std::span<const Number>(out.data(), count))) return false;
    }
    return true;
  }

  /// The same for all strips. Of a symmetric matrix this covers the lower triangle, and reaches
  /// the diagonal of a row or column before its other values.
  template <class Number, class Visit>
  bool for_each_row(const Operands& trees, Visit visit) const {
    return std::ranges::all_of(strips_of(trees), [&](TreeRange strip) {
      const TreeRange rows{trees.same() ? strip.first : 0, trees.rows.starts.size() - 1};
      return sweep_rows<Number>(trees, rows, strip, Index(trees.columns(), strip.first, strip.last),
                                visit);
    });
  }

  /// False if doubles might overflow.
  bool set_scale(double& scale, const Wide& self) const {
    scale = settings_.normalize ? self.inverse_root().to_double() : 1;
    return self.to_double() < kFitsDouble;
  }

  /// False if doubles might overflow. A row is scaled and mirrored while it is in the cache.
  bool fill(const Operands& trees, MatrixD& values) const {
    std::vector<double> left(values.rows()), right(values.cols());
    const auto set_scales = [&](std::vector<double>& all, const MatchTrees& side) {
      const std::vector<Wide> self = diagonal(side, side, trees);
      for (std::size_t i = 0; i < self.size(); ++i) {
        if (!set_scale(all[i], self[i])) return false;
      }
      return true;
    };
    if (!trees.same() && !(set_scales(left, trees.rows) && set_scales(right, trees.columns())))
      return false;
    const auto write = [&](std::size_t row, std::size_t first, std::span<const double> out) {
      const std::size_t last = first + out.size();
      if (trees.same() && last == row + 1) {
        if (!std::isfinite(out.back()) || !set_scale(right[row], out.back())) return false;
      }
      write_scaled(values.row(row).subspan(first, out.size()), out.data(),
                   trees.same() ? right[row] : left[row], right.data() + first);
      if (trees.same() && ((row + 1) % kMirroredRows == 0 || row + 1 == values.rows()))
        mirror_band(values, std::max(first, row - row % kMirroredRows), row + 1, first, last);
      return true;
    };
    return for_each_row<double>(trees, write);
  }

  /// The same in numbers that cannot overflow.
  void fill_wide(const Operands& trees, MatrixD& values) const {
    const auto left = scales(diagonal(trees.rows, trees.rows, trees));
    const auto right =
        trees.same() ? left : scales(diagonal(trees.columns(), trees.columns(), trees));
    for_each_row<Wide>(trees, [&](std::size_t row, std::size_t first, std::span<const Wide> out) {
      for (std::size_t j = first; j < first + out.size(); ++j)
        values(row, j) = require_finite((out[j - first] * left[row] * right[j]).to_double());
      return true;
    });
    if (trees.same()) mirror_lower(values);
  }

  /// k(a[i], b[i]).
  Wide pair_value(const MatchTrees& a, std::size_t i, const MatchTrees& b, const Operands& trees,
                  Sweep<double>& sweep) const {
    interruption_point();
    const Index index(b, i, i + 1);
    std::optional<WordSimilarities> held;
    if (trees.smoothed) held.emplace(a, i, i + 1, b, index, trees.words);
    const WordSimilarities* const similarities = held ? &*held : nullptr;
    double value = 0;
    sweep.run({a, index, similarities, {&value, 1}}, i);
    if (std::isfinite(value)) return value;
    Wide wide;
    new_sweep<Wide>().run({a, index, similarities, {&wide, 1}}, i);
    return wide;
  }

  std::vector<Wide> diagonal(const MatchTrees& a, const MatchTrees& b,
                             const Operands& trees) const {
    Sweep<double> sweep = new_sweep<double>();
    std::vector<Wide> values;
    for (std::size_t i = 0; i + 1 < a.starts.size(); ++i)
      values.push_back(pair_value(a, i, b, trees, sweep));
    return values;
  }

  std::vector<Wide> scales(std::vector<Wide> self) const {
    for (Wide& value : self) value = settings_.normalize ? value.inverse_root() : 1;
    return self;
  }

  FragmentKind kind_;
  Smoothing smoothing_;
  KernelSettings settings_;
  SharedSpace space_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_exact_kernel(FragmentKind kind, Smoothing smoothing,
                                              const KernelSettings& settings, SharedSpace words) {
  if (kind == FragmentKind::partial)
    return std::make_unique<ExactKernel<PartialRule>>(kind, smoothing, settings, std::move(words));
  return std::make_unique<ExactKernel<SubsetRule>>(kind, smoothing, settings, std::move(words));
}

}  // namespace syntagma
