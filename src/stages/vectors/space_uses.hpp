// What the methods of word vectors share, to serve each SpaceUse.
#pragma once

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/corpus/vocabulary.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {

/// The wanted words that a corpus has, each with the label of its row.
std::vector<std::pair<std::string, WordId>> wanted_in(const Vocabulary& vocabulary,
                                                      const WantedWords& wanted);

inline bool is_for_trees(const WantedWords& wanted) {
  return !wanted.texts.empty() || wanted.use == SpaceUse::model;
}

/// About how many words wanted_in() will give.
inline double expected_words(const WantedWords& wanted, const Stage& corpus) {
  return wanted.use == SpaceUse::model ? frequent_word_count(corpus.estimate().size, 1)
                                       : expected_words(wanted);
}

/// The stage S under the name for its use.
template <class S, SpaceUse kUse>
struct SpaceStageFor : S {
  static constexpr std::string_view kName =
      kUse == SpaceUse::model ? "model-vectors" : "training-vectors";
  using S::S;
  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }
  Estimate estimate() const override {
    Estimate estimate = S::estimate();
    if (kUse == SpaceUse::model) estimate.knob = "vectors.keep_all to false";
    return estimate;
  }
};

template <class S>
const Stage& plan_space_for(Planner& planner, SpaceUse use, const auto&... args) {
  using enum SpaceUse;
  if (use == training) return planner.stage<SpaceStageFor<S, training>>(args...);
  if (use == model) return planner.stage<SpaceStageFor<S, model>>(args...);
  return planner.stage<S>(args...);
}

}  // namespace syntagma
