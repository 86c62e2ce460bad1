// A weighted sum of kernels.
#include <algorithm>

#include "kernels/families.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

void add_weighted(double weight, std::span<const double> values, std::span<double> sum) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = require_finite(sum[i] + weight * values[i]);
}

class SumKernel final : public TreeKernel {
 public:
  explicit SumKernel(std::vector<KernelTerm> terms) : terms_(std::move(terms)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    MatrixD sum(rows.size(), columns.size());
    for (const KernelTerm& term : terms_)
      add_weighted(term.weight, term.kernel->gram(rows, columns).values(), sum.values());
    return sum;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    std::vector<double> sum(a.size());
    for (const KernelTerm& term : terms_) add_weighted(term.weight, term.kernel->pairs(a, b), sum);
    return sum;
  }

  std::size_t block_size() const override {
    std::size_t least = SIZE_MAX;
    for (const KernelTerm& term : terms_) least = std::min(least, term.kernel->block_size());
    return least;
  }

  std::size_t feature_count() const override {
    std::size_t count = 0;
    for (const KernelTerm& term : terms_) {
      if (term.kernel->feature_count() == 0) return 0;
      count += term.kernel->feature_count();
    }
    return count;
  }

  Matrix features(Trees trees) const override {
    if (feature_count() == 0) return TreeKernel::features(trees);
    Matrix joined(trees.size(), feature_count());
    std::size_t first = 0;
    for (const KernelTerm& term : terms_) {
      const Matrix own = term.kernel->features(trees);
      for (std::size_t t = 0; t < trees.size(); ++t) {
        add_scaled(joined.row(t).subspan(first, own.cols()),
                   static_cast<float>(std::sqrt(term.weight)), own.row(t));
      }
      first += own.cols();
    }
    return joined;
  }

 private:
  std::vector<KernelTerm> terms_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_sum_kernel(std::vector<KernelTerm> terms) {
  return std::make_unique<SumKernel>(std::move(terms));
}

}  // namespace syntagma
