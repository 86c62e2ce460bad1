// The last stages of count vectors, which turn rows of UΣ into labelled unit vectors.
#include "stages/vectors/counts/context_stages.hpp"
#include "stages/vectors/counts/row_counts.hpp"
#include "stages/vectors/counts/svd_stage.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/space_builder.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/vectors/finishing.hpp"
#include "syntagma/vectors/word_choice.hpp"

namespace syntagma {
namespace {

const Key<double> kSingularExponent{
    "vectors.exponent", 1, "Count vectors are the rows of UΣ^exponent.", {.min = -1, .max = 2}};

class CountSpaceStage : public Stage {
 public:
  CountSpaceStage(Planner& planner, const Stage& contexts)
      : svd_(planner.stage<SvdStage>(contexts)),
        exponent_(planner.get(kSingularExponent)),
        center_(planner.get(kVectorCenter)) {}

  Estimate estimate() const override {
    const double rows = svd_.estimate().size,
                 bytes = 4 * rows * static_cast<double>(svd_.dimensions());
    return {1e8 + 2 * bytes, bytes, 0.2 + bytes / 2e8, std::string(kVectorDimensions.name), rows};
  }

 protected:
  const SvdStage& svd() const { return svd_; }

  /// The SVD's own rows, and after them those that this stage's tasks folded in.
  Matrix finished_rows(std::size_t rows) const {
    const std::size_t width = svd_.dimensions();
    std::vector<float> values;
    values.reserve(rows * width);
    svd_.append_rows(values);
    const std::size_t fitted = values.size() / width;
    for (std::size_t p = 0, parts = artifact().parts(); p < parts; ++p) {
      const std::vector<float> block = artifact().part(p).read<float>("rows");
      values.insert(values.end(), block.begin(), block.end());
    }
    Matrix vectors(rows, width, std::move(values));
    apply_exponent(vectors, svd_.singular_values(), exponent_);
    normalize_rows(vectors);
    if (center_) center_rows(vectors, fitted);
    return vectors;
  }

 private:
  const SvdStage& svd_;
  double exponent_;
  bool center_;
};

/// Wanted words that are too rare for a row are projected afterwards, so they change no other.
class CountWordStage : public CountSpaceStage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  CountWordStage(Planner& planner, const Stage& frequent, const WantedWords& wanted)
      : CountSpaceStage(planner, frequent),
        frequent_(frequent),
        rare_(plan_rare_word_contexts(planner, frequent, wanted)),
        wanted_(wanted) {
    planner.add_to_digest(corpus_of(frequent));
  }

  std::vector<Task> plan(std::size_t) const override { return row_block_tasks(rare_.artifact()); }

  void run(const Task& task, H5Writer& part) const override {
    part.write_matrix("rows", svd().fold_in(rare_.artifact(), task));
  }

  void finish(H5Writer& result) const override {
    const auto vocabulary = load_vocabulary(corpus_of(frequent_).artifact());
    std::vector<WordId> words = load_row_words(frequent_.artifact());
    const std::size_t frequent = words.size();
    for (const WordId word : load_row_words(rare_.artifact())) words.push_back(word);
    const Matrix rows = finished_rows(words.size());

    SpaceBuilder space(rows.cols());
    const auto add = [&](std::string_view key, std::span<const float> vector) {
      if (dot(vector, vector) != 0) space.add(key, vector);
    };
    for (std::size_t r = 0; r < frequent; ++r) add(vocabulary->words[words[r]], rows.row(r));
    const std::vector<std::uint32_t> row_of = places_of(words);
    for (const std::string& key : wanted_keys(wanted_)) {
      if (const auto word = vocabulary->match(key)) add(key, rows.row(row_of[*word]));
    }
    write_space(result, std::move(space).finish());
  }

 private:
  const Stage &frequent_, &rare_;
  WantedWords wanted_;
};

class CountTripleStage : public CountSpaceStage {
 public:
  static constexpr std::string_view kName = "triple-vectors";
  static constexpr int kVersion = 1;

  CountTripleStage(Planner& planner, const Stage& triples)
      : CountSpaceStage(planner, plan_triple_contexts(planner, triples)), triples_(triples) {}

  void finish(H5Writer& result) const override {
    const auto set = load_triples(triples_.artifact());
    write_space(result, {set->labels(), finished_rows(set->rows.size())});
  }

 private:
  const Stage& triples_;
};

}  // namespace

const Stage& plan_count_words(Planner& planner, const WantedWords& wanted) {
  return plan_count_words_in(planner, wanted, "");
}

const Stage& plan_count_words_in(Planner& planner, const WantedWords& wanted,
                                 const std::string& context) {
  return planner.stage<CountWordStage>(plan_word_contexts(planner, context), wanted);
}

const Stage& plan_count_triples(Planner& planner, const Stage& triples) {
  return planner.stage<CountTripleStage>(triples);
}

}  // namespace syntagma
