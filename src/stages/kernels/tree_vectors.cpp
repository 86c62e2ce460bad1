// The stage "tree-vectors": the word vectors that a command is given for its trees.
#include <fmt/core.h>

#include "stages/vectors/own_vectors.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

class GivenVectorsStage : public Stage {
 public:
  static constexpr std::string_view kName = "tree-vectors";
  static constexpr int kVersion = 1;

  GivenVectorsStage(Planner& planner, const std::string& path, std::vector<const Stage*> sources)
      : path_(planner.file_or_pipe(vectors_file(path)).path),
        sources_(std::move(sources)),
        shape_(VectorFileShape::of(planner, path_)) {}

  void finish(H5Writer& result) const override {
    StringIndex words;
    for (const Stage* source : sources_) {
      for (const std::string& word : source->artifact().result().read_strings("words"))
        words.intern(word);
    }
    write_space(result, load_given_vectors(path_, words.strings()));
  }

  Estimate estimate() const override {
    return shape_.estimate(expected_words({.texts = sources_}));
  }

 private:
  std::filesystem::path path_;
  std::vector<const Stage*> sources_;
  VectorFileShape shape_;
};

}  // namespace

Space load_given_vectors(const std::filesystem::path& path, const Texts& words) {
  MatchedVectors matched = match_any_vectors(vectors_file(path), words);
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
