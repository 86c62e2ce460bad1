#include "syntagma/pipeline/key.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Key<double>&) {
  static_assert(std::is_base_of_v<AnyKey, Key<double>>);
  makes<Key<double>>({arg<std::string_view>(), arg<double>(), arg<std::string_view>()});
  makes<Key<double>>(
      {arg<std::string_view>(), arg<double>(), arg<std::string_view>(), arg<const KeyRules&>()});
}

void use(Paths& self, const Paths& view) {
  static_assert(copies<Paths>);
  makes<Paths>({});
  makes<Paths>({.patterns = field<std::vector<std::string>>(self.patterns)});
  makes<Paths>({like(self.patterns)});
  is<bool>(view == self);
}

void use(KeyRules& self) {
  static_assert(copies<KeyRules>);
  makes<KeyRules>({});
  makes<KeyRules>({.min = field<double>(self.min),
                   .max = field<double>(self.max),
                   .choices = field<std::vector<std::string> (*)()>(self.choices),
                   .inherits = field<std::string_view>(self.inherits)});
  makes<KeyRules>({like(self.min), like(self.max), like(self.choices), like(self.inherits)});
}

void use(AnyKey& self, const AnyKey& view) {
  is<const std::string_view&>(self.name);
  is<const Value&>(self.fallback);
  is<const std::string&>(self.fallback_text);
  is<const std::string_view&>(self.help);
  is<const KeyRules&>(self.rules);
  is<const std::size_t&>(self.index);
  makes<AnyKey>(
      {arg<std::string_view>(), arg<Value>(), arg<std::string_view>(), arg<const KeyRules&>()});
  is<bool>(view.is_numeric());
}

void use_pipeline_key() {
  static_assert(std::is_same_v<NamedTexts, std::vector<std::pair<std::string, std::string>>>);
  static_assert(std::is_same_v<NamedNumbers, std::vector<std::pair<std::string, double>>>);
  static_assert(
      std::is_same_v<Value,
                     std::variant<bool, std::size_t, double, std::string, std::vector<std::string>,
                                  std::vector<double>, NamedTexts, NamedNumbers, Paths>>);
  is<std::string>(to_toml(arg<const Value&>()));
  is<const std::vector<const AnyKey*>&>(all_keys());
  is<std::string_view>(describe_type(arg<const AnyKey&>()));
  is<const AnyKey*>(find_key(arg<std::string_view>()));
  is<Key<std::size_t>>(kSeed);
  is<Key<std::string>>(kLanguage);
  is<Key<std::string>>(kBenchmarkName);
  is<Key<Paths>>(kBenchmarkTest);
  is<Key<Paths>>(kBenchmarkTrain);
  is<Key<std::string>>(kBenchmarkTask);
  is<Key<std::string>>(kBenchmarkFormat);
  is<Key<std::string>>(kBenchmarkEncoding);
  is<Key<NamedTexts>>(kBenchmarkColumns);
}

}  // namespace api
