// The memory of spaces, for stages' estimates.
#pragma once

#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {

/// Of a row's label, while it is read or written.
inline constexpr double kLabelBytes = 150;

/// Of a stage that makes a space, and meanwhile holds so many `copies` of it and `other_bytes`.
inline Estimate space_estimate(double rows, double width, double copies, double other_bytes = 0) {
  const double bytes = 4 * rows * width;
  return {.memory = copies * bytes + kLabelBytes * rows + other_bytes,
          .disk = bytes,
          .seconds = 0.2 + bytes / 2e8,
          .knob = std::string(kVectorDimensions.name),
          .size = rows,
          .width = width};
}

/// What load_space() takes; 0 for no space.
inline double loaded_bytes(const Stage* space) {
  const Estimate estimate = space != nullptr ? space->estimate() : Estimate();
  return estimate.disk + kLabelBytes * estimate.size;
}

/// A stored tree takes about this much for each word, so a tree source's `disk` tells its words.
inline constexpr double kStoredTreeBytesPerWord = 70;

/// About how many words wanted_keys() will give.
double expected_words(const WantedWords& wanted);

/// The shape of a user's file of vectors, without reading it through.
struct VectorFileShape {
  double rows = 0;        ///< about
  double dimensions = 0;  ///< 0 for a pipe, which can be read only once

  /// Throws InputError if the file does not begin as one of vectors.
  static VectorFileShape of(Planner& planner, const std::filesystem::path& file);
  /// Of a stage that keeps so many of its words, and holds `other_bytes`.
  Estimate estimate(double words, double other_bytes = 0) const;
};

}  // namespace syntagma
