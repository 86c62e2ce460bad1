// `vectors.method = "file"`: pretrained vectors, under our keys, for the wanted words and for the
// frequent words of the corpus, if the job has one. The result also lists the words "missing".
#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/own_vectors.hpp"
#include "stages/vectors/row_scaling.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "stages/vectors/space_uses.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

const Key<Paths> kVectorPath{"vectors.path",
                             {},
                             "For file: word vectors as word2vec (text or binary), GloVe, fastText "
                             "or `export` wrote them, or another job's output folder."};

constexpr std::size_t kPretrainedMinCount = 20;

/// Without a corpus, so many of the file's first rows, its frequent words, give the mean vector.
constexpr std::size_t kRowsOfTheMean = 10'000;

const Source& pretrained_source(Planner& planner) {
  if (const Texts& paths = planner.get_unhashed(kVectorPath).patterns; paths.size() == 1) {
    const auto file =
        planner.once("vectors-file", hash_bytes(paths[0]), [&] { return vectors_file(paths[0]); });
    if (*file != paths[0]) return planner.file(*file);
  }
  return planner.only_file(kVectorPath);
}

std::size_t count_with_vectors(const Space& space, const Texts& words) {
  return std::ranges::count_if(words, [&](const auto& w) { return !space.find(w).empty(); });
}

class PretrainedStage : public Stage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 2;

  PretrainedStage(Planner& planner, const WantedWords& wanted)
      : source_(pretrained_source(planner)),
        shape_(VectorFileShape::of(planner, source_.path)),
        wanted_(wanted),
        scaling_(planner),
        centered_(planner.get(kVectorCenter)) {
    planner.add_to_digest(std::string_view("file"));
    // Trees differ from phrases in their words, in how they are centred, and in that a zero vector
    // is a vector.
    if (is_for_trees(wanted_)) planner.add_to_digest(std::string_view("trees"));
    if (!planner.is_set(kCorpusFiles)) return;
    corpus_ = &plan_corpus(planner);
    if (const std::size_t least = planner.get(kVectorMinCount)) min_count_ = least;
  }

  void finish(H5Writer& result) const override {
    const Texts frequent = frequent_words(), wanted = wanted_keys(wanted_);
    if (wanted_.use == SpaceUse::model) {
      Space all = all_word_vectors(source_.path, frequent, read_any_vectors);
      scale(all, frequent);
      return write_space(result, all);
    }
    Texts words = frequent;
    words.insert(words.end(), wanted.begin(), wanted.end());
    // A file may have function words too, which counting leaves out.
    for (const Stage* trees : wanted_.texts) {
      const H5Reader listed = trees->artifact().result();
      if (!listed.has("other_words")) continue;
      std::ranges::move(listed.read_strings("other_words"), std::back_inserter(words));
    }
    if (words.empty()) {
      throw InputError({source_.path}, "the job needs no word of these vectors",
                       "give it a benchmark or a corpus, or lower vectors.min_count");
    }
    MatchedVectors matched = match_word_vectors(source_.path, words, read_any_vectors);
    if (wanted_.use == SpaceUse::benchmarks) {
      report(matched.space, frequent, "the corpus's frequent words");
      report(matched.space, wanted, "the words of the benchmarks and triples");
    }
    scale(matched.space, frequent);
    write_space(result, matched.space);
    result.write_strings("missing", matched.missing);
    result.set_number("coverage", matched.coverage());
  }

  Estimate estimate() const override {
    if (wanted_.use == SpaceUse::model) return shape_.estimate(shape_.rows);
    const double tokens = corpus_ != nullptr ? corpus_->estimate().size : 0;
    return shape_.estimate(frequent_word_count(tokens, min_count_) + expected_words(wanted_),
                           vocabulary_bytes(tokens));
  }

 private:
  Texts frequent_words() const {
    Texts words;
    if (corpus_ == nullptr) return words;
    const auto vocabulary = load_vocabulary(corpus_->artifact());
    for (WordId id = 0; id < vocabulary->size() && vocabulary->counts[id] >= min_count_; ++id) {
      words.emplace_back(vocabulary->words[id]);
    }
    return words;
  }

  /// The space begins with those of the `frequent` words that it has.
  void scale(Space& space, const Texts& frequent) const {
    const std::size_t found = count_with_vectors(space, frequent);
    if (found > 0 || !centered_) return scaling_.apply(space.vectors, found);
    if (!is_for_trees(wanted_)) {
      warn({source_.path}, kOwnMeanWarning);
      return scaling_.apply(space.vectors, space.labels.size());
    }
    std::size_t rows = 0;
    const Matrix head =
        read_any_vectors(source_.path, [&](auto) { return ++rows <= kRowsOfTheMean; }).vectors;
    Matrix both(head.rows() + space.vectors.rows(), head.cols());
    float* const own = std::ranges::copy(head.values(), both.data()).out;
    std::ranges::copy(space.vectors.values(), own);
    scaling_.apply(both, head.rows());
    std::copy_n(own, space.vectors.values().size(), space.vectors.data());
  }

  void report(const Space& space, const Texts& words, std::string_view what) const {
    const std::size_t found = count_with_vectors(space, words), all = words.size();
    if (found == all) return;
    warn({source_.path},
         fmt::format("covers {} of {} ({:.1f}%) of {}", found, all,
                     100 * static_cast<double>(found) / static_cast<double>(all), what));
  }

  Source source_;
  VectorFileShape shape_;
  WantedWords wanted_;
  RowScaling scaling_;
  bool centered_;
  const Stage* corpus_ = nullptr;
  std::size_t min_count_ = kPretrainedMinCount;
};

}  // namespace

const Stage& plan_file_words(Planner& planner, const WantedWords& wanted) {
  return plan_space_for<PretrainedStage>(planner, wanted.use, wanted);
}

}  // namespace syntagma
