#pragma once

#include "stages/verbs/benchmark_tables.hpp"

namespace syntagma {

/// Every rating of a benchmark, for the table that all runs share.
class RatingStage : public Stage {
 public:
  static constexpr std::string_view kName = "ratings";
  static constexpr int kVersion = 2;

  RatingStage(Planner&, const NamedPhrases& benchmark) : benchmark_(benchmark) {}

  void finish(H5Writer& result) const override {
    const PhraseBenchmark& pairs = *benchmark_.pairs;
    Texts items;
    for (const std::uint32_t item : pairs.rated) items.push_back(pairs.items[item].id);
    result.write_table("tables/ratings", ResultTable()
                                             .add("benchmark", Texts(items.size(), benchmark_.name))
                                             .add("item", items)
                                             .add("rater", pairs.raters)
                                             .add("rating", pairs.ratings));
  }

  Estimate estimate() const override { return {.seconds = 0.01}; }

 private:
  NamedPhrases benchmark_;
};

}  // namespace syntagma
