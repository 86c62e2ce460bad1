// LIBSVM's C-SVC (one against one) and ε-SVR on a precomputed kernel.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "syntagma/core/matrix.hpp"
#include "syntagma/learn/learner.hpp"

struct svm_node;

namespace syntagma {

/// LIBSVM keeps 16 bytes for each kernel value, so this many examples take 14.4 GB. In a job
/// the limit is on each pair of classes.
inline constexpr std::size_t kMaxSvmExamples = 30'000;

/// A trained machine, laid out as in LIBSVM's model files.
struct SvmModel {
  Subset support;                      ///< the support vectors' examples, class by class
  std::vector<std::uint32_t> classes;  ///< in LIBSVM's order; empty for regression
  std::vector<std::uint32_t> counts;   ///< support vectors of each of `classes`
  MatrixD coefficients;                ///< (classes − 1) × support; one row for regression
  std::vector<double> offsets;         ///< ρ of each pair of classes

  /// `kernel[j]` is the kernel of the new example with training example j.
  Prediction predict(std::span<const float> kernel) const;

  /// The weight of each support vector in the sum of the margins of class `winner` over its rivals;
  /// for regression, in the value.
  std::vector<double> weights_for(double winner) const;

  /// Calls visit(name, array) for each array that a file stores.
  static void for_each_array(auto& model, auto visit) {
    visit("svm/support", model.support);
    visit("svm/classes", model.classes);
    visit("svm/counts", model.counts);
    visit("svm/coefficients", model.coefficients);
    visit("svm/offsets", model.offsets);
  }
};

/// A Gram matrix in LIBSVM's form, on which machines can be trained for any subset of the examples.
class SvmTrainer {
 public:
  explicit SvmTrainer(const Matrix& gram);
  ~SvmTrainer();
  SvmTrainer(const SvmTrainer&) = delete;
  SvmTrainer& operator=(const SvmTrainer&) = delete;

  /// With svm-train's defaults for whatever `options` does not set.
  SvmModel train(const Targets& targets, const Subset& subset, const LearnerOptions& options) const;

 private:
  std::size_t width_;
  std::unique_ptr<svm_node[]> nodes_;
};

}  // namespace syntagma
