// Trained verbs in HDF5: in a stage's parts, and exported.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/pipeline/stages/vectors.hpp"
#include "syntagma/pipeline/stages/verbs.hpp"

namespace syntagma {
namespace {

const Artifact* find_artifact(std::span<const Artifact> artifacts, std::string_view stage) {
  // The last, since a joined space has spaces among its parents.
  for (std::size_t i = artifacts.size(); i-- > 0;) {
    if (artifacts[i].stage() == stage) return &artifacts[i];
  }
  return nullptr;
}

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

std::vector<std::uint32_t> verbs_to_export(const TrainedVerbs& verbs, const Texts& only) {
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t v = 0; only.empty() && v < verbs.keys().size(); ++v) chosen.push_back(v);
  for (const std::string& name : only) {
    const auto verb = verbs.keys().find(word_key(split_key(name).lemma, 'v'));
    if (!verb) {
      throw InputError(fmt::format("the verb \"{}\" was not trained", name),
                       suggest(name + "::v", verbs.keys().strings()));
    }
    if (std::ranges::count(chosen, *verb) == 0) chosen.push_back(*verb);
  }
  return chosen;
}

/// HDF5 reads a slash as a path.
std::string group_of_verb(std::string_view key) {
  std::string group = "verbs/";
  for (const char c : key) group += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
  return group;
}

/// As `tensors[i, l, j, k]`, the paper's order.
void write_tensor(H5Writer& file, std::size_t i, std::size_t count, const Matrix& tensor,
                  std::size_t n) {
  if (tensor.rows() == 0) {
    throw InputError("these verbs are not tensors", "export them without --expand");
  }
  const std::size_t s = tensor.cols();
  if (i == 0) file.create_array<float>("tensors", {count, s, n, n});
  std::vector<float> slice(n * n);
  for (std::size_t l = 0; l < s; ++l) {
    for (std::size_t jk = 0; jk < n * n; ++jk) slice[jk] = tensor(jk, l);
    file.write_slab("tensors", slice, {i, l, 0, 0}, {1, 1, n, n});
  }
}

}  // namespace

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
  const Artifact* scores = find_artifact(run, "phrase-scores");
  const Artifact* words = find_artifact(run, "word-vectors");
  if (scores == nullptr || words == nullptr) {
    throw InputError("this run has no model of phrases", "run a job with a [verbs] section");
  }
  const H5Reader result = scores->result();
  const Join join(result.text("model"));
  const ComposeSettings settings{result.number("beta"), result.number("modifier_weight"),
                                 result.number("plausibility")};
  const Artifact* verbs = find_artifact(run, "verbs");
  if (verbs == nullptr && !trained_models(join, settings).empty()) {
    throw InputError("this run's verbs were not kept",
                     "run it again with --set output.keep_models=true");
  }
  return make_composer(join, settings, *words, verbs);
}

void export_verbs(const Artifact& verbs, const ExportRequest& request) {
  const TrainedVerbs trained(verbs);
  const std::vector<std::uint32_t> chosen = verbs_to_export(trained, request.only);
  const std::vector<Artifact> parents = verbs.parents();
  const auto words = load_space(*find_artifact(parents, "word-vectors"));
  write_h5(request.output, [&](H5Writer& file) {
    file.set_text("format", "syntagma-verbs");
    file.set_integer("format_version", kFormatVersion);
    write_space(file, *words);
    if (const auto background = trained.background()) write_verb(file, "background", *background);
    Texts keys;
    for (const std::uint32_t v : chosen) {
      const Verb verb = trained.load(v);
      if (request.expand) {
        write_tensor(file, keys.size(), chosen.size(), expand_tensor(verb, words->vectors),
                     words->dimensions());
      } else {
        write_verb(file, group_of_verb(trained.keys()[v]), verb);
      }
      keys.emplace_back(trained.keys()[v]);
    }
    if (request.expand) {
      file.write_strings("verbs", keys);
      file.label_axis("tensors", 0, "verbs");
    }
  });
}

}  // namespace syntagma
