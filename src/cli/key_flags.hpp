#pragma once

#include <list>

#include "syntagma/cli/command.hpp"
#include "syntagma/job/settings.hpp"

namespace syntagma {

/// Flags that stand for job keys, and so have their defaults, help and checks.
class KeyFlags {
 public:
  /// `help` replaces the key's, where that speaks of a job.
  template <class T>
  void declare(Arguments& arguments, const std::string& flag, const Key<T>& key,
               std::string_view help = {}) {
    Value& value = values_.emplace_back(&key, key.fallback).second;
    arguments.optional(flag, &std::get<T>(value), std::string(help.empty() ? key.help : help));
  }

  /// Throws InputError for a bad value.
  Settings settings() const {
    Settings settings;
    for (const auto& [key, value] : values_) {
      if (value != key->fallback) settings.set(make_setting(*key, value));
    }
    return settings;
  }

 private:
  std::list<std::pair<const AnyKey*, Value>> values_;  // a list, since Arguments points into it
};

}  // namespace syntagma
