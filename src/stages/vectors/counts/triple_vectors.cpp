#include "stages/vectors/counts/svd_stage.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/stages/corpus/triples.hpp"

namespace syntagma {
namespace {

class CountTripleStage : public CountSpaceStage {
 public:
  static constexpr std::string_view kName = "triple-vectors";
  static constexpr int kVersion = 1;

  CountTripleStage(Planner& planner, const Stage& triples)
      : CountSpaceStage(planner, plan_triple_contexts(planner, triples)), triples_(triples) {}

  void finish(H5Writer& result) const override {
    const auto set = load_triples(triples_.artifact());
    write_space(result, {set->labels(), finished_rows(set->rows.size())});
  }

  Estimate estimate() const override {
    const Estimate svd = svd_.estimate();
    return space_estimate(svd.size, svd.width, 1.3);
  }

 private:
  const Stage& triples_;
};

}  // namespace

const Stage& plan_count_triples(Planner& planner, const Stage& triples) {
  return planner.stage<CountTripleStage>(triples);
}

}  // namespace syntagma
