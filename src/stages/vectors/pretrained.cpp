// `vectors.method = "file"`: pretrained vectors, under our keys, for the wanted words and for the
// frequent words of the corpus, if the job has one. The result also lists the words "missing".
#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/row_scaling.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

const Key<Paths> kVectorPath{
    "vectors.path",
    {},
    "For file: word vectors as word2vec (text or binary), GloVe or fastText wrote them."};

constexpr std::size_t kPretrainedMinCount = 20;

const Source& pretrained_source(Planner& planner) {
  const Sources& sources = planner.files(kVectorPath);
  if (sources.files.size() != 1) {
    throw InputError(planner.where(kVectorPath),
                     fmt::format("vectors.path names {} files", sources.files.size()),
                     "name one file of word vectors for the method \"file\"");
  }
  return sources.files.front();
}

std::size_t count_with_vectors(const Space& space, const Texts& words) {
  return std::ranges::count_if(words, [&](const auto& w) { return !space.find(w).empty(); });
}

class PretrainedStage : public Stage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  PretrainedStage(Planner& planner, const WantedWords& wanted)
      : source_(pretrained_source(planner)),
        shape_(VectorFileShape::of(planner, source_.path)),
        wanted_(wanted),
        scaling_(planner),
        centered_(planner.get(kVectorCenter)) {
    planner.add_to_digest(std::string_view("file"));
    if (!planner.is_set(kCorpusFiles)) return;
    corpus_ = &plan_corpus(planner);
    if (const std::size_t least = planner.get(kVectorMinCount)) min_count_ = least;
  }

  void finish(H5Writer& result) const override {
    const Texts frequent = frequent_words(), wanted = wanted_keys(wanted_);
    Texts words = frequent;
    words.insert(words.end(), wanted.begin(), wanted.end());
    if (words.empty()) {
      throw InputError({source_.path}, "the job needs no word of these vectors",
                       "give it a benchmark or a corpus, or lower vectors.min_count");
    }
    MatchedVectors matched = match_word_vectors(source_.path, words);
    const std::size_t frequent_found = count_with_vectors(matched.space, frequent);
    report(frequent_found, frequent.size(), "the corpus's frequent words");
    report(count_with_vectors(matched.space, wanted), wanted.size(),
           "the words of the benchmarks and triples");

    if (centered_ && frequent_found == 0) {
      warn(
          {source_.path},
          "vectors.center subtracts the mean of the benchmarks' own words, so each score depends "
          "on the job's other benchmarks; set corpus.files to take the mean of its frequent words");
    }
    scaling_.apply(matched.space.vectors,
                   frequent_found > 0 ? frequent_found : matched.space.labels.size());
    write_space(result, matched.space);
    result.write_strings("missing", matched.missing);
    result.set_number("coverage", matched.coverage());
  }

  Estimate estimate() const override {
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

  void report(std::size_t found, std::size_t all, std::string_view what) const {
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
  return planner.stage<PretrainedStage>(wanted);
}

}  // namespace syntagma
