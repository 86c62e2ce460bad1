// Large arrays without a page fault for every four kibibytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <vector>

namespace syntagma {

/// Asks the system for all the pages of some memory at once. It may ignore this.
void map_pages(void* memory, std::size_t bytes);

/// Asks for huge pages instead, before the memory is first written; that too is only advice. They
/// are quicker still on hardware, but can take five times as long to map in a virtual machine.
void advise_huge_pages(void* memory, std::size_t bytes);

/// So many are mapped at a time, to be still in the cache when they are written.
inline constexpr std::size_t kCachedBytes = std::size_t{1} << 18;

/// As values.resize(size), for a size that is larger.
template <class T>
void lengthen(std::vector<T>& values, std::size_t size) {
  constexpr std::size_t kCached = kCachedBytes / sizeof(T);
  values.reserve(size);
  while (size - values.size() >= kCached) {
    map_pages(values.data() + values.size(), kCached * sizeof(T));
    values.resize(values.size() + kCached);
  }
  values.resize(size);
}

/// Appends `more`, and maps the pages of the room ahead a stretch at a time.
template <class T>
void append_mapped(std::vector<T>& values, std::span<const std::type_identity_t<T>> more) {
  constexpr std::size_t kStretch = kCachedBytes / sizeof(T);
  const std::size_t before = values.size();
  values.insert(values.end(), more.begin(), more.end());
  if (before / kStretch == values.size() / kStretch) return;
  const std::size_t ahead = std::min(kStretch, values.capacity() - values.size());
  map_pages(values.data() + values.size(), ahead * sizeof(T));
}

template <class T>
std::vector<T> many_zeros(std::size_t count) {
  std::vector<T> values;
  lengthen(values, count);
  return values;
}

}  // namespace syntagma
