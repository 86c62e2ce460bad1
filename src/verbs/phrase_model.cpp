#include "syntagma/verbs/phrase_model.hpp"

#include <algorithm>
#include <mutex>

#include "syntagma/corpus/word_keys.hpp"
#include "verbs/centring.hpp"

namespace syntagma {
namespace {

VerbLookup keeping_words(VerbLookup load) {
  if (!load) return load;
  struct Kept {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<const Verb>> words;
  };
  return [load = std::move(load), kept = std::make_shared<Kept>()](const std::string& key) {
    const std::lock_guard lock(kept->mutex);
    std::shared_ptr<const Verb>& word = kept->words[key];
    if (!word) word = load(key);
    return word;
  };
}

}  // namespace

void PhraseModel::use_encoder(const RowSource& encode) {
  composer.encode = encode;
  if (!has_encoder_words) return;
  composer.more_words = [encode, mean = composer.word_mean](std::span<const std::string> keys) {
    std::vector<std::string> lemmas;
    for (const std::string& key : keys) lemmas.emplace_back(split_key(key).lemma);
    Matrix rows = encode(lemmas);
    for (std::size_t r = 0; r < rows.rows(); ++r) to_word_space(rows.row(r), mean);
    return rows;
  };
}

void PhraseModel::use_pretrained(std::function<std::shared_ptr<const Space>()> load) {
  struct Once {
    std::mutex mutex;
    std::shared_ptr<const Space> space;
  };
  pretrained = [load = std::move(load), once = std::make_shared<Once>()] {
    const std::lock_guard lock(once->mutex);
    if (!once->space) once->space = load();
    return once->space;
  };
  composer.more_words = [all = pretrained](std::span<const std::string> keys) {
    const auto space = all();
    Matrix rows(keys.size(), space->dimensions());
    for (std::size_t r = 0; r < keys.size(); ++r)
      std::ranges::copy(vector_of_word(*space, keys[r]), rows.row(r).begin());
    return rows;
  };
}

void PhraseModel::keep_loaded() {
  for (VerbLookup* load :
       {&composer.verbs, &composer.adjectives.load, &composer.intransitives.load})
    *load = keeping_words(std::move(*load));
}

Composer PhraseModel::in_bulk(std::size_t backoff) const {
  Composer bulk = composer;
  bulk.settings.backoff = backoff;
  bulk.settings.skip_unknown = true;
  return bulk;
}

}  // namespace syntagma
