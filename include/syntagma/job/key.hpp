// Job keys. A key is declared once, at namespace scope in the file that reads it:
//
//   const Key<double> kLambda{"kernel.lambda", 0.4, "Decay with size.", {.min = 0, .max = 1}};
//
// Parsing, validation, the default, the help and the stage's key all come from that declaration.
#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace syntagma {

/// File names or globs, made absolute, with ~ and variables replaced. Read them with
/// Planner::files.
struct Paths {
  std::vector<std::string> patterns;
  bool operator==(const Paths&) const = default;
};

/// Inline tables, sorted by name: { id = "pair", a = "text" } and { tk = 1, stk0 = 0.5 }.
using NamedTexts = std::vector<std::pair<std::string, std::string>>;
using NamedNumbers = std::vector<std::pair<std::string, double>>;

/// The types that a key may have. Where a list is allowed, so is one item.
using Value = std::variant<bool, std::size_t, double, std::string, std::vector<std::string>,
                           std::vector<double>, NamedTexts, NamedNumbers, Paths>;

/// A value as it is written in TOML.
std::string to_toml(const Value& value);

struct KeyRules {
  /// Inclusive bounds on each number in the value.
  double min = -std::numeric_limits<double>::max();
  double max = std::numeric_limits<double>::max();
  /// The allowed strings (or names, in a table), in lower case; the job's may be in any case.
  std::vector<std::string> (*choices)() = nullptr;
  /// A key whose value this one takes when the job does not set it.
  std::string_view inherits;
  /// Whether its strings may be names of files, which then start at kRelativeTo.
  bool may_name_files = false;
};

class AnyKey {
 public:
  AnyKey(std::string_view name, Value fallback, std::string_view help, const KeyRules& rules);
  AnyKey(const AnyKey&) = delete;
  AnyKey& operator=(const AnyKey&) = delete;

  /// Whether it takes one number, whole or not.
  bool is_numeric() const;

  const std::string_view name;  ///< "section.name"; "benchmark.name" for a key of [[benchmark]]
  const Value fallback;         ///< changing it needs a new version of each stage that reads it
  const std::string fallback_text;
  const std::string_view help;
  const KeyRules rules;
  const std::size_t index;  ///< in all_keys()
};

template <class T>
class Key : public AnyKey {
 public:
  Key(std::string_view name, T fallback, std::string_view help, const KeyRules& rules = {})
      : AnyKey(name, Value(std::in_place_type<T>, std::move(fallback)), help, rules) {}
};

const std::vector<const AnyKey*>& all_keys();

/// What a key takes, as in "a whole number".
std::string_view describe_type(const AnyKey& key);

/// Null if there is no such key. A key of a named section is made when it is first asked for.
const AnyKey* find_key(std::string_view name);

/// Declares sections that users name, such as [term.path]. Their keys are those declared as
/// "term.NAME.weight", and those of the section `base`. See Planner::with_section.
struct NamedSections {
  NamedSections(std::string_view section, std::string_view base);
  const std::string_view section, base;
};

/// The declared keys that a key of a named section stands for; none for any other name.
std::vector<const AnyKey*> keys_behind(std::string_view name);

// Keys that many stages share.
extern const Key<std::size_t> kSeed;
extern const Key<std::string> kLanguage;
extern const Key<Paths> kRelativeTo;           ///< set if the job has a key that may name files
extern const Key<std::string> kBenchmarkName;  ///< always set: by default from the file's name
extern const Key<Paths> kBenchmarkTest;
extern const Key<Paths> kBenchmarkTrain;
extern const Key<std::string> kBenchmarkTask;      ///< empty unless the job sets it
extern const Key<std::string> kBenchmarkFormat;    ///< empty unless the job sets it
extern const Key<std::string> kBenchmarkEncoding;  ///< empty unless the job sets it
extern const Key<NamedTexts> kBenchmarkColumns;

}  // namespace syntagma
