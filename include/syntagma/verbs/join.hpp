// Weighted joins of verb models. A join's phrase is its models' phrases one after another, each of
// length √weight, so the cosine of two phrases is the weighted mean of the models' cosines.
#pragma once

#include "syntagma/core/error.hpp"
#include "syntagma/verbs/models.hpp"

namespace syntagma {

struct ModelShare {
  const VerbModel* model;
  double weight;
};

class Join {
 public:
  /// Reads one model's name, or a sum such as "2 selectional + exemplar", in any case. Throws
  /// InputError at `where`.
  explicit Join(std::string_view text, const Location& where = {});

  /// This join with weight 1 - share, and `add` with weight `share`.
  Join mixed_with_addition(double share) const;

  /// The weights are positive and sum to 1.
  std::span<const ModelShare> shares() const { return shares_; }
  bool any(VerbTrait trait) const;
  bool all(VerbTrait trait) const;

  /// The models that must be trained, as text for the constructor; empty if there are none. Joins
  /// that keep the same arrays give the same text, and can share their verbs.
  std::string trained_models() const;

  /// Text for the constructor.
  std::string text() const;

 private:
  void add(const VerbModel& model, double weight);
  void rescale(double total);

  std::vector<ModelShare> shares_;
};

/// The arrays of every model in the join, and "typical": the verb's mean subject and mean object,
/// 2 × N, which stand in for one that a phrase lacks. The verb must have a triple.
Verb train_verb(const Join& join, const Training& training);

}  // namespace syntagma
