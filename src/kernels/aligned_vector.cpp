#include "kernels/aligned_vector.hpp"

#include "kernels/wide.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

template <class Number>
SYNTAGMA_VECTORIZED void fill_whole_lines(Number* values, std::size_t count, Number value) {
  for (std::size_t line = 0; line < count; line += kLineNumbers) {
#pragma omp simd
    for (std::size_t k = 0; k < kLineNumbers; ++k) values[line + k] = value;
  }
}

}  // namespace

template <class Number>
void fill_lines(Number* values, std::size_t count, double value) {
  fill_whole_lines<Number>(values, count, value);
}

template void fill_lines(double*, std::size_t, double);
template void fill_lines(Wide*, std::size_t, double);

}  // namespace syntagma
