#include "syntagma/stages/learning/model.hpp"

#include "stages/learning/terms.hpp"
#include "store/named_artifacts.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

Model whole_model(const Artifact& learner) {
  Model model = read_model(learner.part(0));
  const Artifact stored = artifact_beside(learner, learner.part(0).text("examples"));
  const Examples examples(stored);
  for (std::size_t t = 0; t < model.terms.size(); ++t) load_term_parents(stored, t, model.terms[t]);
  if (examples.kernel) model.kernel = load_kernel_model(*examples.kernel);
  if (examples.text_similarities) model.lexicon = load_lexicon(*examples.text_similarities);
  if (const H5Reader part = learner.part(0); part.has_attribute("words")) {
    const auto words = load_space(artifact_beside(learner, part.text("words")));
    if (model.kernel && model.kernel->words) model.kernel->words = words;
    if (model.lexicon && model.lexicon->vectors) model.lexicon->vectors = words;
    for (FittedTerm& term : model.terms) {
      if (term.words) term.set_words(words);
    }
  }
  return model;
}

}  // namespace

Model load_model(const std::filesystem::path& path) {
  constexpr auto kRemedy = "make one with `syntagma export OUT --stage learner -o MODEL.h5`";
  if (std::filesystem::exists(path / "results.h5")) {
    throw InputError({path}, "this is a job's output, and not a model", kRemedy);
  }
  if (std::filesystem::is_directory(path)) {
    if (const auto artifact = Artifact::open(path); artifact.stage() == "learner")
      return whole_model(artifact);
  } else if (auto model = open_model(path)) {
    return std::move(*model);
  }
  throw InputError({path},
                   std::filesystem::exists(path) ? "this is not a model" : "there is no such file",
                   kRemedy);
}

void export_model(const Artifact& learner, const ExportRequest& request) {
  save_model(request.output, whole_model(learner));
}

}  // namespace syntagma
