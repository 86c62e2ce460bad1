// Formats with an example on each line and no header: plain lines, trees, STS and TREC.
#include <fmt/core.h>

#include <algorithm>

#include "datasets/readers.hpp"
#include "syntagma/formats/table.hpp"

namespace syntagma {
namespace {

/// Calls `use` with each line that is not blank, and an example at that line to fill.
template <class Use>
void read_each_line(const TextFile& file, Dataset& data, const Use& use) {
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    if (is_blank(file.lines[i])) continue;
    use(file.lines[i], data.examples.emplace_back(Example{.where = file.where(i)}));
  }
}

/// Whether blank lines stand between all of the scores or between none, so that they mean nothing.
bool is_evenly_spaced(const std::vector<std::string>& scores) {
  std::size_t filled = 0, adjacent = 0;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i].empty()) continue;
    ++filled;
    if (i > 0 && !scores[i - 1].empty()) ++adjacent;
  }
  return adjacent == 0 || adjacent + 1 == filled;
}

/// One score for each of `count` pairs; empty for a pair that is not scored.
std::vector<std::string> sts_scores(const TextFile& gold, std::size_t count) {
  std::vector<std::string> scores;
  for (std::size_t i = 0; i < gold.lines.size(); ++i) {
    const auto& score = scores.emplace_back(single_spaced(gold.lines[i]));
    if (!score.empty() && !parse_number(score)) {
      throw InputError(gold.where(i), fmt::format("the score \"{:.40}\" is not a number", score),
                       "write one number a line, or leave the line of an unscored pair blank");
    }
  }
  // Extra blank lines are dropped only if they cannot stand for unscored pairs.
  const std::size_t written = scores.size();
  if (written - static_cast<std::size_t>(std::ranges::count(scores, "")) == count &&
      is_evenly_spaced(scores)) {
    if (scores.front().empty()) {
      warn(gold.where(0), "each pair has a score below this blank line, so it is read as padding");
    }
    std::erase(scores, "");
  }
  // Drop extra blank lines at the end, unless the first line is blank too: either may be the extra.
  while (scores.size() > count && !scores.front().empty() && scores.back().empty()) {
    scores.pop_back();
  }
  if (scores.size() != count) {
    throw InputError({gold.path}, fmt::format("it has {} lines for {} pairs", written, count),
                     "give one line for each pair of the input file");
  }
  return scores;
}

Dataset unlabelled_lines(const TextFile& file) {
  Dataset data;
  read_each_line(file, data, [&](std::string_view line, Example& example) {
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    const auto tabs = std::ranges::count(line, '\t');
    if (data.examples.size() == 1) data.pairs = tabs > 0;
    if (tabs != (data.pairs ? 1 : 0)) {
      throw InputError(example.where, fmt::format("this line has {} tabs", tabs),
                       "put one text on every line, or two with a tab between them, or give the "
                       "table a header with columns named a and b");
    }
    example.a = line.substr(0, line.find('\t'));
    if (data.pairs) example.b = line.substr(example.a.size() + 1);
  });
  return data;
}

}  // namespace

std::filesystem::path sts_gold_beside(const std::filesystem::path& input) {
  constexpr std::string_view kMark = ".input.";
  std::string name = input.filename();
  const auto mark = name.find(kMark);
  if (!name.starts_with("STS") || mark == std::string::npos) return {};
  return input.parent_path() / name.replace(mark, kMark.size(), ".gs.");
}

Dataset read_sts(const TextFile& file, const DatasetOptions& options) {
  Dataset data{.pairs = true, .regression = true};
  read_each_line(file, data, [](std::string_view line, Example& example) {
    const auto tab = line.find('\t');
    if (tab == std::string_view::npos) {
      throw InputError(example.where, "this line has no tab", "put one between the two sentences");
    }
    example.a = line.substr(0, tab);
    line.remove_prefix(tab + 1);
    example.b = line.substr(0, line.find('\t'));  // from 2016 on, the sentences' sources follow
  });
  if (!options.labelled) return data;
  const auto gold = options.gold.empty() ? sts_gold_beside(file.path) : options.gold;
  if (gold.empty()) {
    throw InputError({file.path}, "it has no gold file", "name one with train_gold or test_gold");
  }
  const auto scores = sts_scores(read_text_file(gold, options.text), data.examples.size());
  for (std::size_t i = 0; i < scores.size(); ++i) data.examples[i].label = scores[i];
  return data;
}

Dataset read_example_lines(const TextFile& file, const DatasetOptions& options) {
  if (options.labelled) {
    throw InputError({file.path}, "plain lines have no labels",
                     "use a table with a column of labels");
  }
  Dataset data = unlabelled_lines(file);
  const auto gap = std::ranges::adjacent_find(
      data.examples, [](const auto& a, const auto& b) { return a.where.line + 1 != b.where.line; });
  if (gap != data.examples.end()) {
    warn(file.where(gap->where.line),
         "blank lines get no row, so from here on an item's number is not its line's");
  }
  return data;
}

Dataset read_example_trees(const TextFile& file, const DatasetOptions& options) {
  if (options.labelled) {
    throw InputError({file.path}, "it has trees without labels",
                     R"(use a table with the columns "label" and "tree")");
  }
  TextFile joined{file.path, std::vector<std::string>(file.lines.size())};
  for (std::size_t i = 0, first = 0; i < file.lines.size(); ++i) {
    if (is_blank(file.lines[i])) continue;
    if (file.lines[i].starts_with('(') || joined.lines[first].empty()) {
      joined.lines[first = i] = trimmed(file.lines[i]);
    } else {
      joined.lines[first].append(" ").append(single_spaced(file.lines[i]));
    }
  }
  Dataset data = unlabelled_lines(joined);
  data.has_texts = false;
  for (Example& example : data.examples) {
    example.trees_a.push_back({"tree", example.a});
    if (data.pairs) example.trees_b.push_back({"tree", example.b});
  }
  return data;
}

bool has_trec_label(std::string_view line) {
  const auto colon = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
  if (colon == 0 || colon == std::string_view::npos || line[colon] != ':') return false;
  const auto end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz", colon + 1);
  return end != colon + 1 && end != std::string_view::npos &&
         (line[end] == ' ' || line[end] == '\t');
}

Dataset read_trec(const TextFile& file, const DatasetOptions& options) {
  Dataset data{.regression = false};
  read_each_line(file, data, [&](std::string_view written, Example& example) {
    const std::string line = single_spaced(written);
    if (!has_trec_label(line)) {
      throw InputError(example.where, "this line is not a label and a question",
                       "write it as in \"NUM:date When did it end ?\"");
    }
    example.label = line.substr(0, line.find(options.fine_labels ? ' ' : ':'));
    example.a = line.substr(line.find(' '));
  });
  return data;
}

}  // namespace syntagma
