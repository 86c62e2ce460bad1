// A run's model as one HDF5 file.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

Texts verbs_to_export(const Composer& composer, const Texts& only) {
  const Texts trained = composer.verb_keys ? composer.verb_keys->strings() : Texts();
  StringIndex chosen;
  for (const std::string& name : only) {
    const std::string key = word_key(split_key(name).lemma, 'v');
    if (std::ranges::count(trained, key) == 0)
      throw InputError(fmt::format("the verb \"{}\" was not trained", name), suggest(key, trained));
    chosen.intern(key);
  }
  return chosen.strings();
}

}  // namespace

void export_verbs(const Artifact& verbs, const ExportRequest& request) {
  std::vector<Artifact> run = request.run;
  if (run.empty()) {
    run = verbs.parents();
    std::erase_if(run, [](const Artifact& parent) { return !parent.manifest(); });
    run.push_back(verbs);
  }
  const PhraseModel model = load_phrase_model(run);
  const bool has_settings = last_artifact_of(run, "phrase-scores") != nullptr;
  if (!has_settings) {
    warn({request.output},
         "several runs may share these verbs, so the file has no model's name, settings "
         "or adjectives; for those, export from the output folder with --run");
  }
  const PhraseModelExport what{verbs_to_export(model.composer, request.only), request.expand,
                               has_settings};
  write_h5(request.output, [&](H5Writer& file) { write_phrase_model(file, model, what); });
}

}  // namespace syntagma
