// Count vectors of pairs. Their contexts are counted as a triple's are, without the adjective or
// the verb, and projected into the words' space or the triples', as a rare word is.
#include "stages/corpus/pairs.hpp"
#include "stages/vectors/counts/svd_stage.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/core/row_selection.hpp"

namespace syntagma {
namespace {

class CountPairStage : public CountSpaceStage {
 public:
  static constexpr std::string_view kName = "pair-vectors";
  static constexpr int kVersion = 1;

  CountPairStage(Planner& planner, const ContextStage& fitted, const Stage& pairs)
      : CountSpaceStage(planner, fitted),
        fitted_(fitted),
        contexts_(plan_pair_contexts(planner, pairs, fitted.window())),
        pairs_(pairs) {}

  std::vector<Task> plan(std::size_t) const override {
    return row_block_tasks(contexts_.artifact());
  }

  void run(const Task& task, H5Writer& part) const override {
    part.write_matrix("rows", svd_.fold_in(contexts_.artifact(), task));
  }

  void finish(H5Writer& result) const override {
    const auto set = load_triples(pairs_.artifact());
    const std::size_t fitted = load_row_words(fitted_.artifact()).size();
    const Matrix all = rows().all(fitted + set->rows.size());
    std::vector<std::uint32_t> own(set->rows.size());
    for (std::size_t r = 0; r < own.size(); ++r) own[r] = static_cast<std::uint32_t>(fitted + r);
    write_space(result, {set->labels(), gather_rows(all, own)});
  }

  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  Estimate estimate() const override {
    const Estimate svd = svd_.estimate();
    return space_estimate(pairs_.estimate().size, svd.width, 2, 4 * svd.size * svd.width);
  }

 private:
  const Stage &fitted_, &contexts_, &pairs_;
};

}  // namespace

const Stage& plan_count_pairs(Planner& planner, const PairSource& source) {
  return plan_count_pairs_in(planner, source, "");
}

const Stage& plan_count_pairs_in(Planner& planner, const PairSource& source,
                                 const std::string& context) {
  return planner.stage<CountPairStage>(source.form == TripleForm::adjective
                                           ? plan_word_contexts(planner, context)
                                           : plan_triple_contexts(planner, *source.triples),
                                       source.pairs);
}

}  // namespace syntagma
