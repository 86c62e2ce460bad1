// Trained verbs in a stage's parts, and the composer that reads them.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

Verb read_verb(const H5Reader& file, const std::string& group) {
  Verb verb;
  for (const std::string& name : file.list(group)) {
    const std::string path = group + "/" + name;
    if (name == "subjects" || name == "objects") {
      (name == "subjects" ? verb.subjects : verb.objects) = file.read<std::uint32_t>(path);
    } else {
      verb.arrays[name] = file.read_matrix(path);
    }
  }
  return verb;
}

}  // namespace

const Artifact* last_artifact_of(std::span<const Artifact> run, std::string_view stage) {
  const auto found = std::ranges::find(run.rbegin(), run.rend(), stage, &Artifact::stage);
  return found == run.rend() ? nullptr : &*found;
}

void write_verb(H5Writer& file, const std::string& group, const Verb& verb) {
  if (!verb.subjects.empty()) {
    file.write(group + "/subjects", verb.subjects);
    file.write(group + "/objects", verb.objects);
  }
  for (const auto& [name, array] : verb.arrays) file.write_matrix(group + "/" + name, array);
}

TrainedVerbs::TrainedVerbs(Artifact verbs) : artifact_(std::move(verbs)) {
  const ResultTable index = artifact_.result().read_table("index");
  keys_ = StringIndex(index.texts("verb"));
  numbers_ = index.integers("number");
  parts_ = index.integers("part");
  triples_ = index.integers("triples");
}

Verb TrainedVerbs::load(std::uint32_t verb) const {
  return read_verb(artifact_.part(static_cast<std::size_t>(parts_.at(verb))),
                   fmt::format("verbs/{}", numbers_[verb]));
}

std::shared_ptr<const Verb> TrainedVerbs::background() const {
  const H5Reader result = artifact_.result();
  if (!result.has("background")) return nullptr;
  return std::make_shared<const Verb>(read_verb(result, "background"));
}

Composer make_composer(const Join& join, const ComposeSettings& settings, const Artifact& words,
                       const Artifact* verbs) {
  Composer composer{load_space(words), join, settings};
  if (verbs != nullptr) {
    const TrainedVerbs trained(*verbs);
    composer.background = trained.background();
    composer.verbs = [trained](const std::string& key) {
      const auto verb = trained.keys().find(key);
      return verb ? std::make_shared<const Verb>(trained.load(*verb)) : nullptr;
    };
  }
  return composer;
}

Composer load_composer(std::span<const Artifact> run) {
  const Artifact* scores = last_artifact_of(run, "phrase-scores");
  const Artifact* words = last_artifact_of(run, "word-vectors");
  if (scores == nullptr || words == nullptr) {
    throw InputError("this run has no model of phrases", "run a job with a [verbs] section");
  }
  const H5Reader result = scores->result();
  const Join join(result.text("model"));
  const ComposeSettings settings{result.number("beta"), result.number("modifier_weight"),
                                 result.number("plausibility")};
  const Artifact* verbs = last_artifact_of(run, "verbs");
  if (verbs == nullptr && !trained_models(join, settings).empty()) {
    throw InputError("this run's verbs were not kept",
                     "run it again with --set output.keep_models=true");
  }
  return make_composer(join, settings, *words, verbs);
}

}  // namespace syntagma
