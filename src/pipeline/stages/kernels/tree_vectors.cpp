// Word vectors for trees: those that a command is given, and how many words they cover.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/pipeline/results.hpp"
#include "syntagma/pipeline/stages/trees.hpp"
#include "syntagma/pipeline/stages/vectors.hpp"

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
      planner.note(own->name());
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

class WordCoverageStage : public Stage {
 public:
  static constexpr std::string_view kName = "word-coverage";
  static constexpr int kVersion = 1;

  WordCoverageStage(Planner&, std::string benchmark, const Stage& source, const Stage& words)
      : benchmark_(std::move(benchmark)), source_(source), words_(words) {}

  void finish(H5Writer& result) const override {
    constexpr std::size_t kAtOnce = 4096;
    const auto space = load_space(words_.artifact());
    Integers counts(2), missing(2);
    for (std::size_t first = 0, size = source_.size(); first < size; first += kAtOnce) {
      for (const Tree& tree : source_.load(first, std::min(kAtOnce, size - first))) {
        for (const TreeWord& word : tree.words()) {
          const std::size_t row = is_content_word(word.key) ? 0 : 1;
          ++counts[row];
          missing[row] +=
              std::ranges::all_of(space->find(word.key), [](float x) { return x == 0; });
        }
      }
    }
    result.write_table("tables/word_coverage", ResultTable()
                                                   .add("benchmark", Texts(2, benchmark_))
                                                   .add("words", Texts{"content", "other"})
                                                   .add("tokens", counts)
                                                   .add("without_vector", missing));
  }

 private:
  std::string benchmark_;
  TreeSlice source_;
  const Stage& words_;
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

const Stage& plan_word_coverage(Planner& planner, const std::string& benchmark, const Stage& source,
                                const Stage& words) {
  return planner.stage<WordCoverageStage>(benchmark, source, words);
}

}  // namespace syntagma
