#include "syntagma/verbs/join.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/core/weighted_sum.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

/// The weighted mean of the nouns, at their mean length.
void set_typical(std::span<float> typical, std::span<const std::uint32_t> nouns,
                 const Training& training) {
  double length = 0;
  for (std::size_t i = 0; i < nouns.size(); ++i) {
    const auto noun = training.words.row(nouns[i]);
    add_scaled(typical, training.examples.weights[i], noun);
    length += std::sqrt(dot(noun, noun));
  }
  normalize(typical);
  scale_values(typical, static_cast<float>(length / static_cast<double>(nouns.size())));
}

}  // namespace

Join::Join(std::string_view text, const Location& where) {
  const auto names = names_of(verb_models());
  for (const WeightedName& term : parse_weighted_sum(text, names, "verb model", where)) {
    add(verb_models()[term.index], term.weight);
  }
  rescale(1);
}

void Join::add(const VerbModel& model, double weight) {
  if (weight == 0) return;
  // In the order of the table, so that the order of writing changes nothing.
  auto at = std::ranges::lower_bound(shares_, &model, {}, &ModelShare::model);
  if (at == shares_.end() || at->model != &model) at = shares_.insert(at, {&model, 0});
  at->weight += weight;
}

void Join::rescale(double total) {
  double sum = 0;
  for (const ModelShare& share : shares_) sum += share.weight;
  for (ModelShare& share : shares_) share.weight = share.weight / sum * total;
  if (total == 0) shares_.clear();
}

Join Join::mixed_with_addition(double share) const {
  Join mixed = *this;
  mixed.rescale(1 - share);
  mixed.add(row_named(verb_models(), "add", "verb model"), share);
  return mixed;
}

bool Join::any(VerbTrait trait) const {
  return std::ranges::any_of(shares_, [&](const ModelShare& s) { return s.model->has(trait); });
}

bool Join::all(VerbTrait trait) const {
  return std::ranges::all_of(shares_, [&](const ModelShare& s) { return s.model->has(trait); });
}

std::string Join::trained_models() const {
  std::vector<std::string_view> names;
  for (const VerbModel& model : verb_models()) {
    const auto same_fit = [&](const ModelShare& share) { return share.model->fit == model.fit; };
    const bool first = &*std::ranges::find(verb_models(), model.fit, &VerbModel::fit) == &model;
    if (model.fit != nullptr && first && std::ranges::any_of(shares_, same_fit))
      names.push_back(model.name);
  }
  return fmt::to_string(fmt::join(names, " + "));
}

std::string Join::text() const {
  if (shares_.size() == 1) return std::string(shares_.front().model->name);
  std::vector<std::string> terms;
  for (const auto& [model, weight] : shares_)
    terms.push_back(fmt::format("{:.9f} {}", weight, model->name));
  return fmt::to_string(fmt::join(terms, " + "));
}

Verb train_verb(const Join& join, const Training& training) {
  if (training.examples.subjects.empty()) throw std::logic_error("a verb has no triples");
  Verb verb;
  for (const ModelShare& share : join.shares()) {
    if (share.model->fit != nullptr) share.model->fit(training, verb);
  }
  Matrix& typical = verb.arrays["typical"] = Matrix(2, training.words.cols);
  set_typical(typical.row(0), training.examples.subjects, training);
  set_typical(typical.row(1), training.examples.objects, training);
  return verb;
}

}  // namespace syntagma
