// The vocabulary of the files in this folder. Each of them includes one header of release 0.1, and
// uses all that it declared. They are compiled and linked, and never run.
#pragma once

#include <cstdlib>
#include <type_traits>

namespace api {

/// An argument of type T.
template <class T>
T arg() {
  std::abort();
}

/// Compiles if the expression can initialise a T.
template <class T>
void makes(const T&) {}

/// Compiles if the expression has type T. If T is a reference, it must bind without a copy.
template <class T, class Actual>
void is(Actual&& actual) {
  static_assert(std::is_same_v<std::remove_cvref_t<T>, std::remove_cvref_t<Actual>>);
  static_assert(!std::is_reference_v<T> ||
                (std::is_lvalue_reference_v<Actual> && std::is_convertible_v<Actual, T>));
  [[maybe_unused]] const volatile void* needed_by_the_linker = &actual;
}

/// A value for a field. Compiles if the field has type T.
template <class T, class Actual>
T field(Actual& actual) {
  is<T>(actual);
  std::abort();
}

/// A value for a field of any type.
template <class Actual>
Actual like(Actual&) {
  std::abort();
}

template <class T>
constexpr bool copies = std::is_copy_constructible_v<T>;
template <class T>
constexpr bool moves = std::is_move_constructible_v<T>;

}  // namespace api
