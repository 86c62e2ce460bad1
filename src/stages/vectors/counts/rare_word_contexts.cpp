#include "stages/vectors/counts/contexts.hpp"
#include "stages/vectors/space_uses.hpp"

namespace syntagma {
namespace {

class RareWordContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "rare-word-contexts";
  static constexpr int kVersion = 2;

  RareWordContextStage(Planner& planner, const ContextStage& frequent, const WantedWords& wanted)
      : ContextStage(planner, frequent.corpus(), frequent.window()),
        frequent_(frequent),
        wanted_(wanted) {}

  Estimate estimate() const override {
    return wanted_.use == SpaceUse::model ? estimate_for(expected_words(wanted_, corpus()), 0.1)
                                          : estimate_for(1000, 0.01);
  }

 private:
  std::vector<WordId> row_words(const Vocabulary& vocabulary) const override {
    std::vector<bool> has_row(vocabulary.size());
    for (const WordId word : load_row_words(frequent_.artifact())) has_row[word] = true;
    std::vector<WordId> words;
    for (const auto& [key, word] : wanted_in(vocabulary, wanted_)) {
      if (!has_row[word]) words.push_back(word);
      has_row[word] = true;
    }
    return words;
  }

  const Stage& frequent_;
  WantedWords wanted_;
};

}  // namespace

const Stage& plan_rare_word_contexts(Planner& planner, const ContextStage& frequent,
                                     const WantedWords& wanted) {
  return planner.stage<RareWordContextStage>(frequent, wanted);
}

}  // namespace syntagma
