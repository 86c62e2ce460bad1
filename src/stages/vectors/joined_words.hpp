#pragma once

#include "stages/vectors/space_sizes.hpp"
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
    Estimate joined = space_estimate(std::max(a.size, b.size), a.width + b.width, 1,
                                     loaded_bytes(&first_) + loaded_bytes(&second_));
    if (a.width == 0 || b.width == 0) joined.width = 0;
    return joined;
  }

 private:
  const Stage &first_, &second_;
  double weight_;
};

}  // namespace syntagma
