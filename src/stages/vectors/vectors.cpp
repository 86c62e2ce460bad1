#include "syntagma/stages/vectors/vectors.hpp"

#include "stages/vectors/counts/svd_stage.hpp"
#include "stages/vectors/joined_words.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "stages/vectors/space_uses.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {

const Key<std::size_t> kVectorDimensions{
    "vectors.dimensions", 100, "The length of a vector.", {.min = 1, .max = 4096}};
const Key<std::size_t> kVectorSeed{
    "vectors.seed", 1, "Seeds the vectors' random start.", {.inherits = "seed"}};
const Key<std::size_t> kVectorWindow{
    "vectors.window",
    0,
    "Tokens on each side of a word. 0 means 3 for counts and 5 for \"pv\".",
    {.max = 10'000}};
const Key<std::size_t> kVectorMinCount{
    "vectors.min_count", 0,
    "A word that occurs this often gets a row. 0 means 20 for counts (1 with vectors.rows) and 5 "
    "for \"pv\"."};
const Key<bool> kVectorCenter{"vectors.center", false,
                              "Subtract the mean vector, and scale to unit length again."};
const Key<double> kVectorJoinWeight{
    "vectors.join_weight", 0.5, "The second vector's share of a cosine.", {.min = 0, .max = 1}};
const Key<bool> kVectorKeepAll{
    "vectors.keep_all", true,
    "A learner's model keeps every word of the file or corpus, and a verb model of the file. With "
    "false it is smaller and sooner "
    "made, but has only the frequent words and those of its training set."};

namespace {

constexpr VectorMethod kVectorMethods[] = {
    {"count", plan_count_words, plan_count_triples, plan_count_pairs},
    {"pv", plan_pv_words, plan_pv_triples, plan_pv_pairs},
    {"file", plan_file_words, plan_count_triples, plan_file_pairs},
    {"encoder", plan_encoder_words, plan_encoder_triples, plan_encoder_pairs},
};

Texts vector_method_names() { return names_of(kVectorMethods); }

const VectorMethod& vector_method(std::string_view name) {
  return row_named(kVectorMethods, name, "method");
}

Texts joinable_spaces() {
  Texts names = {"none", "sentence", "window"};
  for (const std::string& name : vector_method_names()) names.push_back(name);
  return names;
}

const Key<std::string> kVectorMethod{
    "vectors.method",
    "count",
    "How vectors are made. A job that has [encoder] uses that unless this is set.",
    {.choices = vector_method_names}};
const Key<Paths> kVectorCorpus{
    "vectors.corpus",
    {},
    "Make word vectors from these files, which may be plain text, not from corpus.files."};
const Key<std::string> kVectorJoin{
    "vectors.join",
    "none",
    "Append a second vector to each word's: counts in another context, or another method's.",
    {.choices = joinable_spaces}};

/// A job that leaves vectors.method out may have meant another than the default.
void check_default_method(Planner& planner, const WantedWords& wanted) {
  if (planner.is_set(kVectorMethod)) return;
  const AnyKey& path = *find_key("vectors.path");
  if (planner.is_set(path) && planner.get_unhashed(kVectorJoin) != "file")
    warn(planner.where(path), R"(vectors.path is not read without vectors.method = "file")");
  if (!is_for_trees(wanted) || vectors_are_contextual(planner) || planner.is_set(kCorpusFiles) ||
      planner.is_set(kVectorCorpus))
    return;
  throw InputError(
      planner.where(kCorpusFiles), "the job needs word vectors, and has no source",
      R"(set corpus.files, or encoder.model, or vectors.path with vectors.method = "file")");
}

bool uses_encoder_unasked(const Planner& planner) {
  return !planner.is_set(kVectorMethod) && has_encoder(planner);
}

const VectorMethod& job_vector_method(Planner& planner) {
  return vector_method(uses_encoder_unasked(planner) ? "encoder" : planner.get(kVectorMethod));
}

class JoinedPairStage : public JoinedWordStage {
 public:
  static constexpr std::string_view kName = "pair-vectors";
  using JoinedWordStage::JoinedWordStage;
};

}  // namespace

void WantedWords::note_in(Planner& planner) const {
  planner.add_to_digest(keys);
  planner.add_to_digest(triples);
  planner.add_to_digest(texts);
  if (use != SpaceUse::benchmarks) planner.add_to_digest(use);
  if (!pairs.empty()) planner.add_to_digest(pairs);
}

Texts wanted_keys(const WantedWords& wanted) {
  StringIndex all;
  const auto add = [&](const Texts& keys) {
    for (const std::string& key : keys) all.intern(key);
  };
  if (wanted.keys.value) add(*wanted.keys);
  if (wanted.triples != nullptr) add(load_triples(wanted.triples->artifact())->words.strings());
  for (const Stage* pairs : wanted.pairs) add(load_triples(pairs->artifact())->words.strings());
  for (const Stage* text : wanted.texts) add(text->artifact().result().read_strings("words"));
  return all.strings();
}

std::vector<std::pair<std::string, WordId>> wanted_in(const Vocabulary& vocabulary,
                                                      const WantedWords& wanted) {
  std::vector<std::pair<std::string, WordId>> found;
  for (const std::string& key : wanted_keys(wanted)) {
    if (const auto id = vocabulary.match(key)) found.emplace_back(key, *id);
  }
  for (WordId id = 0; wanted.use == SpaceUse::model && id < vocabulary.size(); ++id) {
    std::string key(vocabulary.words[id]);
    const char tag = split_key(key).tag;
    if (tag == '\0') key += kAnyContentTag;
    if (tag != 'x') found.emplace_back(std::move(key), id);
  }
  return found;
}

const Stage& plan_word_corpus(Planner& planner) {
  return plan_corpus(planner, planner.is_set(kVectorCorpus) ? kVectorCorpus : kCorpusFiles);
}

bool vectors_are_contextual(Planner& planner) {
  return planner.get(kVectorMethod) == "encoder" ||
         (!planner.is_set(kVectorMethod) &&
          (has_encoder(planner) || !first_vector_file(planner.job()).empty()));
}

const Stage& plan_word_space(Planner& planner, const WantedWords& wanted) {
  check_default_method(planner, wanted);
  if (is_for_trees(wanted)) {
    const std::string& join = planner.get(kVectorJoin);
    if (join == "encoder" || (vectors_are_contextual(planner) && join != "none")) {
      throw InputError(planner.where(kVectorJoin),
                       "an encoder's vectors of a tree's words cannot be joined with others",
                       "remove vectors.join");
    }
    if (vectors_are_contextual(planner)) return plan_encoder_space(planner);
  }
  const Stage& first = job_vector_method(planner).words(planner, wanted);
  const std::string& join = planner.get(kVectorJoin);
  if (join == "none") return first;
  const bool is_context = join == "sentence" || join == "window";
  return plan_space_for<JoinedWordStage>(planner, wanted.use, first,
                                         is_context ? plan_count_words_in(planner, wanted, join)
                                                    : vector_method(join).words(planner, wanted));
}

const Stage& plan_triple_space(Planner& planner, const Stage& triples) {
  if (planner.is_set(kVectorTargets))
    return plan_given_targets(planner, triples, TripleForm::transitive);
  return job_vector_method(planner).triples(planner, triples);
}

const Stage& plan_pair_space(Planner& planner, const PairSource& source) {
  const VectorMethod& method = job_vector_method(planner);
  if (source.form == TripleForm::intransitive) {
    return planner.is_set(kVectorTargets) ? plan_given_targets(planner, source.pairs, source.form)
                                          : method.pairs(planner, source);
  }
  const std::string& join = planner.get(kVectorJoin);
  const auto is_counted = [](std::string_view name) { return name != "file" && name != "encoder"; };
  if (planner.is_set(kVectorCorpus) && is_counted(method.name)) {
    throw InputError(planner.where(kVectorCorpus),
                     "adjectives' phrases and the words' vectors must come from one corpus",
                     "remove vectors.corpus, or set phrases.adjectives = \"add\"");
  }
  if (join == "none") return method.pairs(planner, source);
  if (!is_counted(method.name) || !is_counted(join)) {
    throw InputError(planner.where(kVectorJoin),
                     "adjectives' matrices need joined vectors to come from the corpus",
                     "remove vectors.join, or set phrases.adjectives = \"add\"");
  }
  const Stage& first = method.pairs(planner, source);
  const bool is_context = join == "sentence" || join == "window";
  return planner.stage<JoinedPairStage>(first, is_context
                                                   ? plan_count_pairs_in(planner, source, join)
                                                   : vector_method(join).pairs(planner, source));
}

std::size_t most_targets_per_verb(Planner& planner) {
  const bool encoded =
      uses_encoder_unasked(planner) || planner.get_unhashed(kVectorMethod) == "encoder";
  const std::size_t most =
      encoded && !planner.is_set(kVectorTargets) ? planner.get_unhashed(kEncodedPerVerb) : 0;
  return most > 0 ? most : SIZE_MAX;
}

// Without a corpus, centring subtracts the mean of the job's own words, which the rest would lack.
bool keeps_pretrained_words(Planner& planner) {
  return planner.get(kVectorMethod) == "file" && planner.get(kVectorJoin) == "none" &&
         (planner.is_set(kCorpusFiles) || !planner.get(kVectorCenter)) &&
         planner.get(kVectorKeepAll);
}

std::shared_ptr<const Space> load_space(const Artifact& space) {
  return cached_on_rank(space, "space", [&] {
    const H5Reader result = space.result();
    return result.has_attribute("svd") ? assemble_model_words(space) : read_space(result);
  });
}

}  // namespace syntagma
