// The job keys of a table of parameters.
#pragma once

#include <list>
#include <memory>

#include "syntagma/core/named_rows.hpp"
#include "syntagma/core/parameter.hpp"
#include "syntagma/job/key.hpp"

namespace syntagma {

template <class Struct>
class ParameterKeys {
 public:
  /// Declares a key SECTION.NAME for each parameter that has help.
  ParameterKeys(std::string_view section, const Parameters<Struct>& parameters) {
    for (const auto& parameter : parameters) {
      if (parameter.help.empty()) continue;
      const ParameterRules& rules = parameter.rules;
      Row& row = rows_.emplace_back(Row{&parameter, fmt::format("{}.{}", section, parameter.name)});
      const auto declare = [&]<class T>(const T& fallback) {
        row.key =
            std::make_unique<Key<T>>(row.name, fallback, parameter.help,
                                     KeyRules{rules.min, rules.max, rules.choices, rules.inherits});
      };
      std::visit(declare, parameter.fallback());
    }
  }

  /// Calls visit(parameter, key) for each.
  void for_each(const auto& visit) const {
    for (const Row& row : rows_)
      std::visit([&](auto& key) { visit(*row.parameter, *key); }, row.key);
  }

  /// `name` is as in "kernel.seed".
  template <class T>
  const Key<T>& key(std::string_view name) const {
    return *std::get<Owned<T>>(row_named(rows_, name, "key").key);
  }

 private:
  template <class T>
  using Owned = std::unique_ptr<Key<T>>;
  struct Row {
    const Parameter<Struct>* parameter;
    std::string name;
    std::variant<Owned<bool>, Owned<std::size_t>, Owned<double>, Owned<std::string>> key;
  };
  std::list<Row> rows_;  // a list, since each key points to its row's name
};

}  // namespace syntagma
