#include "stages/learning/gold_items.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "stages/kernels/needs.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/learn/ranking.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

Numbers numbers_of(const std::vector<Prediction>& predictions, double Prediction::*member) {
  Numbers values;
  for (const auto& prediction : predictions) values.push_back(prediction.*member);
  return values;
}

Column::Values named_values(const Targets& targets, const Numbers& values) {
  if (targets.is_regression()) return values;
  Texts names;
  for (const double value : values)
    names.push_back(targets.classes[static_cast<std::size_t>(value)]);
  return names;
}

const char* why_left_out(const GroupRanking& group) {
  return group.right == 0 ? "no right answer" : "no wrong answer";
}

ResultTable left_out_groups(const GoldItems& gold, const std::vector<GroupRanking>& groups,
                            const std::string& set) {
  const auto examples = gold.data.scored();
  Texts names, reasons;
  Integers lines;
  for (const GroupRanking& group : groups) {
    if (group.scored) continue;
    names.push_back(gold.targets.groups[group.members.front()]);
    reasons.emplace_back(why_left_out(group));
    lines.push_back(static_cast<std::int64_t>(examples[group.members.front()]->where.line));
  }
  return ResultTable()
      .add("benchmark", Texts(names.size(), gold.benchmark))
      .add("set", Texts(names.size(), set))
      .add("group", names)
      .add("reason", reasons)
      .add("line", lines);
}

ResultTable item_rows(const GoldItems& gold, const std::vector<Prediction>& predictions) {
  const Numbers values = numbers_of(predictions, &Prediction::value);
  const Targets& targets = gold.targets;
  Texts ids;
  for (const Example* example : gold.data.scored()) ids.push_back(example->id);
  ResultTable table;
  table.add("benchmark", Texts(ids.size(), gold.benchmark)).add("item", ids);
  if (!targets.groups.empty()) table.add("group", targets.groups);
  table.add("gold", named_values(targets, targets.values))
      .add("predicted", named_values(targets, values))
      .add("covered", gold.covered);
  if (gold.task.has_classes())
    table.add("decision", numbers_of(predictions, &Prediction::decision));
  return table.add("error", gold.task.errors != nullptr ? gold.task.errors(targets.values, values)
                                                        : gold.task.group_errors(targets, values));
}

/// For each tree, whether a content word has no vector. Every run of a sweep asks, and the answer
/// is only a bit for a tree, so a rank keeps it.
std::vector<bool> lacking_vectors(const TreeSlice& trees, const Stage& words) {
  thread_local std::map<std::string, std::vector<bool>> known;
  const std::string name = trees.source->artifact().name() + words.artifact().name();
  if (const auto found = known.find(name); found != known.end()) return found->second;
  const auto space = load_space(words.artifact());
  std::vector<bool> lacking;
  for (const std::size_t size = trees.size(); lacking.size() < size;) {
    for (const Tree& tree :
         trees.load(lacking.size(), std::min(kChunkTrees, size - lacking.size())))
      lacking.push_back(!words_without_vector(tree, *space).empty());
  }
  return known[name] = lacking;
}

}  // namespace

ResultTable task_score_row(const std::string& benchmark, const std::string& metric,
                           const Measurement& score, std::int64_t items, std::int64_t covered) {
  if (std::isnan(score.value)) {
    warn({}, fmt::format("the {} of {} is undefined (NaN): a correlation needs gold scores that "
                         "differ, and predictions that differ",
                         metric, benchmark));
  }
  return score_row(benchmark, metric, score, items, covered);
}

Integers covered_items(const DataSplit& split, const Stage& trees, const Stage* words) {
  Integers covered(split.size(), 1);
  const auto failures = trees.artifact().result().read<std::size_t>("failures");
  const auto lacking =
      words != nullptr ? lacking_vectors(trees, *words) : std::vector<bool>(failures.size());
  for (std::size_t text = 0; text < failures.size(); ++text) {
    if (failures[text] > 0 || lacking[text]) covered[text / split.texts_per_example()] = 0;
  }
  return covered;
}

double covered_items_bytes(const Stage& trees, const Stage* words) {
  if (words == nullptr) return 0;
  return loaded_bytes(words) + TreeCounts::of(trees).block(kChunkTrees).bytes();
}

void check_ranked_groups(const Dataset& data, bool is_scored) {
  constexpr std::size_t kMostNamed = 5;
  const Targets targets = test_targets(data, {});
  const auto groups = rank_groups(targets, targets.values);
  const auto examples = data.scored();
  if (std::ranges::none_of(groups, &GroupRanking::scored)) {
    throw InputError(examples.front()->where, "no group has both a right and a wrong answer",
                     "check which columns have the groups and the labels");
  }
  for (const bool unanswered : {true, false}) {
    const auto is_meant = [&](const GroupRanking& group) {
      return unanswered ? group.right == 0 : group.right > 0 && !group.scored && is_scored;
    };
    const auto first = std::ranges::find_if(groups, is_meant);
    if (first == groups.end()) continue;
    Texts names;
    for (const GroupRanking& group : groups) {
      if (is_meant(group)) names.push_back(targets.groups[group.members.front()]);
    }
    const std::size_t count = names.size();
    names.resize(std::min(count, kMostNamed));
    warn(examples[first->members.front()]->where,
         fmt::format("this group has {}; such groups {}: {} of {} ({}{})", why_left_out(*first),
                     !is_scored      ? "give no preference to learn"
                     : first->scored ? "score 0"
                                     : "are left out of the scores",
                     count, groups.size(), fmt::join(names, ", "),
                     count > kMostNamed ? ", ..." : ""));
  }
}

void GoldItems::tabulate(const std::vector<Prediction>& predictions, const std::string& prefix,
                         std::uint64_t seed, ResultTables& tables) const {
  if (predictions.empty()) return;
  const Numbers values = numbers_of(predictions, &Prediction::value);
  if (prefix.empty() && values.size() > 1 && std::ranges::min(values) == std::ranges::max(values))
    warn({}, "every prediction for " + benchmark + " is the same");
  Integers units = covered;  // of what is scored: items, or groups
  if (task.ranks()) {
    const auto groups = rank_groups(targets, values);
    units.clear();
    for (const GroupRanking& group : groups) {
      const auto is_covered = [&](std::uint32_t i) { return covered[i] == 1; };
      if (group.scored) units.push_back(std::ranges::all_of(group.members, is_covered) ? 1 : 0);
    }
    const std::string set = prefix.empty() ? "test" : prefix.substr(0, prefix.size() - 1);
    if (units.size() < groups.size())
      tables["left_out"].append(left_out_groups(*this, groups, set));
  }
  for (const Metric& metric : task.metrics) {
    tables["scores"].append(task_score_row(benchmark, prefix + std::string(metric.name),
                                           metric.measure(targets, values, seed), std::ssize(units),
                                           std::ranges::count(units, 1)));
  }
  tables[prefix + "predictions"] = item_rows(*this, predictions);
}

}  // namespace syntagma
