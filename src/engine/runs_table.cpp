// The table /runs: its columns of settings, and picking a run by them.
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <unordered_map>

#include "engine/best_run.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

bool cell_equals(const Column& column, std::size_t row, const std::string& text) {
  const auto* numbers = std::get_if<Numbers>(&column.values);
  if (numbers == nullptr || text.empty()) return column.text(row) == text;
  char* end = nullptr;
  return std::strtod(text.c_str(), &end) == (*numbers)[row] && *end == '\0';
}

bool run_matches(const ResultTable& runs, std::size_t row, std::string_view choice) {
  if (choice.find('=') == std::string_view::npos) return runs.texts("run")[row].starts_with(choice);
  while (!choice.empty()) {
    const std::string_view term = choice.substr(0, choice.find(','));
    choice.remove_prefix(std::min(choice.size(), term.size() + 1));
    const std::string_view key = term.substr(0, term.find('='));
    const Column* column = runs.find(key);
    if (column == nullptr) {
      throw InputError(fmt::format("{} is not swept in this job", key),
                       suggest(key, swept_columns(runs)));
    }
    if (!cell_equals(*column, row, std::string(term.substr(std::min(term.size(), key.size() + 1)))))
      return false;
  }
  return true;
}

std::string pick_run(const H5Reader& results, std::string_view choice) {
  const ResultTable runs = results.read_table("runs");
  if (choice == "best" || choice.starts_with("best:")) {
    const BestRun best = best_run(results, choice);
    const Texts& ids = runs.texts("run");
    const auto row = static_cast<std::size_t>(std::ranges::find(ids, best.id) - ids.begin());
    if (ids.size() > 1) fmt::print(stderr, "best by {}: {}\n", best.by, describe_run(runs, row));
    return best.id;
  }
  std::vector<std::size_t> rows, all;
  for (std::size_t row = 0; row < runs.rows(); ++row) {
    all.push_back(row);
    if (run_matches(runs, row, choice)) rows.push_back(row);
  }
  if (rows.size() == 1) return runs.texts("run")[rows[0]];
  const std::string cause = choice.empty() ? fmt::format("has {} runs", rows.size())
                                           : fmt::format("{} runs match '{}'", rows.size(), choice);
  if (rows.empty()) rows = all;
  rows.resize(std::min<std::size_t>(rows.size(), 20));
  std::string remedy = "pick one with --run: best, or by its id or its settings, such as";
  for (const std::size_t row : rows)
    remedy += fmt::format("\n  {}  {}", runs.texts("run")[row], describe_run(runs, row));
  throw InputError({results.path()}, cause, remedy);
}

}  // namespace

Column::Values setting_column(const AnyKey& key, const std::vector<const Value*>& values) {
  Numbers numbers;
  Texts texts;
  for (const Value* value : values) {
    const auto* whole = std::get_if<std::size_t>(value);
    const auto* real = std::get_if<double>(value);
    const auto* text = std::get_if<std::string>(value);
    numbers.push_back(whole ? static_cast<double>(*whole) : real ? *real : NAN);
    texts.push_back(text ? *text : value ? to_toml(*value) : "");
  }
  return key.is_numeric() ? Column::Values(numbers) : Column::Values(texts);
}

std::vector<Artifact> artifacts_of_run(const fs::path& results_path, std::string_view run) {
  const H5Reader results = open_results(results_path);
  say_which_job(results_path);
  const std::string id = pick_run(results, run);
  const fs::path out = output_folder_of(results);
  const ResultTable listed = chosen_artifacts(results);
  std::vector<Artifact> artifacts;
  for (std::size_t row = 0; row < listed.rows(); ++row) {
    if (listed.texts("run")[row] != id) continue;
    Artifact artifact(out / listed.texts("path")[row]);
    if (artifact.manifest()) artifacts.push_back(std::move(artifact));
  }
  return artifacts;
}

Texts swept_columns(const ResultTable& runs) {
  const Texts own{"run", "status", "error", "seconds", "parameters", "stored"};
  Texts names;
  for (const Column& column : runs.columns()) {
    if (std::ranges::find(own, column.name) == own.end()) names.push_back(column.name);
  }
  return names;
}

std::string describe_run(const ResultTable& runs, std::size_t row) {
  Texts pairs;
  for (const std::string& key : swept_columns(runs)) {
    const std::string value = runs.column(key).text(row);
    if (!value.empty()) pairs.push_back(key + "=" + value);
  }
  return fmt::to_string(fmt::join(pairs, ","));
}

ResultTable with_settings(const ResultTable& table, const ResultTable& runs) {
  if (table.find("run") == nullptr) return table;
  std::unordered_map<std::string, std::size_t> row_of;
  for (std::size_t row = 0; row < runs.rows(); ++row) row_of[runs.texts("run")[row]] = row;
  std::vector<std::size_t> rows;
  for (const std::string& run : table.texts("run")) rows.push_back(row_of.at(run));

  ResultTable settings, joined;
  for (const std::string& key : swept_columns(runs)) {
    if (table.find(key) == nullptr) settings.add(key, runs.column(key).values);
  }
  settings = settings.select(rows);
  for (const Column& column : table.columns()) {
    joined.add(column.name, column.values);
    if (column.name != "run") continue;
    for (const Column& setting : settings.columns()) joined.add(setting.name, setting.values);
  }
  return joined;
}

}  // namespace syntagma
