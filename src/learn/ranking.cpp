#include "syntagma/learn/ranking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

/// A machine of the classes wrong and right, as one that predicts its margin for right.
Machine margin_machine(SvmModel model) {
  if (model.classes.size() < 2) return SvmModel{.coefficients = MatrixD(1, 0), .offsets = {0}};
  const double sign = model.classes[0] == 1 ? 1 : -1;
  for (double& coefficient : model.coefficients.values()) coefficient *= sign;
  return SvmModel{model.support, {}, {}, model.coefficients, {sign * model.offsets[0]}};
}
Machine margin_machine(LinearModel model) { return LinearModel{std::move(model.weights), true}; }

Machine train_pointwise(const Trainer& classify, const Targets& targets, const Subset& subset,
                        const LearnerOptions& options, std::uint64_t seed) {
  Targets classes{{"wrong", "right"}};
  for (const double relevance : targets.values) classes.values.push_back(relevance > 0 ? 1 : 0);
  return std::visit([](auto model) { return margin_machine(std::move(model)); },
                    classify(classes, subset, options, seed));
}

/// Dual coordinate descent on pairs, whose kernel k(x,x′) + k(y,y′) − k(x,y′) − k(y,x′) is never
/// stored. A step needs only its own group's scores, so the others' are computed on entering them.
class PreferenceSolver {
 public:
  PreferenceSolver(const Matrix& rows, bool features, const Targets& targets, const Subset& subset)
      : rows_(rows), features_(features), weights_(rows.cols()) {
    for (Subset& members : group_members(targets.groups, subset))
      add_group(std::move(members), targets);
  }

  Machine solve(double c, Random random) {
    constexpr double kTolerance = 0.01;
    constexpr std::size_t kMostPasses = 1000;
    Subset order = all_examples(groups_.size());
    for (std::size_t pass = 0; pass < kMostPasses; ++pass) {
      random.shuffle(order);
      double steepest = 0;
      for (const auto g : order) steepest = std::max(steepest, improve(groups_[g], c, random));
      if (steepest <= kTolerance) return machine();
    }
    warn({}, "the ranker stopped short of its optimum; a smaller learner.c converges sooner");
    return machine();
  }

 private:
  struct Pair {
    std::uint32_t better, worse;  ///< places in the group
    double alpha = 0;
  };
  struct Group {
    Subset members;
    Matrix gram;
    std::vector<Pair> pairs;
  };

  void add_group(Subset members, const Targets& targets) {
    constexpr std::size_t kMostPairs = 50'000'000, kMostMembers = 10'000;
    if (members.size() > kMostMembers || pairs_ > kMostPairs) {
      throw InputError(fmt::format("a preference learner takes up to {} candidates in a group, and "
                                   "{} pairs in all",
                                   kMostMembers, kMostPairs),
                       R"(use fewer wrong candidates, or learner.ranking = "pointwise")");
    }
    Group group{.gram = Matrix(members.size(), members.size())};
    for (std::uint32_t i = 0; i < members.size(); ++i) {
      for (std::uint32_t j = 0; j < members.size(); ++j) {
        group.gram(i, j) =
            features_ ? static_cast<float>(dot(rows_.row(members[i]), rows_.row(members[j])))
                      : rows_(members[i], members[j]);
        if (!std::isfinite(group.gram(i, j))) {
          throw InputError("a kernel value is too large for the learner, or is not a number",
                           "scale the features, or lower a weight");
        }
        if (targets.values[members[i]] > targets.values[members[j]]) group.pairs.push_back({i, j});
      }
    }
    pairs_ += group.pairs.size();
    group.members = std::move(members);
    if (!group.pairs.empty()) groups_.push_back(std::move(group));
  }

  /// One exact step on each pair. Returns the largest slope that was free to be followed.
  double improve(Group& group, double c, Random& random) {
    const double bound = c / static_cast<double>(group.pairs.size());
    std::vector<double> scores, changes(group.members.size());
    for (const auto example : group.members) scores.push_back(dot(weights_, rows_.row(example)));
    random.shuffle(group.pairs);
    double steepest = 0;
    for (auto& [x, y, alpha] : group.pairs) {
      const double slope = 1 - (scores[x] - scores[y]);
      if (slope > 0 ? alpha == bound : alpha == 0) continue;
      steepest = std::max(steepest, std::abs(slope));
      const auto of_x = group.gram.row(x), of_y = group.gram.row(y);
      const double square = std::max(1e-12, double{of_x[x]} + of_y[y] - 2.0 * of_x[y]);
      const double before = std::exchange(alpha, std::clamp(alpha + slope / square, 0.0, bound));
      const double step = alpha - before;
      for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += step * (of_x[k] - of_y[k]);
      changes[x] += step;
      changes[y] -= step;
    }
    if (features_) {
      for (std::size_t k = 0; k < changes.size(); ++k)
        add_scaled(weights_, static_cast<float>(changes[k]), rows_.row(group.members[k]));
      return steepest;
    }
    // Summed afresh, so that an example without an active pair has the weight 0 exactly.
    std::ranges::fill(changes, 0.0);
    for (const auto& [x, y, alpha] : group.pairs) {
      changes[x] += alpha;
      changes[y] -= alpha;
    }
    for (std::size_t k = 0; k < changes.size(); ++k)
      weights_[group.members[k]] = static_cast<float>(changes[k]);
    return steepest;
  }

  Machine machine() const {
    if (features_) {
      LinearModel model{Matrix(1, weights_.size() + 1), true};
      std::ranges::copy(weights_, model.weights.data());
      return model;
    }
    Subset support;
    std::vector<double> coefficients;
    for (std::uint32_t i = 0; i < weights_.size(); ++i) {
      if (weights_[i] == 0) continue;
      support.push_back(i);
      coefficients.push_back(weights_[i]);
    }
    return SvmModel{support, {}, {}, {1, support.size(), coefficients}, {0}};
  }

  const Matrix& rows_;
  bool features_;
  std::vector<float> weights_;  ///< of the columns of `rows_`
  std::vector<Group> groups_;
  std::size_t pairs_ = 0;
};

}  // namespace

std::vector<GroupRanking> rank_groups(const Targets& gold, std::span<const double> scores) {
  std::vector<GroupRanking> rankings;
  for (const Subset& members : group_members(gold.groups, all_examples(scores.size()))) {
    GroupRanking& group = rankings.emplace_back(GroupRanking{members});
    Subset order = members;
    std::ranges::sort(order, {}, [&](std::uint32_t i) {
      return std::pair(std::isnan(scores[i]) ? HUGE_VAL : -scores[i], gold.values[i]);
    });
    for (std::size_t place = 0; place < order.size(); ++place) {
      if (gold.values[order[place]] <= 0) continue;
      const double precision = static_cast<double>(++group.right) / static_cast<double>(place + 1);
      group.average_precision += precision;
      if (group.right == 1) group.reciprocal_rank = precision;
      if (place == 0) group.precision_at_1 = 1;
    }
    if (group.right > 0) group.average_precision /= static_cast<double>(group.right);
    group.scored = gold.scored_groups == ScoredGroups::all ||
                   (group.right > 0 &&
                    (gold.scored_groups == ScoredGroups::answered || group.right < members.size()));
  }
  return rankings;
}

Trainer prepare_ranker(Ranker ranker, const Learner& learner, const Matrix& rows) {
  if (ranker == Ranker::pointwise) return std::bind_front(train_pointwise, learner.prepare(rows));
  return [&rows, features = learner.reads_features](const Targets& targets, const Subset& subset,
                                                    const LearnerOptions& options,
                                                    std::uint64_t seed) {
    return PreferenceSolver(rows, features, targets, subset)
        .solve(options.c, Random(seed, "preference-order"));
  };
}

}  // namespace syntagma
