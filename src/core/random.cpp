#include "syntagma/core/random.hpp"

#include <cmath>

namespace syntagma {

// Marsaglia's polar method, which yields two values at a time.
double Random::normal() {
  if (std::exchange(has_spare_, false)) return spare_;
  for (;;) {
    const double x = 2 * uniform() - 1;
    const double y = 2 * uniform() - 1;
    const double radius = x * x + y * y;
    if (radius >= 1 || radius == 0) continue;
    const double scale = std::sqrt(-2 * std::log(radius) / radius);
    spare_ = y * scale;
    has_spare_ = true;
    return x * scale;
  }
}

}  // namespace syntagma
