#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/paragraph/training.hpp"
#include "stages/vectors/row_scaling.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

class PvTripleStage : public Stage {
 public:
  static constexpr std::string_view kName = "triple-vectors";
  static constexpr int kVersion = 1;

  PvTripleStage(Planner& planner, const PvTrainingStage& training, const Stage& triples)
      : training_(training), triples_(triples), scaling_(planner) {
    planner.add_to_digest(training.corpus());
  }

  void finish(H5Writer& result) const override {
    const auto triples = load_triples(triples_.artifact());
    const std::size_t rows = triples->rows.size();
    Space space{triples->labels()};
    space.vectors = training_.artifact().result().read_block(
        "weights", training_.lexicon().ids.size(), 0, rows, training_.options().dimensions);
    scaling_.apply(space.vectors, rows);
    write_space(result, space);
  }

  Estimate estimate() const override {
    return space_estimate(triples_.estimate().size,
                          static_cast<double>(training_.options().dimensions), 1,
                          vocabulary_bytes(training_.corpus().estimate().size));
  }

 private:
  const PvTrainingStage& training_;
  const Stage& triples_;
  RowScaling scaling_;
};

}  // namespace

const Stage& plan_pv_triples(Planner& planner, const Stage& triples) {
  return planner.stage<PvTripleStage>(
      planner.stage<PvTrainingStage>(plan_corpus(planner), &triples), triples);
}

}  // namespace syntagma
