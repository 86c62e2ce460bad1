#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/counts/svd_stage.hpp"
#include "stages/vectors/space_uses.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/space_builder.hpp"

namespace syntagma {
namespace {

/// Wanted words that are too rare for a row are projected afterwards, so they change no other.
class CountWordStage : public CountSpaceStage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  CountWordStage(Planner& planner, const ContextStage& frequent, const WantedWords& wanted)
      : CountSpaceStage(planner, frequent),
        frequent_(frequent),
        rare_(plan_rare_word_contexts(planner, frequent, wanted)),
        wanted_(wanted) {
    planner.add_to_digest(frequent.corpus());
  }

  std::vector<Task> plan(std::size_t) const override { return row_block_tasks(rare_.artifact()); }

  void run(const Task& task, H5Writer& part) const override {
    part.write_matrix("rows", svd_.fold_in(rare_.artifact(), task));
  }

  void finish(H5Writer& result) const override {
    const auto vocabulary = load_vocabulary(frequent_.corpus().artifact());
    std::vector<WordId> words = load_row_words(frequent_.artifact());
    const std::size_t frequent = words.size();
    for (const WordId word : load_row_words(rare_.artifact())) words.push_back(word);
    const Matrix rows = finished_rows(words.size());

    SpaceBuilder space(rows.cols());
    const auto add = [&](std::string_view key, std::span<const float> vector) {
      if (dot(vector, vector) != 0) space.add(key, vector);
    };
    for (std::size_t r = 0; r < frequent; ++r) add(vocabulary->words[words[r]], rows.row(r));
    const std::vector<std::uint32_t> row_of = places_of(words);
    for (const auto& [key, word] : wanted_in(*vocabulary, wanted_))
      add(key, rows.row(row_of[word]));
    write_space(result, std::move(space).finish());
  }

  Estimate estimate() const override {
    const Estimate svd = svd_.estimate();
    return space_estimate(std::max(svd.size, expected_words(wanted_, frequent_.corpus())),
                          svd.width, 2.5, vocabulary_bytes(frequent_.corpus().estimate().size));
  }

 private:
  const ContextStage& frequent_;
  const Stage& rare_;
  WantedWords wanted_;
};

}  // namespace

const Stage& plan_count_words(Planner& planner, const WantedWords& wanted) {
  return plan_count_words_in(planner, wanted, "");
}

const Stage& plan_count_words_in(Planner& planner, const WantedWords& wanted,
                                 const std::string& context) {
  return plan_space_for<CountWordStage>(planner, wanted.use, plan_word_contexts(planner, context),
                                        wanted);
}

}  // namespace syntagma
