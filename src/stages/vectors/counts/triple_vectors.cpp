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
    if (center_) return write_space(result, {set->labels(), rows().all(set->rows.size())});
    // As write_space() would, but a block at a time.
    result.create_array<float>("vectors", {set->rows.size(), svd_.dimensions()});
    std::size_t first = 0;
    rows().for_each_fitted_block([&](const Matrix& block) {
      result.write_block("vectors", first, 0, block);
      first += block.rows();
    });
    Texts labels(set->rows.size());
    for (std::size_t row = 0; row < labels.size(); ++row) labels[row] = set->label(row);
    result.write_strings("labels", labels);
    result.label_axis("vectors", 0, "labels");
  }

  Estimate estimate() const override {
    const Estimate svd = svd_.estimate();
    return space_estimate(svd.size, svd.width, center_ ? 1.3 : 1 / svd.parts);
  }

 private:
  const Stage& triples_;
};

}  // namespace

const Stage& plan_count_triples(Planner& planner, const Stage& triples) {
  return planner.stage<CountTripleStage>(triples);
}

}  // namespace syntagma
