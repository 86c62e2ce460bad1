// The values that a job gives to keys.
#pragma once

#include <memory>

#include "syntagma/core/error.hpp"
#include "syntagma/job/key.hpp"

namespace syntagma {

/// One key's checked value, and where the user wrote it.
struct Setting {
  const AnyKey* key;
  Value value;
  std::string text;  ///< to_toml(value)
  Location where;
};

using SettingRef = std::shared_ptr<const Setting>;

/// Checks the value against the key's rules; throws InputError.
SettingRef make_setting(const AnyKey& key, Value value, const Location& where = {});

class Settings {
 public:
  void set(SettingRef setting);
  /// Lets `key` take the setting of another key of its type.
  void set_as(const AnyKey& key, SettingRef setting);
  /// For commands that take settings from their flags. Throws InputError.
  template <class T>
  void set(const Key<T>& key, std::type_identity_t<T> value) {
    set(make_setting(key, Value(std::in_place_type<T>, std::move(value))));
  }

  /// The setting of the key, or of the key that it inherits from; null for the default.
  const Setting* find(const AnyKey& key) const;
  template <class T>
  const T& get(const Key<T>& key) const {
    const Setting* setting = find(key);
    return std::get<T>(setting ? setting->value : key.fallback);
  }

  /// Those that were set, sorted by name.
  std::vector<SettingRef> all() const;

 private:
  std::vector<SettingRef> by_index_;
};

/// One [[benchmark]] of a job.
struct Benchmark {
  std::size_t index = 0;
  Settings settings;
  Location where;
};

}  // namespace syntagma
