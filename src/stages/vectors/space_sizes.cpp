#include "stages/vectors/space_sizes.hpp"

#include <algorithm>

#include "formats/vector_dimensions.hpp"
#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/own_vectors.hpp"

namespace syntagma {

double expected_words(const WantedWords& wanted) {
  double tokens = wanted.triples != nullptr ? wanted.triples->estimate().size : 0;
  for (const Stage* pairs : wanted.pairs) tokens += pairs->estimate().size;
  for (const Stage* trees : wanted.texts)
    tokens += trees->estimate().disk / kStoredTreeBytesPerWord;
  return frequent_word_count(tokens, 1) +
         (wanted.keys.value ? static_cast<double>(wanted.keys->size()) : 0);
}

VectorFileShape VectorFileShape::of(Planner& planner, const std::filesystem::path& file) {
  if (!is_regular_file(file)) return {};
  return *planner.once("vector-file-shape", hash_bytes(file.native()), [&]() -> VectorFileShape {
    if (H5Reader::recognises(file) && has_labelled_vectors(H5Reader(file))) {
      const Shape shape = H5Reader(file).shape("vectors");
      return {static_cast<double>(shape[0]), static_cast<double>(shape[1])};
    }
    const WarningScope said_by_the_stage([](const std::string&) {});
    const auto dimensions = static_cast<double>(word_vector_dimensions(file));
    const double bytes_per_number =
        file.extension() == ".txt" || file.extension() == ".vec" ? 8 : 4;
    return {static_cast<double>(file_size(file)) / (bytes_per_number * dimensions), dimensions};
  });
}

Estimate VectorFileShape::estimate(double words, double other_bytes) const {
  constexpr double kNumbersPerSecond = 2e7;
  Estimate estimate = space_estimate(std::min(words, rows), dimensions, 2.5, other_bytes);
  estimate.seconds += rows * dimensions / kNumbersPerSecond;
  estimate.knob.clear();
  return estimate;
}

}  // namespace syntagma
