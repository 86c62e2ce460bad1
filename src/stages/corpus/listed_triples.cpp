#include "stages/corpus/listed_triples.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "corpus/triple_table.hpp"
#include "stages/corpus/corpus_sizes.hpp"
#include "stages/corpus/triple_counts.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {

const Key<Paths> kTriplesPath{
    "triples.path", {}, "Your own triples: tables of subject, verb, object and perhaps count."};

namespace {

/// A corpus, if the job has one, gives the nouns' frequencies and the triples' contexts.
class ListedTripleStage : public Stage {
 public:
  static constexpr std::string_view kName = "triples";
  static constexpr int kVersion = 1;

  ListedTripleStage(Planner& planner, const Shared<Texts>& wanted)
      : files_(planner.files(kTriplesPath)),
        corpus_(planner.is_set(kCorpusFiles) ? &plan_corpus(planner) : nullptr),
        wanted_(wanted),
        text_{.english = planner.get(kLanguage) == "en"},
        limits_(read_triple_limits(planner)),
        verbs_(planner.get(kTripleVerbs)) {
    // The defaults suit a corpus. A list is taken whole unless the job says otherwise.
    if (!planner.is_set(kTripleMinCount)) limits_.min_count = 1;
    if (!planner.is_set(kTripleMinNounCount)) limits_.min_noun_count = 0;
    planner.add_to_digest(std::vector{limits_.min_count, limits_.min_noun_count});
  }

  void finish(H5Writer& result) const override {
    Vocabulary vocabulary =
        corpus_ != nullptr ? *load_vocabulary(corpus_->artifact()) : Vocabulary();
    const WordId corpus_words = vocabulary.size();
    std::vector<CountedTriple> triples = read(vocabulary);
    const std::size_t listed = triples.size();
    std::erase_if(triples, [&](const CountedTriple& t) {
      return std::min(vocabulary.counts[t.triple.subject], vocabulary.counts[t.triple.object]) <
             limits_.min_noun_count;
    });
    sum_triples(triples);
    triples = best_triples(std::move(triples), vocabulary, limits_.min_count, limits_.per_verb);
    if (triples.empty()) {
      throw InputError({files_.files[0].path},
                       fmt::format("none of its {} triples is frequent enough", listed),
                       "lower triples.min_count or triples.min_noun_count");
    }
    const Texts wanted = wanted_.value ? *wanted_ : Texts();
    TripleSet set = choose_verbs(triples, vocabulary, wanted, verbs_);
    for (WordId& id : set.corpus_ids) id = std::min(id, corpus_words);  // which never occurs
    write_triple_set(result, set, wanted, limits_.rich);
  }

  Estimate estimate() const override {
    constexpr double kBytesInLine = 22, kBytesInMemory = 350;
    const double listed = static_cast<double>(files_.bytes) / kBytesInLine;
    const double most = static_cast<double>(verbs_) * static_cast<double>(limits_.per_verb);
    const double rows = most > 0 ? std::min(most, listed) : listed;
    return {.memory = kBytesInMemory * listed +
                      (corpus_ != nullptr ? 2 * vocabulary_bytes(corpus_->estimate().size) : 0),
            .disk = 16 * rows,
            .seconds = 0.1 + listed / 5e5,
            .size = rows,
            .width = static_cast<double>(limits_.per_verb)};
  }

 private:
  /// Adds the words that the vocabulary lacks. Without a corpus, the list gives their counts.
  std::vector<CountedTriple> read(Vocabulary& vocabulary) const {
    std::vector<CountedTriple> triples;
    for (const Source& file : files_.files) {
      for (const ListedTriple& row : read_triple_table(file.path, text_)) {
        const auto id = [&](const std::string& word, char tag) {
          if (word.empty() || word.find('\n') != word.npos) {
            throw InputError({file.path, row.line}, "a triple to train on needs three words",
                             "give the row a subject and an object, each on one line");
          }
          return vocabulary.add(word_key(split_key(word).lemma, tag),
                                corpus_ != nullptr ? 0 : row.count, 0);
        };
        triples.push_back(
            {{id(row.subject, 'n'), id(row.verb, 'v'), id(row.object, 'n')}, row.count});
      }
    }
    return triples;
  }

  const Sources& files_;
  const Stage* corpus_;
  Shared<Texts> wanted_;
  TextOptions text_;
  TripleLimits limits_;
  std::size_t verbs_;
};

}  // namespace

const Stage& plan_listed_triples(Planner& planner, const Shared<Texts>& wanted) {
  return planner.stage<ListedTripleStage>(wanted);
}

}  // namespace syntagma
