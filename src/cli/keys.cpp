#include <fmt/ranges.h>

#include <algorithm>

#include "syntagma/cli/command.hpp"
#include "syntagma/job/key.hpp"

namespace syntagma {
namespace {

std::string_view section_of(const AnyKey* key) {
  const std::size_t dot = key->name.find('.');
  return dot == std::string_view::npos ? "" : key->name.substr(0, dot);
}

std::string allowed_values(const AnyKey& key) {
  std::string text(describe_type(key));
  if (key.rules.choices != nullptr) {
    const std::string choices = fmt::format("`{}`", fmt::join(key.rules.choices(), "`, `"));
    text = std::holds_alternative<std::string>(key.fallback) ? choices : text + " by " + choices;
  }
  if (key.rules.min > KeyRules{}.min) text += fmt::format(" from {}", key.rules.min);
  if (key.rules.max < KeyRules{}.max) text += fmt::format(" up to {}", key.rules.max);
  return text;
}

std::string default_value(const AnyKey& key) {
  if (!key.rules.inherits.empty()) return fmt::format("that of `{}`", key.rules.inherits);
  const std::string& text = key.fallback_text;
  return text == "\"\"" || text == "[]" || text == "{}" ? "" : "`" + text + "`";
}

class KeysCommand : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  int run(const World& /*world*/) override {
    std::vector<const AnyKey*> keys = all_keys();
    std::ranges::sort(keys, {},
                      [](const AnyKey* key) { return std::pair(section_of(key), key->name); });
    fmt::print(
        "# Job keys\n\nAs `syntagma keys` prints them. [Jobs](jobs.md) explains the file and its "
        "sweeps.\n");
    std::optional<std::string_view> section;
    for (const AnyKey* key : keys) {
      if (section != section_of(key)) {
        section = section_of(key);
        const std::string title = section->empty()         ? "Top level"
                                  : section == "benchmark" ? "[[benchmark]]"
                                                           : fmt::format("[{}]", *section);
        fmt::print("\n## {}\n\n| key | takes | default | meaning |\n|---|---|---|---|\n", title);
      }
      fmt::print("| `{}` | {} | {} | {} |\n", key->name.substr(key->name.find('.') + 1),
                 allowed_values(*key), default_value(*key), key->help);
    }
    return 0;
  }
};

}  // namespace

std::unique_ptr<Command> keys_command() { return std::make_unique<KeysCommand>(); }

}  // namespace syntagma
