// The word vectors of `vectors.method = "encoder"`: each lemma is encoded alone.
#include <algorithm>
#include <cmath>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/encoder/text_encoding.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "stages/vectors/row_scaling.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/stages/corpus/corpus.hpp"
#include "verbs/centring.hpp"

namespace syntagma {
namespace {

/// So many of a corpus's commonest content words get a row, and give the mean.
constexpr std::size_t kEncodedCommonWords = 10'000;

/// With `vectors.center`, the result also has the "word_mean".
class EncoderWordStage : public TextEncodingStage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  EncoderWordStage(Planner& planner, const WantedWords& wanted)
      : TextEncodingStage(planner),
        corpus_(planner.is_set(kCorpusFiles) ? &plan_word_corpus(planner) : nullptr),
        wanted_(wanted),
        center_(planner.get(kVectorCenter)) {
    planner.add_to_digest(std::string_view("encoder"));
  }

  void finish(H5Writer& result) const override {
    const Words words = list_words();
    if (words.keys.size() == 0)
      throw InputError("the job has no word to encode", "give it a benchmark, triples or a corpus");
    const Matrix lemmas = gather(result);
    Space space{words.keys, gather_rows(lemmas, words.lemma_of)};
    if (center_) {
      if (words.common == 0) warn({}, kOwnMeanWarning);
      const std::size_t fitted = words.common > 0 ? words.common : words.keys.size();
      std::vector<float> mean(lemmas.cols());
      for (std::size_t r = 0; r < fitted; ++r)
        add_scaled(mean, 1 / static_cast<float>(fitted), space.vectors.row(r));
      for (std::size_t r = 0; r < space.vectors.rows(); ++r)
        to_word_space(space.vectors.row(r), mean);
      result.write("word_mean", mean);
    }
    write_space(result, space);
  }

  Estimate estimate() const override {
    const double tokens = corpus_ != nullptr ? corpus_->estimate().size : 0;
    const double common = std::min<double>(kEncodedCommonWords, frequent_word_count(tokens, 1));
    Estimate estimate = estimate_for(std::max(common, expected_words(wanted_)), 1, 2);
    estimate.memory += vocabulary_bytes(tokens);
    return estimate;
  }

 private:
  struct Words {
    StringIndex keys, lemmas;
    std::vector<std::uint32_t> lemma_of;
    std::size_t common = 0;  ///< the first keys, which do not depend on the benchmarks
  };

  Words list_words() const {
    Words words;
    if (corpus_ != nullptr) {
      const auto vocabulary = load_vocabulary(corpus_->artifact());
      for (WordId id = 0; id < vocabulary->size() && words.keys.size() < kEncodedCommonWords;
           ++id) {
        const auto [lemma, tag] = split_key(vocabulary->words[id]);
        if (tag != 'x' && has_letter(lemma)) words.keys.intern(vocabulary->words[id]);
      }
    } else if (wanted_.triples != nullptr) {
      words.keys = StringIndex(wanted_keys({.triples = wanted_.triples}));
    }
    words.common = words.keys.size();
    for (const std::string& key : wanted_keys(wanted_)) words.keys.intern(key);
    for (std::uint32_t k = 0; k < words.keys.size(); ++k)
      words.lemma_of.push_back(words.lemmas.intern(split_key(words.keys[k]).lemma));
    return words;
  }

  Texts list_texts() const override { return list_words().lemmas.strings(); }

  const Stage* corpus_;
  WantedWords wanted_;
  bool center_;
};

}  // namespace

const Stage& plan_encoder_words(Planner& planner, const WantedWords& wanted) {
  return planner.stage<EncoderWordStage>(wanted);
}

}  // namespace syntagma
