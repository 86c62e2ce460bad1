#include "syntagma/core/error.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <set>
#include <vector>

namespace syntagma {
namespace {

thread_local WarningScope* current_scope = nullptr;

std::string located(const Location& where, std::string_view text) {
  if (where.file.empty()) return std::string(text);
  if (where.line == 0) return fmt::format("{}: {}", where.file, text);
  return fmt::format("{}:{}: {}", where.file, where.line, text);
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

InputError::InputError(const Location& where, std::string_view cause, std::string_view remedy)
    : std::runtime_error(located(where, cause) + (remedy.empty() ? "" : "; ") +
                         std::string(remedy)) {}

void warn(const Location& where, std::string_view message) {
  const std::string text = located(where, message);
  if (current_scope != nullptr) {
    current_scope->sink_(text);
    return;
  }
  static std::mutex mutex;
  static std::set<std::string> seen;
  const std::scoped_lock lock(mutex);
  if (seen.insert(text).second) fmt::print(stderr, "syntagma: warning: {}\n", text);
}

WarningScope::WarningScope(std::function<void(const std::string&)> sink)
    : sink_(std::move(sink)), outer_(current_scope) {
  current_scope = this;
}

WarningScope::~WarningScope() { current_scope = outer_; }

std::string suggest(std::string_view word, std::span<const std::string> choices) {
  if (choices.empty()) return "there is nothing to choose from";
  const auto nearest = std::ranges::min_element(
      choices, {}, [&](const std::string& choice) { return edit_distance(word, choice); });
  std::string remedy = fmt::format("did you mean '{}'?", *nearest);
  if (choices.size() == 1 || choices.size() > 20) return remedy;
  return fmt::format("{} The choices are {}", remedy, fmt::join(choices, ", "));
}

}  // namespace syntagma
