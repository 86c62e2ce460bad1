#pragma once

#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/vectors/finishing.hpp"

namespace syntagma {

extern const Key<double> kVectorJoinWeight;

/// Each word's vectors from two spaces, end to end.
class JoinedWordStage : public Stage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  JoinedWordStage(Planner& planner, const Stage& first, const Stage& second)
      : first_(first), second_(second), weight_(planner.get(kVectorJoinWeight)) {}

  void finish(H5Writer& result) const override {
    write_space(result, join_spaces(*load_space(first_.artifact()), *load_space(second_.artifact()),
                                    weight_));
  }

  Estimate estimate() const override {
    const Estimate a = first_.estimate(), b = second_.estimate();
    return {2 * (a.disk + b.disk), a.disk + b.disk, 1, a.knob, std::max(a.size, b.size)};
  }

 private:
  const Stage &first_, &second_;
  double weight_;
};

}  // namespace syntagma
