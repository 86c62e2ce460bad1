#include "stages/verbs/tuning.hpp"

#include <cmath>
#include <set>

#include "engine/best_run.hpp"
#include "engine/reported_tables.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

const Key<Texts> kTuneOn{"tune.on",
                         {std::string(kHeldOutTriples)},
                         "In a verb job, the benchmarks whose mean score chooses, each as NAME or "
                         "NAME:METRIC."};

void add_with_ancestors(const Artifact& artifact, std::set<std::string>& names) {
  if (!names.insert(artifact.name()).second || !artifact.manifest()) return;
  for (const Artifact& parent : artifact.parents()) add_with_ancestors(parent, names);
}

class TunedScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "tuned-scores";
  static constexpr int kVersion = 1;

  TunedScoreStage(Planner& planner, std::vector<ScoredVerbModel> candidates, Texts names)
      : candidates_(std::move(candidates)),
        names_(std::move(names)),
        on_(planner.get(kTuneOn)),
        where_(planner.where(kTuneOn)) {}

  void finish(H5Writer& result) const override {
    ResultTable tuning;
    std::size_t chosen = 0;
    double highest = -HUGE_VAL;
    for (std::size_t c = 0; c < candidates_.size(); ++c) {
      const double merit = add_scores(c, tuning);
      if (!(merit > highest)) continue;
      highest = merit;
      chosen = c;
    }
    if (highest == -HUGE_VAL) {
      throw InputError(where_, "no candidate of [tune] has a score there that is a number",
                       "choose on a benchmark whose words the model has");
    }
    Integers is_chosen(tuning.rows());
    for (std::size_t i = 0; i < on_.size(); ++i) is_chosen[chosen * on_.size() + i] = 1;
    result.write_table("tables/tuning", tuning.add("chosen", is_chosen));
    write_winner(candidates_[chosen], result);
  }

 private:
  /// Returns their sum, with errors counted down.
  double add_scores(std::size_t candidate, ResultTable& tuning) const {
    const ResultTable scores =
        candidates_[candidate].scores->artifact().result().read_table("tables/scores");
    double merit = 0;
    for (const std::string& name : on_) {
      const std::size_t row = named_score(scores, name, where_);
      merit += merit_of(scores, row);
      tuning.append(ResultTable()
                        .add("benchmark", Texts{scores.texts("benchmark")[row]})
                        .add("candidate", Texts{names_[candidate]})
                        .add("metric", Texts{scores.texts("metric")[row]})
                        .add("value", Numbers{scores.numbers("value")[row]}));
    }
    return merit;
  }

  static void write_winner(const ScoredVerbModel& winner, H5Writer& result) {
    const H5Reader scored = winner.scores->artifact().result();
    write_reported_tables(result, read_reported_tables(scored));
    for (const char* size : {"parameters", "stored"}) {
      if (scored.has_attribute(size)) result.set_integer(size, scored.integer(size));
    }
    std::set<std::string> used;
    add_with_ancestors(winner.scores->artifact(), used);
    if (winner.all_words != nullptr) used.insert(winner.all_words->artifact().name());
    result.write_table("tables/chosen_artifacts",
                       ResultTable().add("artifact", Texts(used.begin(), used.end())));
  }

  std::vector<ScoredVerbModel> candidates_;
  Texts names_, on_;
  Location where_;
};

/// A metric, or a benchmark's group, is known only once it is scored.
void check_tuning_benchmarks(Planner& planner, Texts benchmarks) {
  if (planner.get(kVerbsHeldOut) > 0) benchmarks.emplace_back(kHeldOutTriples);
  const Texts& named = planner.get(kTuneOn);
  for (const std::string& name : named.empty() ? Texts{""} : named) {
    const auto is_meant = [&](const std::string& known) {
      return name == known || name.starts_with(known + ":") || name.starts_with(known + "/");
    };
    if (std::ranges::any_of(benchmarks, is_meant)) continue;
    if (name.empty() || name.starts_with(kHeldOutTriples)) {
      throw InputError(planner.job().tune.axes.front().front().front()->where,
                       "[tune] has nothing to choose on",
                       R"(set verbs.held_out, or name a benchmark there, as in on = ["KS13"])");
    }
    throw InputError(planner.where(kTuneOn), "there is no benchmark '" + name + "'",
                     suggest(name, benchmarks));
  }
}

}  // namespace

const Stage& plan_tuned_verbs(Planner& planner, const Texts& benchmarks,
                              const std::function<ScoredVerbModel()>& plan) {
  check_tuning_benchmarks(planner, benchmarks);
  std::vector<ScoredVerbModel> candidates;
  for (std::size_t c = 0; c < planner.job().candidates.size(); ++c)
    planner.with_candidate(c, [&] { candidates.push_back(plan()); });
  return planner.stage<TunedScoreStage>(candidates, candidate_names(planner.job()));
}

}  // namespace syntagma
