// An encoder's words are centred and its targets are not. These move a direction between the two
// spaces exactly; with an empty mean they only scale it to unit length.
#pragma once

#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "verbs/rows.hpp"

namespace syntagma {

/// unit(unit(x) − mean), which is how a word's vector is made. Zero stays zero.
inline void to_word_space(std::span<float> x, std::span<const float> mean) {
  normalize(x);
  if (mean.empty() || dot(x, x) == 0) return;
  add_scaled(x, -1, mean);
  normalize(x);
}

/// Its inverse: the unit vector mean + r unit(x), with r > 0.
inline void to_target_space(std::span<float> x, std::span<const float> mean) {
  normalize(x);
  if (mean.empty() || dot(x, x) == 0) return;
  const double along = dot(x, mean);
  scale_values(
      x, static_cast<float>(std::sqrt(std::max(0.0, along * along + 1 - dot(mean, mean))) - along));
  add_scaled(x, 1, mean);
}

}  // namespace syntagma
