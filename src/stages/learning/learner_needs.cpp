#include "stages/learning/learner_needs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/memory.hpp"
#include "learn/pieces.hpp"
#include "stages/kernels/needs.hpp"
#include "syntagma/core/units.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/learn/svm.hpp"

namespace syntagma {
namespace {

double memory_of_one_rank(const Settings& settings) {
  if (const auto stated = size_setting(settings, kMemoryLimit)) return *stated;
  const auto* slurm = static_cast<const Key<std::string>*>(find_key("slurm.memory"));
  const auto asked = slurm != nullptr ? size_setting(settings, *slurm) : std::nullopt;
  return asked.value_or(std::min(node_memory(), process_memory()));
}

std::string linear_settings_that_fit(Planner& planner, ExampleView view,
                                     const DataSplit& training) {
  constexpr std::size_t kMostLandmarks = 1024, kFewestLandmarks = 32;
  std::string advice = "set learner.method = \"linear\"";
  if (view.kernel.structure == Structure::none) return advice;
  if (view.kernel.structure == Structure::crossed) {
    view.kernel.structure = Structure::aligned;
    advice += ", learner.pair_kernel = \"rr\"";
  }
  const Stage& trees = plan_split_trees(planner, training);
  const auto bytes_with = [&](double features) {
    return kExampleBytesPerNumber * static_cast<double>(training.size()) *
           feature_width(view, features);
  };
  const double limit = memory_of_one_rank(planner.job().settings);
  const Stage* words = kernel_reads_vectors(planner) ? &plan_benchmark_words(planner) : nullptr;
  const double own = KernelNeeds::of(plan_kernel(planner, words, &trees)).features;
  if (own > 0 && bytes_with(own) <= limit)
    return fmt::format("{}, which needs about {}", advice, format_bytes(bytes_with(own)));

  if (const std::string kind = lower_case(planner.get(kKernelKind)); is_approximate(kind))
    advice += fmt::format(", kernel.kind = \"{}\"", exact_kind(kind));
  for (std::size_t landmarks = kMostLandmarks; landmarks >= kFewestLandmarks; landmarks /= 2) {
    const auto count = static_cast<double>(landmarks);
    if (bytes_with(count) > limit) continue;
    return fmt::format("{} and kernel.landmarks = {}, which need about {}", advice, landmarks,
                       format_bytes(bytes_with(count)));
  }
  return fmt::format("train on fewer, since their features would not fit in {} either",
                     format_bytes(limit));
}

}  // namespace

double feature_width(const ExampleView& view, double tree_features) {
  const auto terms = static_cast<double>(view.kernel.similarities.size() + 1);
  return tree_features * static_cast<double>(comparisons_of(view.kernel.terms()).size()) +
         (view.kernel.degree == 1 ? terms : terms * (terms + 1) / 2);
}

std::size_t largest_svm_problem(const Targets& targets) {
  if (targets.classes.size() <= 2) return targets.values.size();
  std::vector<Subset> members = class_members(targets);
  std::ranges::sort(members, std::greater(), &Subset::size);
  return members[0].size() + members[1].size();
}

void require_svm_size(Planner& planner, const ExampleView& view, const DataSplit& training,
                      const TaskKind& task) {
  if (training.size() <= kMaxSvmExamples) return;
  const std::size_t size = *planner.once(
      "svm-size", combine(training.data.digest(), task.digest()),
      [&] { return largest_svm_problem(training_targets(*training.data, !task.has_classes())); });
  if (size <= kMaxSvmExamples) return;
  throw InputError(
      planner.where(kLearnerMethod),
      fmt::format("{} training examples{} are too many for a Gram matrix, whose limit is {}", size,
                  size < training.size() ? " in two classes" : "", kMaxSvmExamples),
      linear_settings_that_fit(planner, view, training));
}

}  // namespace syntagma
