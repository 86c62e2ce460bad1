// Compact smoothed trees: sum_n sigma(n) o (R w_n), entry by entry, for a seeded Gaussian matrix R.
// Inner products estimate STK without bias. Each repeat has an R of its own and the same sigma.
#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <mutex>

#include "kernels/encoder.hpp"
#include "kernels/families.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

SYNTAGMA_VECTORIZED void add_entrywise_product(float* sum, const float* a, const float* b,
                                               std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) sum[i] += a[i] * b[i];
}

class CompactKernel final : public FeatureKernel {
 public:
  CompactKernel(Smoothing smoothing, KernelSettings settings, SharedSpace space)
      : smoothing_(smoothing), settings_(std::move(settings)), space_(std::move(space)) {}

  std::size_t feature_count() const override { return settings_.dimensions * settings_.repeats; }

  std::size_t block_size() const override {
    return std::clamp<std::size_t>((std::size_t{1} << 25) / feature_count(), 16, 2048);
  }

  Matrix features(Trees trees) const override {
    Matrix rows(trees.size(), feature_count());
    // Until they are summed, a tree is as many vectors as it has words.
    const std::size_t most_words = (std::size_t{1} << 24) / settings_.dimensions;
    for (std::size_t first = 0, last = 0; first < trees.size(); first = last) {
      for (std::size_t words = 0; last < trees.size() && words < most_words; ++last)
        words += trees[last].words().size();
      encode(trees.subspan(first, last - first),
             rows.view().block(first, 0, last - first, rows.cols()));
    }
    return rows;
  }

 private:
  void encode(Trees trees, MatrixView<float> rows) const {
    WordTable words(space_.get(), smoothing_, settings_.zero_function_words);
    const FactoredTrees encoded = encode_trees(addresses(trees), settings_, words);
    if (encoded.word.empty()) return;
    const std::size_t m = settings_.dimensions;
    std::call_once(drawn_, [&] { draw(words.width()); });
    Matrix projected(words.size(), m);
    for (std::size_t repeat = 0; repeat < settings_.repeats; ++repeat) {
      multiply_into(projected, words.view(),
                    gaussians_.view().block(repeat * m, 0, m, words.width()), Transpose::right);
      for (std::size_t t = 0; t < trees.size(); ++t) {
        for (const std::uint32_t term : encoded.terms(t)) {
          add_entrywise_product(&rows(t, repeat * m), encoded.sigmas().row(term).data(),
                                projected.row(encoded.word[term]).data(), m);
        }
      }
    }
    if (settings_.normalize) return normalize_rows(rows);
    for (std::size_t t = 0; t < trees.size(); ++t) {
      const double factor =
          Wide(1 / std::sqrt(static_cast<double>(settings_.repeats)), encoded.exponent[t])
              .to_double();
      if (factor > FLT_MAX) refuse_huge_value();
      for (float& x : rows.row(t)) require_finite(x *= static_cast<float>(factor));
    }
  }

  void draw(std::size_t width) const {
    gaussians_ = Matrix(feature_count(), width);
    Random random(settings_.seed, "compact-tree");
    for (float& x : gaussians_.values()) x = static_cast<float>(random.normal());
  }

  Smoothing smoothing_;
  KernelSettings settings_;
  SharedSpace space_;
  // Drawn at the first use, since planning makes kernels that it never runs.
  mutable std::once_flag drawn_;
  mutable Matrix gaussians_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_compact_kernel(Smoothing smoothing, const KernelSettings& settings,
                                                SharedSpace words) {
  constexpr std::size_t kMostNumbers = 1 << 18;
  if (settings.dimensions * settings.repeats > kMostNumbers) {
    throw InputError(fmt::format("a compact tree of {} x {} numbers is too large",
                                 settings.dimensions, settings.repeats),
                     fmt::format("keep dimensions times repeats at or below {}", kMostNumbers));
  }
  return std::make_unique<CompactKernel>(smoothing, settings, std::move(words));
}

}  // namespace syntagma
