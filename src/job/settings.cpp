#include "syntagma/job/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace syntagma {
namespace {

struct RuleCheck {
  const AnyKey& key;
  const Location& where;

  void operator()(bool& /*value*/) const {}
  void operator()(Paths& /*value*/) const {}
  void operator()(std::size_t& value) const { in_range(static_cast<double>(value)); }
  void operator()(double& value) const { in_range(value); }

  void operator()(std::string& value) const {
    if (key.rules.choices == nullptr || to_toml(value) == key.fallback_text) return;
    for (char& c : value) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    const std::vector<std::string> choices = key.rules.choices();
    if (std::ranges::find(choices, value) != choices.end()) return;
    throw InputError(where, fmt::format("{} cannot be '{}'", key.name, value),
                     suggest(value, choices));
  }

  template <class T>
  void operator()(std::vector<T>& items) const {
    for (T& item : items) (*this)(item);
  }

  template <class T>
  void operator()(std::vector<std::pair<std::string, T>>& items) const {
    for (auto& [name, item] : items) {
      (*this)(name);
      if constexpr (std::is_arithmetic_v<T>) (*this)(item);
    }
    std::ranges::sort(items);
  }

  void in_range(double value) const {
    const KeyRules& rules = key.rules;
    if (value >= rules.min && value <= rules.max) return;
    const bool low = rules.min > KeyRules{}.min, high = rules.max < KeyRules{}.max;
    throw InputError(where, fmt::format("{} cannot be {}", key.name, value),
                     low && high ? fmt::format("give a value from {} to {}", rules.min, rules.max)
                     : low       ? fmt::format("give a finite value of at least {}", rules.min)
                     : high      ? fmt::format("give a finite value of at most {}", rules.max)
                                 : "give a finite value");
  }
};

}  // namespace

SettingRef make_setting(const AnyKey& key, Value value, const Location& where) {
  std::visit(RuleCheck{key, where}, value);
  std::string text = to_toml(value);
  return std::make_shared<const Setting>(Setting{&key, std::move(value), std::move(text), where});
}

void Settings::set(SettingRef setting) {
  const AnyKey& key = *setting->key;
  set_as(key, std::move(setting));
}

void Settings::set_as(const AnyKey& key, SettingRef setting) {
  by_index_.resize(all_keys().size());
  by_index_[key.index] = std::move(setting);
}

const Setting* Settings::find(const AnyKey& key) const {
  if (key.index < by_index_.size() && by_index_[key.index]) return by_index_[key.index].get();
  return key.rules.inherits.empty() ? nullptr : find(*find_key(key.rules.inherits));
}

std::vector<SettingRef> Settings::all() const {
  std::vector<SettingRef> settings = by_index_;
  std::erase(settings, nullptr);
  std::ranges::sort(settings, {}, [](const SettingRef& setting) { return setting->key->name; });
  return settings;
}

}  // namespace syntagma
