// The targets of `vectors.method = "encoder"`: the unit vector of "s v o", "s v" or "a n".
#include <algorithm>

#include "stages/vectors/encoder/text_encoding.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "syntagma/stages/corpus/triples.hpp"

namespace syntagma {

const Key<std::size_t> kEncodedPerVerb{
    "vectors.per_verb", 300,
    "For encoder: so many of each verb's commonest triples are encoded, and tensors are fitted to "
    "those. 0 encodes all."};

namespace {

class EncoderTripleStage : public TextEncodingStage {
 public:
  static constexpr std::string_view kName = "triple-vectors";
  static constexpr int kVersion = 1;

  EncoderTripleStage(Planner& planner, const Stage& triples)
      : EncoderTripleStage(planner, triples, planner.get(kEncodedPerVerb)) {}

  void finish(H5Writer& result) const override {
    const auto set = load_triples(triples_.artifact());
    const std::vector<std::uint32_t> rows = encoded_rows(*set);
    Space space{.vectors = gather(result)};
    for (const std::uint32_t row : rows) space.labels.intern(set->label(row));
    write_space(result, space);
    result.write("triple_rows", rows);
  }

  Estimate estimate() const override {
    constexpr double kUncappedPerVerb = 1000;
    const Estimate triples = triples_.estimate();
    const double each = triples.width > 0 ? triples.width : kUncappedPerVerb;
    const double share = per_verb_ > 0 ? std::min(1.0, static_cast<double>(per_verb_) / each) : 1;
    return estimate_for(share * triples.size, 3, 1);
  }

 protected:
  EncoderTripleStage(Planner& planner, const Stage& triples, std::size_t per_verb)
      : TextEncodingStage(planner), triples_(triples), per_verb_(per_verb) {
    planner.add_to_digest(std::string_view("encoder"));
  }

 private:
  std::vector<std::uint32_t> encoded_rows(const TripleSet& set) const {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t row = 0; row < set.rows.size(); ++row) {
      if (per_verb_ == 0 || row - set.starts[set.rows[row].triple.verb] < per_verb_)
        rows.push_back(row);
    }
    return rows;
  }

  Texts list_texts() const override {
    const auto set = load_triples(triples_.artifact());
    Texts texts;
    for (const std::uint32_t row : encoded_rows(*set))
      texts.push_back(PhraseTree(set->keys(set->rows[row].triple)).text);
    return texts;
  }

  const Stage& triples_;
  std::size_t per_verb_;
};

/// An adjective's are centred when they are used, by the mean that the words have.
class EncoderPairStage : public EncoderTripleStage {
 public:
  static constexpr std::string_view kName = "pair-vectors";
  EncoderPairStage(Planner& planner, const Stage& pairs) : EncoderTripleStage(planner, pairs, 0) {}
};

}  // namespace

const Stage& plan_encoder_triples(Planner& planner, const Stage& triples) {
  return planner.stage<EncoderTripleStage>(triples);
}

const Stage& plan_encoder_pairs(Planner& planner, const PairSource& source) {
  return planner.stage<EncoderPairStage>(source.pairs);
}

}  // namespace syntagma
