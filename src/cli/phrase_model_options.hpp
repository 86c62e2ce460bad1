// The arguments that pick a verb model: an exported file, or one run of a job.
#pragma once

#include "syntagma/cli/command.hpp"
#include "syntagma/model_files/verbs.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma {

struct PhraseModelOptions {
  std::string path, run;
  ComposeOverrides overrides;
  std::string encoder, encoder_command, device = "cpu";

  void declare(Arguments& arguments);

  /// The run's artifacts; none for a file. Throws InputError if `path` is neither.
  std::vector<Artifact> artifacts() const;

  /// Its encoder is looked for when it is first needed. Throws InputError.
  PhraseModel open(std::span<const Artifact> artifacts) const;
  PhraseModel open() const { return open(artifacts()); }
};

}  // namespace syntagma
