// The baselines that ignore structure: the sum or the product of a text's content words' vectors.
#include <algorithm>

#include "kernels/families.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntax/own_vectors.hpp"

namespace syntagma {
namespace {

class ComposedKernel final : public FeatureKernel {
 public:
  ComposedKernel(Composition composition, bool normalize, SharedSpace space)
      : composition_(composition), normalize_(normalize), space_(std::move(space)) {}

  std::size_t feature_count() const override { return space_->dimensions(); }

  Matrix features(Trees trees) const override {
    WordTable words(space_.get(), Smoothing::plain);
    Matrix rows(trees.size(), feature_count());
    for (std::size_t t = 0; t < trees.size(); ++t) {
      const auto row = rows.row(t);
      bool first = true;
      for (std::uint32_t i = 0; i < trees[t].words().size(); ++i) {
        const TreeWord& word = trees[t].words()[i];
        // A word whose tag is of an unknown set may well be a content word.
        if (split_key(word.key).tag == 'x') continue;
        // One random factor would scramble a whole product.
        if (composition_ == Composition::multiply && own_vectors(trees[t], *space_) == nullptr &&
            vector_of_word(*space_, word.key).empty())
          continue;
        const auto vector = words.row(words.add_word(trees[t], i));
        if (composition_ == Composition::add || first) {
          add_scaled(row, 1, vector);
        } else {
          std::ranges::transform(row, vector, row.begin(), std::multiplies());
          normalize(row);  // a long product of unit vectors would underflow
        }
        first = false;
      }
    }
    if (normalize_) normalize_rows(rows);
    return rows;
  }

 private:
  Composition composition_;
  bool normalize_;
  SharedSpace space_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_composed_kernel(Composition composition,
                                                 const KernelSettings& settings,
                                                 SharedSpace words) {
  return std::make_unique<ComposedKernel>(composition, settings.normalize, std::move(words));
}

}  // namespace syntagma
