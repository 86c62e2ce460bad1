// Release 0.1's stages of learning, whose task was a flag.
#pragma once

#include "syntagma/compat/learn.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

inline const Stage& plan_examples(Planner& planner, const DataSplit& split,
                                  const DataSplit& training, bool regression) {
  return plan_examples(planner, split, training, task_of_flag(regression));
}
inline const Stage& plan_learner(Planner& planner, const DataSplit& training, bool regression,
                                 std::size_t folds) {
  return plan_learner(planner, training, task_of_flag(regression), folds);
}

}  // namespace syntagma
