#include "syntagma/kernels/nystrom.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "kernels/families.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

/// Equal for equal trees with equal vectors.
std::uint64_t landmark_identity(const Tree& tree) {
  const auto vector = std::as_bytes(tree.text_vector());
  return hash_bytes({reinterpret_cast<const char*>(vector.data()), vector.size()},
                    hash_bytes(to_brackets(tree, true)));
}

std::vector<Tree> draw_landmarks(Trees training, std::size_t count, std::uint64_t seed) {
  std::vector<std::size_t> order(training.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed, "nystrom-landmarks").shuffle(order);
  std::vector<Tree> landmarks;
  std::unordered_set<std::uint64_t> seen;
  for (const std::size_t i : order) {
    if (landmarks.size() == count) break;
    if (!training[i].empty() && seen.insert(landmark_identity(training[i])).second) {
      landmarks.push_back(training[i]);
    }
  }
  return landmarks;
}

class NystromKernel final : public FeatureKernel {
 public:
  NystromKernel(std::unique_ptr<TreeKernel> kernel, Nystrom model, bool normalize)
      : kernel_(std::move(kernel)), model_(std::move(model)), normalize_(normalize) {}

  std::size_t feature_count() const override { return model_.projection.rows(); }

  Matrix features(Trees trees) const override {
    Matrix rows = multiply(matrix_cast<float>(kernel_->gram(trees, model_.landmarks)),
                           model_.projection, Transpose::right);
    for (const float x : rows.values()) require_finite(x);
    if (normalize_) normalize_rows(rows);
    return rows;
  }

 private:
  std::unique_ptr<TreeKernel> kernel_;
  Nystrom model_;
  bool normalize_;
};

}  // namespace

Nystrom fit_nystrom(const TreeKernel& kernel, Trees training, std::size_t count,
                    std::uint64_t seed) {
  Nystrom model{draw_landmarks(training, count, seed)};
  if (model.landmarks.empty()) {
    throw InputError("there is no tree to serve as a landmark", "check that the texts were parsed");
  }
  // With K = U S U^T, S^(-1/2) U^T is K^(-1/2) up to a rotation, which no inner product sees. Word
  // similarities are floats, so eigenvalues far below the largest are noise and are dropped.
  constexpr double kNoise = 1e-7;
  const auto eigen = symmetric_eigen(kernel.gram(model.landmarks, model.landmarks));
  const std::size_t size = model.landmarks.size();
  model.projection = Matrix(size, size);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t from = size - 1 - i;
    if (!(eigen.values[from] > kNoise * std::abs(eigen.values.back()))) break;
    const double scale = 1 / std::sqrt(eigen.values[from]);
    for (std::size_t j = 0; j < size; ++j) {
      model.projection(i, j) = static_cast<float>(scale * eigen.vectors(from, j));
    }
  }
  return model;
}

std::unique_ptr<TreeKernel> make_nystrom_kernel(std::unique_ptr<TreeKernel> kernel, Nystrom model,
                                                bool normalize) {
  return std::make_unique<NystromKernel>(std::move(kernel), std::move(model), normalize);
}

}  // namespace syntagma
