#include "syntagma/verbs/join.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

const VerbModel& model_named(std::string_view name, const Location& where) {
  std::vector<std::string> names;
  for (const VerbModel& model : verb_models()) {
    if (model.name == name) return model;
    names.emplace_back(model.name);
  }
  throw InputError(where, fmt::format("there is no verb model \"{}\"", name), suggest(name, names));
}

std::string_view without(std::string_view text, const char* padding) {
  text = text.substr(0, text.find_last_not_of(padding) + 1);
  return text.substr(std::min(text.find_first_not_of(padding), text.size()));
}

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
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (std::size_t begin = 0, end = 0; begin <= lower.size(); begin = end + 1) {
    end = std::min(lower.find('+', begin), lower.size());
    std::string_view term = without(std::string_view(lower).substr(begin, end - begin), " ");
    double weight = 1;
    const char* last = term.data() + term.size();
    const auto number = std::from_chars(term.data(), last, weight, std::chars_format::fixed);
    if (number.ec == std::errc{}) term = without({number.ptr, last}, " *");
    if (!std::isfinite(weight) || weight < 0) {
      throw InputError(where, fmt::format("the weight of \"{}\" is {}", term, weight),
                       "give it a positive one");
    }
    add(model_named(term, where), weight);
  }
  if (shares_.empty()) {
    throw InputError(where, fmt::format("every weight in \"{}\" is 0", text), "raise one");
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
  mixed.add(model_named("add", {}), share);
  return mixed;
}

bool Join::any(VerbTrait trait) const {
  return std::ranges::any_of(shares_, [&](const ModelShare& s) { return s.model->has(trait); });
}

bool Join::all(VerbTrait trait) const {
  return std::ranges::all_of(shares_, [&](const ModelShare& s) { return s.model->has(trait); });
}

std::string Join::trained_models() const {
  std::string text;
  for (const VerbModel& model : verb_models()) {
    const auto same_fit = [&](const ModelShare& share) { return share.model->fit == model.fit; };
    const bool first = &*std::ranges::find(verb_models(), model.fit, &VerbModel::fit) == &model;
    if (model.fit != nullptr && first && std::ranges::any_of(shares_, same_fit)) {
      text += fmt::format("{}{}", text.empty() ? "" : " + ", model.name);
    }
  }
  return text;
}

std::string Join::text() const {
  if (shares_.size() == 1) return std::string(shares_.front().model->name);
  std::string text;
  for (const auto& [model, weight] : shares_) {
    text += fmt::format("{}{:.9f} {}", text.empty() ? "" : " + ", weight, model->name);
  }
  return text;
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
