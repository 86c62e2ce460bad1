// Arrays that begin on a cache line, so that no load of a whole vector register straddles two.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace syntagma {

template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  LineAllocator() = default;
  template <class U>
  LineAllocator(const LineAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), kLine));
  }
  void deallocate(T* values, std::size_t /*count*/) { ::operator delete(values, kLine); }
  bool operator==(const LineAllocator&) const = default;
};

template <class T>
using AlignedVector = std::vector<T, LineAllocator<T>>;

inline constexpr std::size_t kLineNumbers = 8;

/// Sets `count` numbers, and any others of their last line. For double and Wide.
template <class Number>
void fill_lines(Number* values, std::size_t count, double value);

/// Lengthens an array that is shorter than `size`, with zeros.
template <class Vector>
void grow_to(Vector& values, std::size_t size) {
  if (values.size() < size) values.resize(size);
}

}  // namespace syntagma
