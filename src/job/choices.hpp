// Keys whose choices are the values of an enum.
#pragma once

#include <algorithm>

#include "syntagma/job/key.hpp"

namespace syntagma {

/// The value of the enum that has the place of `choice` among the key's choices.
template <class Enum>
Enum enum_of(const AnyKey& key, const std::string& choice) {
  const auto choices = key.rules.choices();
  return static_cast<Enum>(std::ranges::find(choices, choice) - choices.begin());
}

}  // namespace syntagma
