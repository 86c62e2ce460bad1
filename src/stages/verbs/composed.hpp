// The stage "composed": the vectors of a file's phrases, for `syntagma compose`.
#pragma once

#include <array>

#include "stages/verbs/phrase_input.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

struct ComposeRequest {
  std::function<Composer()> open;  ///< called once on each rank that composes
  std::string identity;  ///< all that decides the vectors, but for `model_files` and the input
  std::vector<std::filesystem::path> model_files;
  double model_bytes = 0;  ///< once it is all in memory
  double width = 0;        ///< about how many numbers a phrase has
  PhraseInput input;       ///< its path may be a pipe
  std::optional<PhraseInputFormat> format;

  void note_in(Planner& planner) const;
};

const Stage& plan_composed(Planner& planner, const ComposeRequest& request);

/// Writes the finished stage as one file. Returns the number of phrases with each Coverage.
std::array<std::size_t, 5> export_composed(const Artifact& composed,
                                           const std::filesystem::path& output);

}  // namespace syntagma
