#include "syntagma/corpus/encoder.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "corpus/pair_finder.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMaxReportedFaults = 5;

bool separates_words(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string label_list(const std::set<std::string>& labels) {
  constexpr std::size_t kLongest = 400;
  const std::string list = labels.empty() ? "none" : fmt::to_string(fmt::join(labels, ", "));
  const std::size_t cut = list.find(", ", kLongest);
  return cut == std::string::npos ? list : list.substr(0, cut) + ", ...";
}

}  // namespace

void LabelSample::add(const ConlluSentence& sentence) {
  if (++sentences_ > 50) return;
  for (const ConlluToken& token : sentence.tokens) {
    const std::string_view tag = token.upos == Upos::none ? token.xpos : tag_name(token.upos);
    if (tag != "_") tags.emplace(tag);
    if (sentence.has_heads && token.deprel != "_") relations.emplace(token.deprel);
  }
}

std::string LabelSample::describe() const {
  return fmt::format("tags found: {}; relations found: {}", label_list(tags),
                     label_list(relations));
}

void CorpusEncoder::add(const std::filesystem::path& path, CorpusFormat format,
                        const std::optional<TextPiece>& piece) {
  file_ = path;
  const std::size_t first_sentence = partition_.sentences.size();
  const std::size_t first_token = partition_.sentences.tokens.size();
  const std::size_t first_triple = partition_.triples.size();
  // Pieces are decoded when they are cut.
  const TextOptions options = piece ? TextOptions{.encoding = "UTF-8"} : options_;
  try {
    if (format == CorpusFormat::conllu) {
      ConlluReader reader(path, options, piece);
      reader.follow(scheme_, piece ? declared_corpus_columns(path, options_) : "");
      add_conllu(reader);
    } else {
      TextStream stream(path, options, piece);
      add_text(stream);
    }
  } catch (const InputError&) {
    spellings_to_ids(first_token, first_triple);  // the caller may go on with other files
    throw;
  }
  spellings_to_ids(first_token, first_triple);
  count_words(first_sentence);
}

void CorpusEncoder::add_word(std::string_view lemma, char tag) {
  partition_.sentences.tokens.push_back(spellings_.get(lemma, tag, [&] {
    constexpr std::size_t kMostWaitingBytes = 1 << 17;
    if (new_keys_.size() > kMostWaitingBytes) look_up_new_keys();
    assign_word_key(key_, lemma, tag);
    new_key_ends_.push_back(new_keys_.append(key_).size());
    return static_cast<std::uint32_t>(ids_.size() + new_key_ends_.size() - 1);
  }));
}

void CorpusEncoder::look_up_new_keys() {
  std::vector<std::string_view> keys;
  for (std::size_t begin = 0; const std::size_t end : new_key_ends_) {
    keys.emplace_back(new_keys_.data() + begin, end - begin);
    begin = end;
  }
  const std::vector<WordId> ids = partition_.vocabulary.intern_all(keys);
  ids_.insert(ids_.end(), ids.begin(), ids.end());
  new_keys_.clear();
  new_key_ends_.clear();
}

void CorpusEncoder::spellings_to_ids(std::size_t first_token, std::size_t first_triple) {
  look_up_new_keys();
  for (WordId& token : std::span(partition_.sentences.tokens).subspan(first_token))
    token = ids_[token];
  for (TripleOccurrence& found : std::span(partition_.triples).subspan(first_triple)) {
    Triple& t = found.triple;
    t = {ids_[t.subject], ids_[t.verb], ids_[t.object]};
  }
}

// In a pass of its own, since reading drives the counts out of the cache.
void CorpusEncoder::count_words(std::size_t first_sentence) {
  const Sentences& sentences = partition_.sentences;
  Vocabulary& vocabulary = partition_.vocabulary;
  last_sentence_.resize(vocabulary.size());
  for (std::size_t s = first_sentence; s < sentences.size(); ++s) {
    const auto number = static_cast<std::uint32_t>(s + 1);
    for (const WordId id : sentences[s]) {
      ++vocabulary.counts[id];
      vocabulary.documents[id] += std::exchange(last_sentence_[id], number) != number ? 1 : 0;
    }
  }
}

void CorpusEncoder::end_sentence() {
  Sentences& sentences = partition_.sentences;
  // With room for one more sentence, so that the array never doubles past the limit.
  if (sentences.tokens.size() + kMaxSentenceTokens > kMaxPartitionTokens) {
    throw InputError({file_}, "the file unpacks to more text than one task may hold",
                     "set corpus.piece_bytes below the file's size");
  }
  if (sentences.tokens.size() == sentences.starts.back()) return;
  sentences.starts.push_back(static_cast<std::uint32_t>(sentences.tokens.size()));
}

void CorpusEncoder::add_conllu(ConlluReader& reader) {
  TripleFinder finder;
  for (ConlluSentence sentence;;) {
    try {
      if (!reader.next(sentence)) return;
    } catch (const SentenceError& fault) {
      if (!skip_faults_) throw;
      if (++partition_.skipped <= kMaxReportedFaults) partition_.faults.emplace_back(fault.what());
      continue;
    }
    partition_.labels.add(sentence);
    for (const ConlluToken& token : sentence.tokens)
      spellings_.prefetch(token.lemma, coarse_tag(token.upos));
    const std::vector<FoundTriple> pairs =
        pairs_ ? find_pairs(sentence) : std::vector<FoundTriple>();
    const std::span<const FoundTriple> found = pairs_ ? pairs : finder.find(sentence);
    for (const ConlluToken& token : sentence.tokens) add_word(token.lemma, coarse_tag(token.upos));
    const WordId* words = partition_.sentences.tokens.data() + partition_.sentences.starts.back();
    const auto number = static_cast<std::uint32_t>(partition_.sentences.size());
    for (const FoundTriple& t : found) {
      partition_.triples.push_back(
          {{words[t.subject], words[t.verb], words[t.object]}, number, t.verb});
      partition_.plain.push_back(t.plain ? 1 : 0);
      if (t.loose_particle && scheme_.particles == Particles::apart) ++partition_.loose_particles;
    }
    end_sentence();
  }
}

// Works in blocks and not in lines, since one line may be the whole corpus.
void CorpusEncoder::add_text(TextStream& stream) {
  const Sentences& sentences = partition_.sentences;
  std::size_t line = stream.location().line;
  std::string text;
  for (bool more = true; more;) {
    more = stream.append_to(text);
    if (!more) text += '\n';
    const std::size_t size = text.size();
    text.append(kTextPadding, '\0');
    std::size_t start = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (i - start > kMaxWordBytes) {
        throw InputError({file_, line},
                         fmt::format("a word is longer than {} bytes", kMaxWordBytes),
                         "plain text must have spaces between its words");
      }
      if (!separates_words(text[i])) continue;
      if (i > start) {
        if (sentences.tokens.size() - sentences.starts.back() == kTextSentenceWords) end_sentence();
        add_word(std::string_view(text).substr(start, i - start), '\0');
      }
      start = i + 1;
      if (text[i] == '\n') {
        end_sentence();
        ++line;
      }
    }
    text.resize(size);
    text.erase(0, start);
  }
}

}  // namespace syntagma
