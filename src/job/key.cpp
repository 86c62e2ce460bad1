#include "syntagma/job/key.hpp"

#include <fmt/ranges.h>

#include <list>
#include <stdexcept>
#include <unordered_map>

#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

struct KeyRegistry {
  std::vector<const AnyKey*> keys;
  std::unordered_map<std::string_view, const AnyKey*> by_name;
  std::vector<const NamedSections*> sections;
  std::list<std::string> made_names;  // of the keys of named sections
  std::list<AnyKey> made_keys;
};

KeyRegistry& key_registry() {
  static KeyRegistry registry;
  return registry;
}

std::string toml_of(bool value) { return value ? "true" : "false"; }
std::string toml_of(std::size_t value) { return std::to_string(value); }

std::string toml_of(double value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

std::string toml_of(const std::string& value) {
  std::string text = "\"";
  for (const char c : value) {
    if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f) {
      text += fmt::format("\\u{:04x}", static_cast<int>(c));
      continue;
    }
    if (c == '"' || c == '\\') text += '\\';
    text += c;
    // A byte-order mark is escaped too, since reading the job's file again would drop it.
    if (text.ends_with(kByteOrderMark))
      text.replace(text.size() - kByteOrderMark.size(), kByteOrderMark.size(), "\\ufeff");
  }
  return text + '"';
}

template <class T>
std::string toml_of(const std::vector<T>& items) {
  std::vector<std::string> texts;
  for (const T& item : items) texts.push_back(toml_of(item));
  return fmt::format("[{}]", fmt::join(texts, ", "));
}

template <class T>
std::string toml_of(const std::vector<std::pair<std::string, T>>& items) {
  std::vector<std::string> texts;
  for (const auto& [name, item] : items) texts.push_back(toml_of(name) + " = " + toml_of(item));
  return fmt::format("{{{}}}", fmt::join(texts, ", "));
}

std::string toml_of(const Paths& paths) {
  std::vector<std::string> escaped;
  for (const std::string& pattern : paths.patterns) {
    std::string& text = escaped.emplace_back();
    for (const char c : pattern) text.append(c == '$' ? 2 : 1, c);
  }
  return toml_of(escaped);
}

}  // namespace

std::string to_toml(const Value& value) {
  return std::visit([](const auto& v) { return toml_of(v); }, value);
}

AnyKey::AnyKey(std::string_view name, Value fallback, std::string_view help, const KeyRules& rules)
    : name(name),
      fallback(std::move(fallback)),
      fallback_text(to_toml(this->fallback)),
      help(help),
      rules(rules),
      index(key_registry().keys.size()) {
  if (!key_registry().by_name.emplace(name, this).second) {
    throw std::logic_error(fmt::format("the job key {} is declared twice", name));
  }
  key_registry().keys.push_back(this);
}

bool AnyKey::is_numeric() const {
  return std::holds_alternative<std::size_t>(fallback) || std::holds_alternative<double>(fallback);
}

const std::vector<const AnyKey*>& all_keys() { return key_registry().keys; }

std::string_view describe_type(const AnyKey& key) {
  static constexpr std::string_view kTypes[std::variant_size_v<Value>] = {
      "true or false",      "a whole number",     "a number",
      "a string",           "a list of strings",  "a list of numbers",
      "a table of strings", "a table of numbers", "paths or globs"};
  return kTypes[key.fallback.index()];
}

NamedSections::NamedSections(std::string_view section, std::string_view base)
    : section(section), base(base) {
  key_registry().sections.push_back(this);
}

std::vector<const AnyKey*> keys_behind(std::string_view name) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const std::size_t first = name.find('.'), last = name.find_first_not_of(kPlain, first + 1);
  std::vector<const AnyKey*> keys;
  if (first == name.npos || last == name.npos || last == first + 1 || name[last] != '.')
    return keys;
  const KeyRegistry& registry = key_registry();
  for (const NamedSections* named : registry.sections) {
    if (named->section != name.substr(0, first)) continue;
    for (const auto& prefix : {fmt::format("{}.NAME", named->section), std::string(named->base)}) {
      const auto found = registry.by_name.find(prefix + std::string(name.substr(last)));
      if (found != registry.by_name.end()) keys.push_back(found->second);
    }
  }
  return keys;
}

const AnyKey* find_key(std::string_view name) {
  KeyRegistry& registry = key_registry();
  if (const auto found = registry.by_name.find(name); found != registry.by_name.end())
    return found->second;
  const auto behind = keys_behind(name);
  if (behind.empty()) return nullptr;
  KeyRules rules = behind[0]->rules;
  rules.inherits = {};
  return &registry.made_keys.emplace_back(registry.made_names.emplace_back(name),
                                          behind[0]->fallback, behind[0]->help, rules);
}

const Key<std::size_t> kSeed{"seed", 1, "Seed of every random stream that has no seed of its own."};
const Key<std::string> kLanguage{
    "language", "en",
    "Language of the texts. Another than `en` must bring its own stopwords and heads."};
const Key<Paths> kRelativeTo{
    "relative_to",
    {},
    "The folder where a parser's model and script are looked for; by default the job file's."};
const Key<std::string> kBenchmarkName{"benchmark.name", "",
                                      "Name in the results; by default that of the test file."};
const Key<Paths> kBenchmarkTest{"benchmark.test", {}, "The items that are scored."};
const Key<Paths> kBenchmarkTrain{"benchmark.train", {}, "The items that a learner is trained on."};
const Key<std::string> kBenchmarkTask{
    "benchmark.task", "", "What is predicted; by default the format implies it.", {.choices = [] {
      return std::vector<std::string>{"classification", "regression", "similarity",
                                      "fidelity",       "ranking",    "relations"};
    }}};
const Key<std::string> kBenchmarkFormat{"benchmark.format", "",
                                        "Format of the files; by default detected."};
const Key<std::string> kBenchmarkEncoding{"benchmark.encoding", "",
                                          "Encoding of the files, if not UTF-8."};
const Key<NamedTexts> kBenchmarkColumns{
    "benchmark.columns",
    {},
    "The columns of your own table, as in `{ id = \"pair\", a = \"text\" }`."};

}  // namespace syntagma
