// Large arrays without a page fault for every four kibibytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace syntagma {

/// Asks the system for all the pages of some memory at once. It may ignore this. Huge pages would
/// be quicker still on hardware, but can take five times as long in a virtual machine.
void map_pages(void* memory, std::size_t bytes);

/// As values.resize(size), for a size that is larger.
template <class T>
void lengthen(std::vector<T>& values, std::size_t size) {
  constexpr std::size_t kCached = (std::size_t{1} << 18) / sizeof(T);
  values.reserve(size);
  while (size - values.size() >= kCached) {
    map_pages(values.data() + values.size(), kCached * sizeof(T));
    values.resize(values.size() + kCached);
  }
  values.resize(size);
}

template <class T>
std::vector<T> many_zeros(std::size_t count) {
  std::vector<T> values;
  lengthen(values, count);
  return values;
}

}  // namespace syntagma
