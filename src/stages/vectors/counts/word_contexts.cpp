#include <fmt/core.h>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/counts/contexts.hpp"

namespace syntagma {
namespace {

Texts context_names() { return {"sentence", "window"}; }
const Key<std::string> kVectorContext{"vectors.context",
                                      "sentence",
                                      "A word's context. A triple's is always its sentence.",
                                      {.choices = context_names}};
const Key<std::string> kRowTags{"vectors.row_tags", "nvjr",
                                "The same for the words that get a row."};
const Key<std::size_t> kVectorRows{
    "vectors.rows", 0,
    "So many of the most frequent words get a row. 0 leaves it to vectors.min_count."};

constexpr std::size_t kDefaultCountWindow = 3, kDefaultRowMinCount = 20;

std::size_t context_window(Planner& planner, const std::string& context) {
  if ((context.empty() ? planner.get(kVectorContext) : context) == "sentence") return 0;
  const std::size_t window = planner.get(kVectorWindow);
  return window > 0 ? window : kDefaultCountWindow;
}

class WordContextStage : public ContextStage {
 public:
  static constexpr std::string_view kName = "word-contexts";
  static constexpr int kVersion = 2;

  WordContextStage(Planner& planner, const std::string& context)
      : ContextStage(planner, plan_word_corpus(planner), context_window(planner, context)),
        rows_{.tags = checked_tags(planner, kRowTags),
              .min_count = planner.get(kVectorMinCount),
              .limit = planner.get(kVectorRows)} {
    if (rows_.min_count == 0) rows_.min_count = rows_.limit > 0 ? 1 : kDefaultRowMinCount;
  }

  Estimate estimate() const override {
    const double rows = frequent_word_count(corpus().estimate().size, rows_.min_count);
    return estimate_for(rows_.limit > 0 ? std::min(rows, static_cast<double>(rows_.limit)) : rows,
                        0.45);
  }

 private:
  std::vector<WordId> row_words(const Vocabulary& vocabulary) const override {
    std::vector<WordId> words = choose_words(vocabulary, rows_);
    if (words.empty()) {
      throw InputError(fmt::format("no word with the tags '{}' occurs {} times in the corpus",
                                   rows_.tags, rows_.min_count),
                       "lower vectors.min_count, or check vectors.row_tags");
    }
    return words;
  }

  WordChoice rows_;
};

}  // namespace

const ContextStage& plan_word_contexts(Planner& planner, const std::string& context) {
  return planner.stage<WordContextStage>(context);
}

}  // namespace syntagma
