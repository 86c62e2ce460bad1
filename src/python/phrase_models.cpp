// Whole verb models, of an exported file or of a run, which compose phrases of words.
#include <cmath>

#include "core/interrupt.hpp"
#include "model_files/triple_sets.hpp"
#include "python/verbs.hpp"
#include "python/work.hpp"
#include "syntagma/model_files/run_verbs.hpp"
#include "syntagma/model_files/spaces.hpp"
#include "syntagma/verbs/nearest.hpp"
#include "syntagma/verbs/phrase_reader.hpp"

namespace syntagma::python {
namespace {

using PhraseList = std::vector<PhraseTree>;

std::shared_ptr<const Space> words_in(const Artifact& artifact) {
  return std::make_shared<const Space>(read_space(artifact.result()));
}

std::shared_ptr<const TripleSet> triples_in(const Artifact& artifact) {
  return std::make_shared<const TripleSet>(read_triple_set(artifact.result()));
}

/// Files are read with the GIL, as h5py reads them, since the two may share an HDF5 that is not
/// safe for threads. What this returns is called without it.
PhraseModel reading_with_the_gil(PhraseModel model) {
  const auto guarded = [](const auto& read) {
    return [read](const auto&... arguments) {
      const nb::gil_scoped_acquire gil;
      return read(arguments...);
    };
  };
  Composer& composer = model.composer;
  for (VerbLookup* load :
       {&composer.verbs, &composer.adjectives.load, &composer.intransitives.load}) {
    if (*load) *load = guarded(*load);
  }
  if (model.pretrained) model.use_pretrained(guarded(model.pretrained));
  model.keep_loaded();
  return model;
}

/// `run` has the folders of a run's artifacts, unless `path` is an exported model.
PhraseModel open_verbs(const std::filesystem::path& path,
                       const std::vector<std::filesystem::path>& run,
                       const ComposeOverrides& overrides) {
  if (run.empty()) return reading_with_the_gil(open_phrase_model(path, overrides));
  const std::vector<Artifact> artifacts(run.begin(), run.end());
  PhraseModel model = read_run_model(artifacts, {words_in, triples_in});
  open_with(model, overrides, {path});
  return reading_with_the_gil(std::move(model));
}

/// A phrase as it is taken from Python, to be read without the GIL: a string is typed text, bytes
/// are CoNLL-U, a tuple is a subject, a verb and an object, and a list has keys.
struct PhraseSource {
  enum class Form { typed, conllu, triple, keys } form = Form::typed;
  std::vector<std::string> parts{""};

  explicit PhraseSource(nb::handle item) {
    if (nb::isinstance<nb::bytes>(item)) {
      form = Form::conllu;
      parts[0].assign(nb::borrow<nb::bytes>(item).c_str(), nb::len(item));
      return;
    }
    if (!nb::isinstance<nb::str>(item))
      form = nb::isinstance<nb::tuple>(item) ? Form::triple : Form::keys;
    if (form == Form::typed ? !nb::try_cast(item, parts[0]) : !nb::try_cast(item, parts))
      throw InputError("a word is not a string of valid Unicode", "decode the text properly");
  }

  PhraseTree read(PhraseReader& reader) const {
    if (form == Form::typed) return reader.text(parts[0]);
    if (form == Form::triple) return reader.triple(parts.at(0), parts.at(1), parts.at(2));
    if (form == Form::keys) return PhraseTree(parts);
    PhraseTree tree;
    if (parts[0].empty()) return tree;
    ConlluReader parses("", {}, TextPiece{{.copy = parts[0]}, {"", 1}});
    for (ConlluSentence sentence; parses.next(sentence);)
      append_sentence(tree, reader.parse(sentence));
    return tree;
  }
};

std::vector<PhraseSource> sources_of(const nb::list& items, std::string_view name) {
  std::vector<PhraseSource> sources;
  for (const nb::handle item : items)
    sources.push_back(naming(name, sources.size(), [&] { return PhraseSource(item); }));
  return sources;
}

PhraseList read_phrases(std::span<const PhraseSource> sources, std::string_view name,
                        std::size_t first, std::size_t most, PhraseReader& reader) {
  PhraseList phrases;
  for (std::size_t p = first; p < std::min(first + most, sources.size()); ++p) {
    interruption_point();
    phrases.push_back(naming(name, p, [&] { return sources[p].read(reader); }));
  }
  return phrases;
}

/// As in the pieces of `syntagma compose`: many, so that each verb has large batches.
std::size_t phrases_in_task(const Composer& composer) {
  constexpr std::size_t kMostNumbers = 1 << 24, kMostPhrases = 16384;
  const std::size_t n = std::max<std::size_t>(1, composer.words->dimensions());
  const std::size_t width = composer.join.any(kOuter) ? n * n : n * composer.join.shares().size();
  return std::clamp<std::size_t>(kMostNumbers / width, 1, kMostPhrases);
}

/// A piece has only the columns that its own phrases use.
Matrix stacked_vectors(std::vector<ComposedRows>& pieces) {
  if (pieces.size() == 1) return std::move(pieces[0].vectors);
  std::size_t rows = 0, clause_columns = 0, word_columns = 0;
  for (const ComposedRows& piece : pieces) {
    rows += piece.vectors.rows();
    clause_columns = std::max(clause_columns, piece.first_wordwise_column);
    word_columns = std::max(word_columns, piece.vectors.cols() - piece.first_wordwise_column);
  }
  Matrix all(rows, clause_columns + word_columns);
  std::size_t next = 0;
  for (const ComposedRows& piece : pieces) {
    for (std::size_t r = 0; r < piece.vectors.rows(); ++r, ++next) {
      const auto row = piece.vectors.row(r);
      std::ranges::copy(row.first(piece.first_wordwise_column), all.row(next).begin());
      std::ranges::copy(row.subspan(piece.first_wordwise_column),
                        all.row(next).subspan(clause_columns).begin());
    }
  }
  return all;
}

/// The fields of syntagma.Composed. Without `backoff`, phrases are composed as in a benchmark.
nb::tuple compose_phrases(const PhraseModel& model, const nb::list& items,
                          std::optional<std::size_t> backoff, const Work& work) {
  const Composer composer = backoff ? model.in_bulk(*backoff) : model.composer;
  const auto sources = sources_of(items, "phrases");
  const std::size_t each = phrases_in_task(composer);
  std::vector<ComposedRows> pieces((sources.size() + each - 1) / each);
  work.run(pieces.size(), [&](std::size_t p) {
    PhraseReader reader(composer.words);
    pieces[p] = composer.compose_rows(read_phrases(sources, "phrases", p * each, each, reader));
  });
  std::vector<std::uint8_t> covered, wordwise;
  std::vector<double> plausibility;
  std::vector<std::pair<std::size_t, std::string>> missing;
  for (const ComposedRows& piece : pieces) {
    for (const auto& [phrase, key] : piece.missing)
      missing.emplace_back(covered.size() + phrase, key);
    for (const Coverage how : piece.covered) covered.push_back(static_cast<std::uint8_t>(how));
    wordwise.insert(wordwise.end(), piece.wordwise.begin(), piece.wordwise.end());
    plausibility.insert(plausibility.end(), piece.plausibility.begin(), piece.plausibility.end());
  }
  return nb::make_tuple(to_numpy(stacked_vectors(pieces)), to_numpy(std::move(covered)),
                        to_numpy(std::move(wordwise)), to_numpy(std::move(plausibility)), missing);
}

/// NaN for a pair that cannot be compared.
nb::object phrase_similarities(const PhraseModel& model, const nb::list& left,
                               const nb::list& right, std::size_t backoff, const Work& work) {
  const Composer composer = model.in_bulk(backoff);
  const auto a = sources_of(left, "phrases"), b = sources_of(right, "others");
  const std::size_t each = (phrases_in_task(composer) + 1) / 2;
  std::vector<double> values(a.size());
  work.run((a.size() + each - 1) / each, [&](std::size_t task) {
    PhraseReader reader(composer.words);
    PhraseList both = read_phrases(a, "phrases", task * each, each, reader);
    const std::size_t pairs = both.size();
    std::ranges::move(read_phrases(b, "others", task * each, each, reader),
                      std::back_inserter(both));
    const auto composed = composer.compose_trees(both);
    for (std::size_t p = 0; p < pairs; ++p)
      values[task * each + p] =
          phrase_similarity(composed[p], composed.at(pairs + p)).value_or(NAN);
  });
  return to_numpy(std::move(values));
}

auto neighbours_of(const PhraseModel& model, nb::handle item, std::size_t count,
                   std::string_view tags, std::size_t candidates) {
  const PhraseSource source(item);
  return computed([&] {
    PhraseReader reader(model.composer.words);
    const PhraseTree query = source.read(reader);
    const auto nearest = query.root.is_clause && tags.empty()
                             ? nearest_triples(model.composer, query, count, candidates)
                             : nearest_words(model.composer, query, count, tags);
    std::vector<std::pair<std::string, double>> found;
    for (const Nearby& near : nearest) found.emplace_back(near.label, near.cosine);
    return found;
  });
}

/// Its arrays, and its own vector if it has one.
nb::tuple parts_of_verb(const PhraseModel& model, const std::string& key) {
  const Composer& composer = model.composer;
  std::vector<float> vector;
  Verb verb = computed([&] {
    if (const auto row = find_word(*composer.words, key)) {
      std::ranges::copy(composer.words->vectors.row(*row), std::back_inserter(vector));
    } else if (composer.more_words) {
      std::ranges::copy(composer.more_words({&key, 1}).values(), std::back_inserter(vector));
    }
    const auto trained = composer.verbs ? composer.verbs(key) : nullptr;
    return trained ? *trained : Verb();
  });
  return nb::make_tuple(arrays_of(std::move(verb), composer.words->vectors),
                        to_numpy(std::move(vector)));
}

void encode_with(PhraseModel& model,
                 const std::function<Rows<const float>(std::vector<std::string>)>& encode) {
  model.use_encoder([encode](std::span<const std::string> texts) {
    return copy_of(encode({texts.begin(), texts.end()}));
  });
}

}  // namespace

void bind_phrase_models(nb::module_& module) {
  nb::class_<ComposeOverrides>(module, "ComposeOverrides")
      .def(nb::init<>())
      .def_rw("model", &ComposeOverrides::model)
      .def_rw("beta", &ComposeOverrides::beta)
      .def_rw("modifier_weight", &ComposeOverrides::modifier_weight)
      .def_rw("plausibility", &ComposeOverrides::plausibility)
      .def_rw("plausibility_odds", &ComposeOverrides::plausibility_odds);
  nb::class_<PhraseModel>(module, "PhraseModel")
      .def_ro("encoder", &PhraseModel::encoder)
      .def_prop_ro("join", [](const PhraseModel& self) { return self.composer.join.text(); })
      .def_prop_ro("beta", [](const PhraseModel& self) { return self.composer.settings.beta; })
      .def_prop_ro("dimensions",
                   [](const PhraseModel& self) { return self.composer.words->dimensions(); })
      .def("verbs",
           [](const PhraseModel& self) {
             const auto& keys = self.composer.verb_keys;
             return keys ? keys->strings() : Texts();
           })
      .def("parts", parts_of_verb)
      .def("use_encoder", encode_with)
      .def("compose", compose_phrases)
      .def("similarities", phrase_similarities)
      .def("neighbours", neighbours_of);
  module.def("open_verbs", open_verbs);
  module.def("is_verb_file", is_phrase_model_file);
}

}  // namespace syntagma::python
