// The stages "rarity", with the document frequencies behind idf, and "similarities".
#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/kernels/needs.hpp"
#include "store/named_artifacts.hpp"
#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/learning/examples.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

const Key<std::string> kWordSimilarity{
    "learner.word_similarity",
    "vectors",
    "How `tws` matches two words: by their cosine, or by Wu and Palmer's measure.",
    {.choices = [] {
      return Texts{"vectors", "wordnet"};
    }}};

/// Where the members of a Lexicon are stored.
struct LexiconSources {
  std::optional<Artifact> rarity, vectors;
  bool wordnet = false, match_by_wordnet = false;

  Lexicon load() const {
    Lexicon lexicon{.match_by_wordnet = match_by_wordnet};
    if (rarity)
      lexicon.rarity = cached_on_rank(*rarity, "", [&] { return read_rarity(rarity->result()); });
    if (vectors) lexicon.vectors = load_space(*vectors);
    if (wordnet) {
      const auto folder = required_wordnet();
      lexicon.wordnet = cached_on_rank(Artifact(folder), "", [&] { return WordNet(folder); });
    }
    return lexicon;
  }
};

class RarityStage : public Stage {
 public:
  static constexpr std::string_view kName = "rarity";
  static constexpr int kVersion = 1;

  RarityStage(Planner&, const Stage& source, bool is_corpus)
      : source_(source), is_corpus_(is_corpus) {}

  void finish(H5Writer& result) const override {
    if (!is_corpus_) return write_rarity(result, WordRarity::of(TreeSlice(source_).load()));
    const auto vocabulary = load_vocabulary(source_.artifact());
    const auto sentences = load_corpus_summary(source_.artifact()).sentences;
    write_rarity(result, {vocabulary->words,
                          {vocabulary->documents.begin(), vocabulary->documents.end()},
                          static_cast<double>(sentences)});
  }

  /// Its size is in tokens.
  Estimate estimate() const override {
    if (is_corpus_)
      return {.memory = 2.5 * vocabulary_bytes(source_.estimate().size),
              .size = source_.estimate().size};
    const TreeCounts trees = TreeCounts::of(source_);
    return {.memory = trees.bytes() + vocabulary_bytes(trees.words), .size = trees.words};
  }

 private:
  const Stage& source_;
  bool is_corpus_;
};

class SimilarityStage : public Stage {
 public:
  static constexpr std::string_view kName = "similarities";
  static constexpr int kVersion = 3;
  static constexpr std::size_t kPairsPerTask = 5000;

  SimilarityStage(Planner& planner, Texts names, const Stage& trees, const Stage* rarity,
                  const Stage* words = nullptr)
      : names_(std::move(names)), trees_(trees), rarity_(rarity) {
    unsigned reads = 0;
    for (const auto& name : names_) reads |= text_similarity_reads(name);
    if ((reads & kNeedsMatch) != 0) {
      sources_.match_by_wordnet = planner.get(kWordSimilarity) == "wordnet";
      reads |= sources_.match_by_wordnet ? kNeedsWordNet : kNeedsVectors;
    }
    if ((reads & (kNeedsWordNet | kNeedsEnglish)) != 0 && planner.get(kLanguage) != "en") {
      throw InputError(planner.where(kLanguage), "WordNet and the list of negations are English",
                       "use neither implied, antonyms, negation nor word_similarity = \"wordnet\"");
    }
    if (rarity != nullptr) sources_.rarity = rarity->artifact();
    if ((reads & kNeedsVectors) != 0)
      vectors_ = words != nullptr ? words : &plan_benchmark_words(planner);
    if (vectors_ != nullptr) sources_.vectors = vectors_->artifact();
    sources_.wordnet = (reads & kNeedsWordNet) != 0;
    if (!sources_.wordnet) return;
    for (const auto& file : WordNet::files(required_wordnet())) planner.file(file);
  }

  std::vector<Task> plan(std::size_t) const override {
    return std::vector<Task>((pairs() + kPairsPerTask - 1) / kPairsPerTask);
  }

  void run(const Task& task, H5Writer& part) const override {
    const std::size_t begin = task.index * kPairsPerTask;
    const auto trees =
        TreeSlice(trees_).load(2 * begin, 2 * std::min(kPairsPerTask, pairs() - begin));
    const Lexicon lexicon = sources_.load();
    std::vector<double> values;
    for (std::size_t i = 0; i < trees.size(); i += 2) {
      std::ranges::copy(text_similarities(names_, trees[i], trees[i + 1], lexicon),
                        std::back_inserter(values));
    }
    part.write("values", values);
  }

  void finish(H5Writer& result) const override {
    std::vector<double> values;
    for (std::size_t i = 0; i * kPairsPerTask < pairs(); ++i) {
      std::ranges::copy(artifact().part(i).read<double>("values"), std::back_inserter(values));
    }
    result.write("similarities", values, {pairs(), names_.size()});
    result.write_strings("names", names_);
    result.label_axis("similarities", 1, "names");
    if (sources_.rarity) result.set_text("rarity", sources_.rarity->name());
    if (sources_.vectors) result.set_text("vectors", sources_.vectors->name());
    result.set_integer("wordnet", sources_.wordnet ? 1 : 0);
    result.set_integer("match_by_wordnet", sources_.match_by_wordnet ? 1 : 0);
  }

  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  Estimate estimate() const override {
    constexpr double kWordNetBytes = 4e7;
    const TreeCounts trees = TreeCounts::of(trees_);
    return {.memory = trees.block(2 * kPairsPerTask).bytes() + loaded_bytes(vectors_) +
                      (sources_.wordnet ? kWordNetBytes : 0) +
                      (rarity_ != nullptr ? 1.5 * vocabulary_bytes(rarity_->estimate().size) : 0),
            .seconds = trees.words / 1e5,
            .tasks = trees.blocks(2 * kPairsPerTask),
            .parts = trees.blocks(2 * kPairsPerTask)};
  }

 private:
  std::size_t pairs() const { return TreeSlice(trees_).size() / 2; }

  Texts names_;
  const Stage& trees_;
  const Stage *rarity_, *vectors_ = nullptr;
  LexiconSources sources_;
};

}  // namespace

const Stage& plan_similarities(Planner& planner, const Texts& names, const DataSplit& split,
                               const DataSplit& training, const Stage* words) {
  const Stage* rarity = nullptr;
  if (std::ranges::any_of(names, [](const auto& name) {
        return (text_similarity_reads(name) & kNeedsRarity) != 0;
      })) {
    const bool corpus = planner.is_set(kCorpusFiles);
    rarity = &planner.stage<RarityStage>(
        corpus ? plan_corpus(planner) : plan_split_trees(planner, training), corpus);
  }
  const Stage& trees = similarities_read_vectors(planner, names)
                           ? plan_split_vectors(planner, split)
                           : plan_split_trees(planner, split);
  if (words == nullptr) return planner.stage<SimilarityStage>(names, trees, rarity);
  return planner.stage<SimilarityStage>(names, trees, rarity, words);
}

bool similarities_read_vectors(Planner& planner, const Texts& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    const unsigned reads = text_similarity_reads(name);
    return (reads & kNeedsVectors) != 0 ||
           ((reads & kNeedsMatch) != 0 && planner.get_unhashed(kWordSimilarity) == "vectors");
  });
}

MatrixD load_similarities(const Artifact& similarities) {
  return similarities.result().read_matrix<double>("similarities");
}

Lexicon load_lexicon(const Artifact& similarities) {
  const H5Reader result = similarities.result();
  return LexiconSources{named_artifact(similarities, "rarity"),
                        named_artifact(similarities, "vectors"), result.integer("wordnet") != 0,
                        result.integer("match_by_wordnet") != 0}
      .load();
}

}  // namespace syntagma
