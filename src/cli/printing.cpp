#include "cli/printing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "engine/best_run.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMaxScoreRuns = 200, kMaxScoreColumns = 6;

std::size_t display_width(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; }));
}

// A signed number, such as the class label -1, is no formula and stays as it is.
bool looks_like_formula(const std::string& text) {
  const std::size_t first = text.find_first_not_of(' ');
  if (first == std::string::npos ||
      std::string_view("=+-@\t\r\n").find(text[first]) == std::string_view::npos)
    return false;
  char* end = nullptr;
  std::strtod(text.c_str(), &end);
  return *end != '\0' || text.find_first_not_of("+-.0123456789eE") != std::string::npos;
}

std::string csv_text(const std::string& text) {
  const std::string safe = looks_like_formula(text) ? "'" + text : text;
  if (safe.find_first_of(",;\"\t\r\n") == std::string::npos) return safe;
  std::string quoted = "\"";
  for (const char c : safe) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

/// The run to mark among several, and the words that say how it was chosen.
std::optional<BestRun> marked_run(const H5Reader& results, const ResultTable& scores) {
  if (StringIndex(scores.texts("run")).size() < 2) return {};
  if (const auto best = best_validated_run(results))
    return BestRun{best->id, fmt::format("the best by {}, which `--run best` picks", best->by)};
  if (std::isnan(scores.numbers("value")[0])) return {};
  const BestRun best = best_run(results, "best:" + scores.texts("benchmark")[0]);
  return BestRun{best.id,
                 fmt::format("the best by {}; choosing by a test score inflates it", best.by)};
}

}  // namespace

void print_aligned(const std::vector<Texts>& rows) {
  std::vector<std::size_t> widths;
  for (const Texts& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], display_width(row[c]));
  }
  for (const Texts& row : rows) {
    std::string line;
    for (std::size_t c = 0; c < row.size(); ++c)
      line.append(row[c]).append(widths[c] + 2 - display_width(row[c]), ' ');
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

void print_csv(const ResultTable& table) {
  const auto print_line = [&](const auto& cell_of) {
    std::string line;
    for (const Column& column : table.columns()) line += cell_of(column) + ",";
    if (!line.empty()) line.back() = '\n';
    fmt::print("{}", line);
  };
  print_line([](const Column& column) { return csv_text(column.name); });
  for (std::size_t row = 0; row < table.rows(); ++row) {
    print_line([&](const Column& column) {
      return std::holds_alternative<Texts>(column.values) ? csv_text(column.text(row))
                                                          : column.text(row);
    });
  }
}

// A line for each run while the scores fit across the page; else one for each run and benchmark.
void print_scores(const H5Reader& results) {
  const std::size_t run_count = results.shape("runs/run").at(0);
  if (run_count > kMaxScoreRuns) {
    fmt::print("{} runs; `syntagma export {}` lists their scores\n", run_count,
               results.path().native());
    return;
  }
  const ResultTable runs = results.read_table("runs");
  const ResultTable scores = with_settings(results.read_table("scores"), runs);
  if (scores.rows() == 0) return;
  const Texts &benchmarks = scores.texts("benchmark"), &metrics = scores.texts("metric");
  StringIndex kinds;
  for (std::size_t i = 0; i < scores.rows(); ++i) kinds.intern(benchmarks[i] + "\t" + metrics[i]);
  const bool wide = kinds.size() <= kMaxScoreColumns && run_count > 1;

  Texts keys = swept_columns(runs);
  if (!wide) keys.emplace_back("benchmark");
  std::vector<Texts> lines{Texts(keys.size()), keys};
  StringIndex line_of, column_of;
  const auto best = marked_run(results, scores);
  std::vector<std::size_t> best_lines;
  bool partly_covered = false;
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    const std::size_t line =
        2 + line_of.intern(scores.texts("run")[i] + (wide ? "" : benchmarks[i]));
    const std::size_t column =
        keys.size() + column_of.intern((wide ? benchmarks[i] : "") + "\t" + metrics[i]);
    if (line == lines.size()) {
      lines.emplace_back();
      if (best && best->id == scores.texts("run")[i]) best_lines.push_back(line);
      for (const std::string& key : keys) lines.back().push_back(scores.column(key).text(i));
    }
    if (column == lines[1].size()) {
      lines[0].push_back(benchmarks[i]);
      lines[1].push_back(metrics[i]);
    }
    const bool partly = scores.column("covered").text(i) != scores.column("n").text(i);
    partly_covered = partly_covered || partly;
    lines[line].resize(std::max(lines[line].size(), column + 1));
    lines[line][column] = fmt::format("{: .3f}{}", scores.numbers("value")[i], partly ? "*" : "");
  }
  for (const std::size_t line : best_lines) {
    lines[line].resize(lines[1].size());
    lines[line].emplace_back("<");
  }
  if (!wide) lines.erase(lines.begin());
  print_aligned(lines);
  if (best) fmt::print("< {}\n", best->by);
  if (partly_covered)
    fmt::print("* not every item is covered: see the columns n and covered of `syntagma export`\n");
}

}  // namespace syntagma
