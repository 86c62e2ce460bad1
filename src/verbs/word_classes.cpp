#include "verbs/word_classes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/text_pieces.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kWordClasses = std::tuple_size_v<ClassCosts>;

constexpr std::pair<WordClass, std::string_view> kFunctionWords[] = {
    {WordClass::determiner,
     "a an the this that these those my your his her its our their some any every each no all "
     "both another"},
    {WordClass::pronoun, "i you he she it we they me him her us them this these those"},
    {WordClass::preposition,
     "of in on at to for with from into onto over under about through between against during "
     "without within after before across"},
    {WordClass::by, "by"},
    {WordClass::auxiliary,
     "am is are was were be been being has have had do does did will would can could may might "
     "must shall should not"},
    {WordClass::conjunction, "and or but"},
    {WordClass::relative, "that which who whom"},
};

/// How unusual `next` is after `last`, in the units of a word's cost. A phrase starts as if after a
/// conjunction.
double class_step_cost(WordClass last, WordClass next) {
  using enum WordClass;
  const auto among = [&](std::initializer_list<WordClass> usual) {
    return std::ranges::count(usual, next) > 0;
  };
  switch (last) {
    case determiner:
      return among({noun, adjective}) ? 0 : next == adverb ? 3 : 12;
    case adjective:
      return next == noun ? 0 : next == adjective ? 1.5 : 4;
    case noun:
      return among({noun, adverb, determiner}) ? 2.5 : among({adjective, pronoun}) ? 4 : 0;
    case pronoun:
      return among({noun, adjective}) ? 4 : 0;
    case verb:
      return among({verb, auxiliary}) ? 4 : next == relative ? 2 : 0;
    case auxiliary:
      return among({verb, auxiliary, adverb}) ? 0 : next == adjective ? 3 : 9;
    case preposition:
    case by:
      return next == verb ? 2 : among({noun, adjective, determiner, pronoun}) ? 0 : 5;
    case conjunction:
      return among({verb, adverb}) ? 1.5 : among({relative, auxiliary}) ? 4 : 0;
    default:
      return 0;
  }
}

}  // namespace

ClassCosts function_word_costs(std::string_view word) {
  static const auto kCosts = [] {
    std::map<std::string_view, ClassCosts> costs{{"", {}}};
    costs[""].fill(HUGE_VAL);
    for (const auto& entry : kFunctionWords) {
      for (const std::string_view listed : pieces_of(entry.second)) {
        ClassCosts& own = costs.try_emplace(listed, costs[""]).first->second;
        own[static_cast<std::size_t>(entry.first)] = 0;
      }
    }
    return costs;
  }();
  const auto found = kCosts.find(word);
  return (found != kCosts.end() ? found : kCosts.begin())->second;
}

// Viterbi's algorithm. A state is the last class and the number of clauses that await their verb.
std::vector<WordClass> cheapest_classes(std::span<const ClassCosts> words) {
  using enum WordClass;
  constexpr std::size_t kOpen = 3, kStates = kOpen * kWordClasses;
  constexpr double kExtraVerb = 7, kNoVerb = 2;
  const auto class_of = [](std::size_t state) { return static_cast<WordClass>(state / kOpen); };
  std::array<double, kStates> best;
  best.fill(HUGE_VAL);
  best[static_cast<std::size_t>(conjunction) * kOpen + 1] = 0;
  std::vector<std::array<std::uint8_t, kStates>> from(words.size());
  for (std::size_t w = 0; w < words.size(); ++w) {
    std::array<double, kStates> next;
    next.fill(HUGE_VAL);
    for (std::size_t state = 0; state < kStates; ++state) {
      for (std::size_t c = 0; best[state] < HUGE_VAL && c < kWordClasses; ++c) {
        if (words[w][c] == HUGE_VAL) continue;
        const auto kind = static_cast<WordClass>(c);
        double cost = best[state] + words[w][c] + class_step_cost(class_of(state), kind);
        std::size_t open = state % kOpen;
        if (kind == verb && open == 0 && class_of(state) != preposition) cost += kExtraVerb;
        if (kind == verb && open > 0) --open;
        if (kind == relative) open = std::min(open + 1, kOpen - 1);
        // A conjunction joins nouns, or starts a clause.
        const std::size_t most = kind == conjunction ? std::max<std::size_t>(open, 1) : open;
        for (std::size_t to = c * kOpen + open; to <= c * kOpen + most; ++to) {
          if (cost >= next[to]) continue;
          next[to] = cost;
          from[w][to] = static_cast<std::uint8_t>(state);
        }
      }
    }
    best = next;
  }
  for (std::size_t state = 0; state < kStates; ++state) {
    const std::size_t open = state % kOpen;
    best[state] += class_step_cost(class_of(state), end);
    if (open > 0 && words.size() > 2) best[state] += open == 1 ? kNoVerb : kExtraVerb;
  }
  auto state = static_cast<std::size_t>(std::ranges::min_element(best) - best.begin());
  std::vector<WordClass> classes(words.size());
  for (std::size_t w = words.size(); w-- > 0; state = from[w][state]) classes[w] = class_of(state);
  return classes;
}

}  // namespace syntagma
