#include "syntagma/corpus/stopwords.hpp"

#include "formats/text_pieces.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/line_reader.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

// Inflected forms are listed too, for corpora that have no lemmas.
constexpr std::string_view kEnglishStopwords =
    // determiners and quantifiers
    "a an the this that these those each every either neither some any no all both few many much "
    "more most less least several such other others another same own enough "
    // pronouns
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his "
    "himself she her hers herself it its itself they them their theirs themselves one oneself who "
    "whom whose which what whoever whatever whichever someone somebody something anyone anybody "
    "anything everyone everybody everything nobody nothing none "
    // prepositions
    "about above across after against along among amongst around as at before behind below beneath "
    "beside besides between beyond by despite down during except for from in inside into near of "
    "off on onto out outside over per since than through throughout till to toward towards under "
    "until up upon via with within without "
    // conjunctions
    "and or but nor so yet if unless because although though while whereas whether when whenever "
    "where wherever why how "
    // auxiliaries, clitics and light verbs
    "be am is are was were been being have has had having do does did done doing can cannot could "
    "may might must shall should will would ought 's 're 've 'd 'll 'm n't not become becomes "
    "became becoming seem seems seemed get gets got "
    // adverbs of degree, time, place and connection
    "very too quite rather almost just only even also else again already always never ever often "
    "sometimes still now then once here there anywhere everywhere somewhere elsewhere nowhere "
    "however therefore thus hence moreover furthermore nevertheless otherwise instead indeed "
    "perhaps meanwhile thereby thereafter namely etc well yes";

void add_listed_words(StringIndex& list, std::string_view text) {
  for (const std::string_view word : pieces_of(text, " \t,")) list.intern(lower_case(word));
}

}  // namespace

const StringIndex& english_stopwords() {
  static const StringIndex list = [] {
    StringIndex words;
    add_listed_words(words, kEnglishStopwords);
    return words;
  }();
  return list;
}

StringIndex read_stopwords(const std::filesystem::path& path, const TextOptions& options) {
  StringIndex list;
  LineReader lines(path, options);
  for (std::string_view line; lines.next(line);) {
    if (!line.starts_with("# ")) add_listed_words(list, line);
  }
  return list;
}

bool is_stopword(const StringIndex& stopwords, std::string_view key) {
  return stopwords.find(split_key(key).lemma) || stopwords.find(key);
}

}  // namespace syntagma
