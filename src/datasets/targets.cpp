// From labels as written to what a learner predicts.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "syntagma/datasets/dataset.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

Location whole_file(const Dataset& data) { return {data.examples.front().where.file}; }

/// Targets with their groups, and no values yet.
Targets grouped_targets(const Dataset& data) {
  Targets targets{.scored_groups = data.scored_groups};
  for (const Example* example : data.scored()) targets.groups.push_back(example->group);
  if (std::ranges::all_of(targets.groups, &std::string::empty)) targets.groups.clear();
  return targets;
}

Targets example_scores(const Dataset& data) {
  Targets scores = grouped_targets(data);
  for (const Example* example : data.scored()) {
    const auto score = parse_number(example->label);
    if (!score) {
      throw InputError(example->where,
                       fmt::format("the score \"{}\" is not a number", example->label),
                       "mend it, or set task = \"classification\"");
    }
    scores.values.push_back(*score);
  }
  return scores;
}

/// What the spellings of one class share: "Yes" is "YES", and "1.0" is "1".
std::string class_identity(const std::string& label) {
  return lower_case(label.ends_with(".0") ? label.substr(0, label.size() - 2) : label);
}

/// Numbers the classes of `data` as in `classes`, adding those that it lacks in sorted order.
Targets number_classes(const Dataset& data, std::vector<std::string> classes) {
  std::map<std::string, double> numbers;
  for (const auto& name : classes) {
    numbers.emplace(class_identity(name), static_cast<double>(numbers.size()));
  }
  std::set<std::string> labels;
  for (const Example* example : data.scored()) labels.insert(example->label);
  for (const auto& label : labels) {
    if (numbers.emplace(class_identity(label), static_cast<double>(classes.size())).second) {
      classes.push_back(label);
    }
  }
  Targets targets = grouped_targets(data);
  targets.classes = std::move(classes);
  for (const Example* example : data.scored()) {
    targets.values.push_back(numbers.at(class_identity(example->label)));
  }
  return targets;
}

}  // namespace

bool looks_like_regression(const Dataset& data) {
  if (data.regression) return *data.regression;
  std::vector<double> numbers;
  const auto examples = data.scored();
  for (const Example* example : examples) {
    if (const auto number = parse_number(example->label)) numbers.push_back(*number);
  }
  // A stray word among scores is then refused at its line, and does not make them classes.
  if (2 * numbers.size() <= examples.size()) return false;
  if (std::ranges::any_of(numbers, [](double x) { return x != std::floor(x); })) return true;
  if (std::set(numbers.begin(), numbers.end()).size() <= 2) return false;
  throw InputError(whole_file(data), "its labels are whole numbers, which may be classes or scores",
                   R"(set task = "classification" or "regression")");
}

Targets training_targets(const Dataset& data, bool regression) {
  Targets targets = regression ? example_scores(data) : number_classes(data, {});
  if (std::ranges::min(targets.values) == std::ranges::max(targets.values)) {
    throw InputError(whole_file(data),
                     fmt::format("every label is \"{}\"", data.scored().front()->label),
                     "a learner needs examples of more than one");
  }
  if (targets.classes.size() > kMaxClasses) {
    throw InputError(
        whole_file(data),
        fmt::format("it has {} classes, and the limit is {}", targets.classes.size(), kMaxClasses),
        "check which column has the labels");
  }
  return targets;
}

Targets test_targets(const Dataset& data, const Targets& training) {
  if (training.is_regression()) return example_scores(data);
  Targets targets = number_classes(data, training.classes);
  const std::size_t known = training.classes.size();
  if (targets.classes.size() == known) return targets;
  const auto cause = fmt::format("the training set has no class \"{}\"", targets.classes[known]);
  if (std::ranges::min(targets.values) >= static_cast<double>(known)) {
    throw InputError(whole_file(data), cause + ", nor any other of this file",
                     suggest(targets.classes[known], training.classes));
  }
  warn(whole_file(data), cause + ", so its examples count as errors");
  return targets;
}

}  // namespace syntagma
