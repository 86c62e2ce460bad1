// A field of a struct of settings, described once. Its check, its job key, its flag and its place
// in a stored model all come from this description, and its default is the field's own.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <variant>
#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {

using ParameterValue = std::variant<bool, std::size_t, double, std::string>;

struct ParameterRules {
  std::vector<std::string_view> read_by;  ///< the kernels that read it; empty for all
  double min = -std::numeric_limits<double>::max(), max = std::numeric_limits<double>::max();
  bool above_min = false;  ///< `min` itself is refused
  /// The names of an enum's values in their order, or of false and true.
  std::vector<std::string> (*choices)() = nullptr;
  std::string_view inherits;   ///< a job key that gives its value, if the job does not
  std::string_view stored_as;  ///< in files, if not under its name
};

template <class Struct>
struct Parameter {
  std::string_view name;
  std::string_view help;  ///< empty if it is only stored, and has no job key or flag
  ParameterRules rules;
  std::function<ParameterValue(const Struct&)> get;  ///< an enum as its number
  std::function<void(Struct&, ParameterValue)> set;  ///< a choice by its name or its number

  template <class T>
  Parameter(std::string_view name, T Struct::*field, std::string_view help = {},
            const ParameterRules& rules = {})
      : name(name), help(help), rules(rules) {
    using Plain = std::conditional_t<std::is_enum_v<T>, std::size_t, T>;
    get = [field](const Struct& settings) { return static_cast<Plain>(settings.*field); };
    set = [field, choices = rules.choices](Struct& settings, ParameterValue value) {
      if (choices != nullptr && std::holds_alternative<std::string>(value)) {
        const auto names = choices();
        const auto chosen = std::ranges::find(names, std::get<std::string>(value));
        value = static_cast<std::size_t>(chosen - names.begin());
      }
      if constexpr (std::is_same_v<T, bool>) {
        if (const auto* whole = std::get_if<std::size_t>(&value)) value = *whole != 0;
      }
      settings.*field = static_cast<T>(std::get<Plain>(value));
    };
  }

  std::string stored_name() const {
    return std::string(rules.stored_as.empty() ? name : rules.stored_as);
  }

  /// The default, as a user would write it.
  ParameterValue fallback() const {
    ParameterValue value = get({});
    if (rules.choices == nullptr || std::holds_alternative<std::string>(value)) return value;
    return rules.choices().at(static_cast<std::size_t>(number({})));
  }

  /// Throws InputError if the value is out of range.
  void check(const Struct& settings, const Location& where = {}) const {
    const double x = number(settings);
    if ((rules.above_min ? x > rules.min : x >= rules.min) && x <= rules.max) return;
    throw InputError(where, fmt::format("{} cannot be {}", name, x),
                     fmt::format("give a value {} {} and at most {}",
                                 rules.above_min ? "above" : "of at least", rules.min, rules.max));
  }

 private:
  double number(const Struct& settings) const {
    const auto as_number = []<class T>(const T& value) {
      if constexpr (std::is_arithmetic_v<T>) return static_cast<double>(value);
      return 0.0;
    };
    return std::visit(as_number, get(settings));
  }
};

template <class Struct>
using Parameters = std::vector<Parameter<Struct>>;

}  // namespace syntagma
