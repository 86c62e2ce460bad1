#pragma once

#include <algorithm>
#include <list>

#include "syntagma/cli/command.hpp"
#include "syntagma/job/settings.hpp"

namespace syntagma {

/// Flags that stand for job keys, and so have their defaults, help and checks.
class KeyFlags {
 public:
  /// `help` replaces the key's, where that speaks of a job, and `initial` its default.
  template <class T>
  void declare(Arguments& arguments, const std::string& flag, const Key<T>& key,
               std::string_view help = {},
               const std::optional<std::type_identity_t<T>>& initial = {}) {
    Flag& own = flags_.emplace_back(Flag{&key, initial ? Value(*initial) : key.fallback});
    own.starts_empty = initial && own.value == Value(std::string());
    arguments.optional(flag, &std::get<T>(own.value), std::string(help.empty() ? key.help : help));
  }

  /// False if the key's flag had an empty text as its initial value, and still has.
  bool is_given(const AnyKey& key) const {
    const Flag& flag = *std::ranges::find(flags_, &key, &Flag::key);
    return !flag.starts_empty || flag.value != Value(std::string());
  }

  /// Throws InputError for a bad value.
  Settings settings() const {
    Settings settings;
    for (const Flag& flag : flags_) {
      if (flag.value != flag.key->fallback && is_given(*flag.key))
        settings.set(make_setting(*flag.key, flag.value));
    }
    return settings;
  }

 private:
  struct Flag {
    const AnyKey* key;
    Value value;
    bool starts_empty = false;
  };
  std::list<Flag> flags_;  // a list, since Arguments points into it
};

}  // namespace syntagma
