// The stage "tree-vectors": the word vectors that a command is given for its trees.
#include <fmt/core.h>

#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

/// The word vectors that `path` names, if it is one of the program's own outputs.
std::optional<Artifact> own_word_vectors(const std::filesystem::path& path) {
  if (!is_directory(path) && path.filename() != "results.h5") return std::nullopt;
  const bool results = !is_directory(path) || exists(path / "results.h5");
  std::optional<Artifact> last;  // joined vectors come after their parts
  for (const Artifact& artifact :
       results ? artifacts_of_run(path, "") : std::vector{Artifact::open(path)}) {
    if (artifact.stage() == "word-vectors") last = artifact;
  }
  if (last) return last;
  throw InputError({path}, "holds no word vectors", "name a folder OUT/artifacts/word-vectors-*");
}

MatchedVectors match_own_vectors(const Artifact& artifact, const Texts& words) {
  const auto all = load_space(artifact);
  const WordKeys keys(all->labels);
  MatchedVectors matched;
  std::vector<float> values;
  for (const std::string& word : words) {
    if (const auto row = keys.find(word)) {
      matched.space.labels.intern(word);
      values.insert(values.end(), all->vectors.row(*row).begin(), all->vectors.row(*row).end());
    } else {
      matched.missing.push_back(word);
    }
  }
  if (values.empty() && !words.empty()) {
    throw InputError({artifact.folder()},
                     fmt::format("has none of the trees' words, such as {}", words[0]),
                     "give vectors of the same language");
  }
  matched.space.vectors = Matrix(matched.space.labels.size(), all->dimensions(), std::move(values));
  return matched;
}

class GivenVectorsStage : public Stage {
 public:
  static constexpr std::string_view kName = "tree-vectors";
  static constexpr int kVersion = 1;

  GivenVectorsStage(Planner& planner, const std::string& path, std::vector<const Stage*> sources)
      : path_(path), sources_(std::move(sources)) {
    if (const auto own = own_word_vectors(path_)) {
      planner.add_to_digest(own->name());
    } else if (is_regular_file(path_)) {
      planner.file(path_);
    }
  }

  void finish(H5Writer& result) const override {
    StringIndex words;
    for (const Stage* source : sources_) {
      for (const std::string& word : source->artifact().result().read_strings("words"))
        words.intern(word);
    }
    write_space(result, load_given_vectors(path_, words.strings()));
  }

 private:
  std::filesystem::path path_;
  std::vector<const Stage*> sources_;
};

}  // namespace

Space load_given_vectors(const std::filesystem::path& path, const Texts& words) {
  const auto own = own_word_vectors(path);
  MatchedVectors matched = own ? match_own_vectors(*own, words) : match_word_vectors(path, words);
  std::erase_if(matched.missing, [](const std::string& key) { return split_key(key).tag == 'x'; });
  if (!matched.missing.empty()) {
    warn({path},
         fmt::format("{} of the trees' {} distinct words are content words without a vector, "
                     "such as {}; each gets a random one",
                     matched.missing.size(), words.size(), matched.missing.front()));
  }
  return std::move(matched.space);
}

const Stage& plan_given_vectors(Planner& planner, const std::filesystem::path& path,
                                const std::vector<const Stage*>& sources) {
  return planner.stage<GivenVectorsStage>(path.native(), sources);
}

}  // namespace syntagma
