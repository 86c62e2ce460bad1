#include "syntagma/learn/learner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "syntagma/core/error.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/string_index.hpp"

namespace syntagma {

std::vector<Subset> group_members(std::span<const std::string> groups, const Subset& subset) {
  std::vector<Subset> sets;
  StringIndex names;
  for (const auto example : subset) {
    const std::size_t set = groups.empty() ? sets.size() : names.intern(groups[example]);
    if (set == sets.size()) sets.emplace_back();
    sets[set].push_back(example);
  }
  return sets;
}

Targets Targets::select(const Subset& examples) const {
  Targets selected{.classes = classes, .scored_groups = scored_groups};
  for (const auto i : examples) {
    selected.values.push_back(values[i]);
    if (!groups.empty()) selected.groups.push_back(groups[i]);
  }
  return selected;
}

Subset all_examples(std::size_t count) {
  Subset all(count);
  std::iota(all.begin(), all.end(), 0U);
  return all;
}

std::vector<double> class_costs(const Targets& targets, const Subset& subset,
                                const LearnerOptions& options) {
  if (targets.is_regression()) return {};
  std::vector<double> counts(targets.classes.size()), costs(counts.size());
  for (const auto example : subset) ++counts[static_cast<std::size_t>(targets.values[example])];
  const auto present = std::ranges::count_if(counts, [](double count) { return count > 0; });
  for (std::size_t k = 0; k < costs.size(); ++k) {
    if (counts[k] == 0) continue;
    const double even_share = static_cast<double>(subset.size()) / static_cast<double>(present);
    costs[k] = options.balanced ? even_share / counts[k] : 1;
    if (!options.class_weights.empty()) costs[k] *= options.class_weights[k];
  }
  return costs;
}

std::vector<Fold> make_folds(const Targets& targets, std::span<const std::string> groups,
                             const Subset& subset, std::size_t count, std::uint64_t seed) {
  auto sets = group_members(groups, subset);
  if (sets.size() < count) {
    throw InputError(fmt::format("{} {} cannot be divided into {} folds", sets.size(),
                                 groups.empty() ? "examples" : "groups", count),
                     "use fewer folds");
  }
  // Largest first, each to the smallest fold; sorting by target deals each class out evenly.
  Random(seed, "folds").shuffle(sets);
  std::ranges::stable_sort(sets, [&](const Subset& x, const Subset& y) {
    if (x.size() != y.size()) return x.size() > y.size();
    return targets.values[x.front()] < targets.values[y.front()];
  });
  std::vector<std::size_t> sizes(count), fold_of(targets.values.size());
  for (const auto& set : sets) {
    const auto fold = static_cast<std::size_t>(std::ranges::min_element(sizes) - sizes.begin());
    sizes[fold] += set.size();
    for (const auto example : set) fold_of[example] = fold;
  }
  std::vector<Fold> folds(count);
  for (std::size_t k = 0; k < count; ++k) {
    for (const auto example : subset) {
      (fold_of[example] == k ? folds[k].held_out : folds[k].train).push_back(example);
    }
  }
  return folds;
}

}  // namespace syntagma
