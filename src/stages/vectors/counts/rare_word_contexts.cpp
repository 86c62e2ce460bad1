#include "stages/vectors/counts/contexts.hpp"

namespace syntagma {
namespace {

class RareWordContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "rare-word-contexts";
  static constexpr int kVersion = 1;

  RareWordContextStage(Planner& planner, const ContextStage& frequent, const WantedWords& wanted)
      : ContextStage(planner, frequent.corpus(), frequent.window()),
        frequent_(frequent),
        wanted_(wanted) {}

  Estimate estimate() const override { return estimate_for(1000, 0.01); }

 private:
  std::vector<WordId> row_words(const Vocabulary& vocabulary) const override {
    std::vector<bool> has_row(vocabulary.size());
    for (const WordId word : load_row_words(frequent_.artifact())) has_row[word] = true;
    std::vector<WordId> words;
    for (const std::string& key : wanted_keys(wanted_)) {
      const std::optional<WordId> word = vocabulary.match(key);
      if (!word || has_row[*word]) continue;
      has_row[*word] = true;
      words.push_back(*word);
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
