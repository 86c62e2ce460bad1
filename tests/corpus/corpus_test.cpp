#include <algorithm>

#include "corpus/relations.hpp"
#include "support/parsed.hpp"
#include "support/support.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/corpus/encoder.hpp"
#include "syntagma/corpus/stopwords.hpp"
#include "syntagma/corpus/triple_finder.hpp"
#include "syntagma/corpus/triple_listing.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/compress.hpp"

namespace syntagma {
namespace {

using test::parsed;
using test::refuses;
using Strings = std::vector<std::string>;

Partition encoded(const std::string& text, CorpusFormat format, bool skip_faults = false) {
  const test::Scratch scratch;
  CorpusEncoder encoder({}, skip_faults);
  encoder.add(scratch.write("corpus", text), format);
  return encoder.partition();
}

/// The triples of a sentence, the plain ones marked with "!".
std::string triples_of(const std::string& words) {
  const Partition partition = encoded(parsed(words), CorpusFormat::conllu);
  std::string text;
  for (std::size_t i = 0; i < partition.triples.size(); ++i) {
    const Triple& t = partition.triples[i].triple;
    for (const WordId id : {t.subject, t.verb, t.object}) {
      text += std::string(split_key(partition.vocabulary.words[id]).lemma) + " ";
    }
    text.back() = partition.plain[i] != 0 ? '!' : '.';
  }
  return text;
}

TEST(Words, AKeyIsALowerCasedLemmaAndACoarseTag) {
  EXPECT_EQ(word_key("Write", parse_tag("VERB")), "write::v");
  EXPECT_EQ(word_key("Paris", parse_tag("nnp")), "paris::n");
  EXPECT_EQ(word_key("be", Upos::aux), "be::x");
  EXPECT_EQ(word_key("Dog", Upos::none), "dog");
  EXPECT_EQ(split_key("std::vector::n").lemma, "std::vector");
  EXPECT_EQ(split_key("std::vector").tag, '\0');
  EXPECT_TRUE(is_content_word("fast::r"));
  EXPECT_FALSE(is_content_word("the::x"));
}

TEST(Words, StopwordsMatchByLemmaOrKey) {
  const test::Scratch scratch;
  const StringIndex list = read_stopwords(scratch.write("stop", "# a comment\nDer, die\ncan::v"));
  EXPECT_TRUE(is_stopword(list, "der::x") && is_stopword(list, "die") &&
              is_stopword(list, "can::v"));
  EXPECT_FALSE(is_stopword(list, "can::n") || is_stopword(list, "comment"));
  EXPECT_TRUE(is_stopword(english_stopwords(), "have::v"));
}

TEST(Triples, AreFoundUnderBothLabelSets) {
  const std::pair<std::string, std::string> cases[] = {
      {"dog/NN/2/nsubj bite/VBZ/0/root man/NNP/2/obj", "dog bite man!"},
      {"dog/NN/2/nsubj bite/VBZ/0/root man/NN/2/dobj", "dog bite man!"},
      {"it/PRP/2/nsubj bite/VBZ/0/root man/NN/2/dobj", ""},
      // Passives.
      {"man/NN/3/nsubjpass be/VBD/3/auxpass bite/VBN/0/root by/IN/3/agent dog/NN/4/pobj",
       "dog bite man."},
      {"man/NN/3/nsubj:pass be/VBD/3/aux:pass bite/VBN/0/root by/IN/5/case dog/NN/3/obl:agent",
       "dog bite man."},
      {"man/NN/3/nsubjpass be/VBD/3/auxpass give/VBN/0/root book/NN/3/dobj", ""},
      // Relative clauses.
      {"dog/NN/0/root that/WDT/3/nsubj bite/VBZ/1/relcl man/NN/3/dobj", "dog bite man."},
      {"man/NN/0/root whom/WP/4/obj dog/NN/4/nsubj bite/VBZ/1/acl:relcl", "dog bite man."},
      {"man/NN/0/root dog/NN/3/nsubj bite/VBZ/1/relcl", "dog bite man."},
      {"town/NN/0/root where/WRB/4/advmod dog/NN/4/nsubj bite/VBZ/1/relcl", ""},
      {"town/NN/0/root dog/NN/3/nsubj live/VBZ/1/relcl in/IN/3/prep", ""},
      // Participles.
      {"dog/NN/0/root bite/VBG/1/acl man/NN/2/obj", "dog bite man."},
      {"man/NN/0/root bite/VBN/1/acl by/IN/2/agent dog/NN/3/pobj", "dog bite man."},
      {"plan/NN/0/root to/TO/3/mark bite/VB/1/acl man/NN/3/obj", ""},
      {"bite/VBG/4/advcl man/NN/1/obj dog/NN/4/nsubj run/VBD/0/root", "dog bite man."},
      // Shared subjects and conjoined nouns.
      {"dog/NN/2/nsubj run/VBD/0/root bite/VBD/2/conj man/NN/3/obj", "dog bite man."},
      {"dog/NN/2/nsubj run/VBD/0/root it/PRP/4/nsubj bite/VBD/2/conj man/NN/4/obj", ""},
      {"dog/NN/2/nsubj try/VBD/0/root bite/VB/2/xcomp man/NN/3/obj", "dog bite man."},
      {"boy/NN/2/nsubj tell/VBD/0/root dog/NN/2/obj bite/VB/2/xcomp man/NN/4/obj",
       "boy tell dog!dog bite man."},
      {"dog/NN/4/nsubj cat/NN/1/conj rat/NN/2/conj bite/VBZ/0/root man/NN/4/obj",
       "dog bite man!cat bite man.rat bite man."}};
  for (const auto& [words, expected] : cases) EXPECT_EQ(triples_of(words), expected) << words;
}

TEST(Triples, ThePlainOnesAloneAreThoseOfTheFullSearch) {
  Random random(1, "parses");
  std::vector<std::string_view> relations = {"", "_", "det", "obj:lvc", "nsubj:outer", "nsubj:xy"};
  for (const auto& [name, relation] : kTripleRelations) {
    const bool own = relation == TripleRelation::subject || relation == TripleRelation::object;
    relations.insert(relations.end(), own ? 8 : 1, name);
  }
  const auto plain = [](std::span<const FoundTriple> triples) {
    std::vector<std::array<std::uint32_t, 4>> kept;
    for (const FoundTriple& t : triples) {
      if (t.plain) kept.push_back({t.subject, t.verb, t.object, t.loose_particle ? 1U : 0U});
    }
    return kept;
  };
  TripleFinder finder;
  std::size_t found = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    ConlluSentence sentence;
    sentence.has_heads = true;
    sentence.tokens.resize(1 + random.below(trial % 100 == 0 ? 300 : 30));
    for (std::size_t i = 0; ConlluToken & token : sentence.tokens) {
      token.lemma = random.below(8) == 0 ? "which" : "word";
      token.xpos = random.below(2) == 0 ? "VBN" : "_";
      token.upos = std::array{Upos::verb, Upos::noun, Upos::propn, Upos::adp}[random.below(4)];
      token.head = static_cast<std::uint32_t>(random.below(std::min<std::size_t>(++i, 5)));
      token.deprel = relations[random.below(relations.size())];
    }
    const auto expected = plain(finder.find(sentence));
    const std::span<const FoundTriple> quick = finder.find_plain(sentence);
    ASSERT_EQ(quick.size(), expected.size());
    ASSERT_EQ(plain(quick), expected);
    found += expected.size();
  }
  EXPECT_GT(found, 500U);
}

TEST(Triples, AreChosenByCountThenRarerNounThenSpelling) {
  Vocabulary vocabulary;
  for (const char* key : {"eat::v", "see::v", "use::v", "b::n", "a::n", "rare::n"}) {
    vocabulary.add(key, key[0] == 'r' ? 1 : 9, 1);
  }
  std::vector<CountedTriple> triples = {{{5, 0, 3}, 2}, {{3, 0, 3}, 2}, {{4, 0, 3}, 2},
                                        {{5, 0, 5}, 2}, {{3, 1, 3}, 2}, {{5, 0, 5}, 1},
                                        {{3, 2, 3}, 3}, {{3, 2, 4}, 1}};
  sum_triples(triples);
  const std::vector<CountedTriple> best = best_triples(triples, vocabulary, 2, 3);
  const TripleSet set = choose_verbs(best, vocabulary, Strings{"absent::v", "see::v"}, 2);
  Strings labels;
  for (std::size_t row = 0; row < set.rows.size(); ++row) labels.push_back(set.label(row));
  EXPECT_EQ(labels, (Strings{"b::n see::v b::n", "rare::n eat::v rare::n", "a::n eat::v b::n",
                             "b::n eat::v b::n"}));
  EXPECT_EQ(set.wanted_verbs, 1U);
  EXPECT_EQ(set.rows_of(1)[0].count, 3U);
  EXPECT_EQ(TripleLookup(set).find({4, 0, 3}), 2U);
  EXPECT_FALSE(TripleLookup(set).find({5, 0, 3}));
  EXPECT_EQ(choose_verbs(best, vocabulary, {}, 0).verbs(), 3U);
}

TEST(Triples, LabelsThatYieldNoneAreNamed) {
  const test::Scratch scratch;
  const std::filesystem::path file =
      scratch.write("de.conllu", parsed("Hund/NN/2/sb beißt/VVFIN/0/root Mann/NN/2/oa"));
  EXPECT_TRUE(refuses([&] { list_triples({&file, 1}, true); }, {"VVFIN", "oa, root, sb"}));
  scratch.write("de.conllu", parsed("dog/NN/_/_ bite/VB/_/_ man/NN/_/_"));
  EXPECT_TRUE(refuses([&] { list_triples({&file, 1}, true); }, {"NOUN, VERB", "found: none"}));
  scratch.write("de.conllu", parsed("dog/_/2/nsubj bite/_/0/root man/_/2/obj"));
  EXPECT_TRUE(refuses([&] { list_triples({&file, 1}, true); }, {"tags found: none", "nsubj"}));
}

TEST(Encoding, PlainTextHasOrdinaryWordsAndCountsSentences) {
  const std::string long_word(2000, 'x');
  const Partition partition =
      encoded("<unk> The the\n\n\tnan a\u00a0b  " + long_word + " the", CorpusFormat::text);
  EXPECT_EQ(partition.vocabulary.words.strings(),
            (Strings{"<unk>", "the", "nan", "a\u00a0b", long_word}));
  EXPECT_EQ(partition.sentences.starts, (std::vector<std::uint32_t>{0, 3, 7}));
  EXPECT_EQ(partition.vocabulary.counts[1], 3U);
  EXPECT_EQ(partition.vocabulary.documents[1], 2U);
  EXPECT_TRUE(refuses([] { encoded("a\n" + std::string(1 << 18, 'x'), CorpusFormat::text); },
                      {":2:", "longer"}));
}

TEST(Encoding, WordsThatToolsReserveAreOrdinaryInAParse) {
  EXPECT_EQ(
      encoded("1 </s> </s> NOUN _ _ _ _ _ _\n2 null null NOUN _ _ _ _ _ _\n"
              "3 std::n std::n VERB _ _ _ _ _ _\n4 É _ X _ _ _ _ _ _\n5 e\u0301 _ X _ _ _ _ _ _\n",
              CorpusFormat::conllu)
          .vocabulary.words.strings(),
      (Strings{"</s>::n", "null::n", "std::n::v", "é::x"}));
}

TEST(Encoding, FaultySentencesAreSkippedOnlyOnRequest) {
  const std::string text = parsed("a/NN/0/root") + parsed("b/NN/9/dep") + parsed("c/NN/0/root");
  EXPECT_TRUE(refuses([&] { encoded(text, CorpusFormat::conllu); }, {":3:", "out of range"}));
  const Partition partition = encoded(text, CorpusFormat::conllu, true);
  EXPECT_EQ(partition.vocabulary.words.strings(), (Strings{"a::n", "c::n"}));
  EXPECT_EQ(partition.skipped, 1U);
  EXPECT_NE(partition.faults.at(0).find(":3:"), std::string::npos);
}

TEST(Encoding, MergedVocabulariesAreRankedByCountThenSpelling) {
  Vocabulary all = encoded("wordiness wordinesr b", CorpusFormat::text).vocabulary;
  EXPECT_EQ(all.add("é", 1, 1), 3U);
  EXPECT_EQ(all.add("b", 2, 1), 2U);
  EXPECT_EQ(all.rank(), (std::vector<WordId>{2, 1, 0, 3}));
  EXPECT_EQ(all.counts[0], 3U);
  EXPECT_EQ(all.documents[0], 2U);
  EXPECT_EQ(all.match("b::n"), 0U);
}

TEST(CorpusFiles, TheFormatIsDetectedOrRefused) {
  const test::Scratch scratch;
  const auto detect = [&](const std::string& text) {
    return detect_corpus_format(scratch.write("corpus.txt", text), {});
  };
  EXPECT_EQ(detect("# text = a\n" + parsed("a/NN/0/root")), CorpusFormat::conllu);
  // The first word's line begins just before the end of a block.
  for (const std::string& start :
       {std::string((1 << 21) - 6, '\n'), std::string(1 << 21, '#') + "\n"}) {
    EXPECT_EQ(detect(start + parsed("a/NN/0/root")), CorpusFormat::conllu);
  }
  EXPECT_EQ(detect("1 a a NOUN NN _ 0 root _ _\n"), CorpusFormat::conllu);
  EXPECT_EQ(detect("1 man and 2 dogs walked 3 miles a day\n"), CorpusFormat::text);
  EXPECT_TRUE(refuses([&] { detect("dogs\tNNS\tdog\n"); }, {"columns", "corpus.format"}));
  EXPECT_TRUE(refuses([&] { detect("(S (NP (NN dog)))\n"); }, {"trees"}));
}

TEST(CorpusFiles, WhatIsNotRunningTextIsRefusedForWhatItIs) {
  const test::Scratch scratch;
  const auto detect = [&](const std::string& text) {
    return detect_corpus_format(scratch.write("corpus.txt", text), {});
  };
  const std::pair<std::string, std::string_view> refused[] = {
      {"cats NNS B-NP\nnap VBP B-VP\n", "corpus.columns"},
      {"Ada\tB-PER\nnaps\tO\n", "corpus.columns"},
      {"der ART\nalte ADJA\nKater NE\nruht VVFIN\nhier PTKVZ\n", "corpus.columns"},
      {"{\"body\": \"cats nap\"}\n", "JSON"},
      {"[\n  {\"body\": \"cats nap\"}\n]\n", "JSON"},
      {"cats/NNS nap/VBP ./.\n", "tag joined"},
      {"1\tcats nap\n2\tdogs dig holes\n", "number before"},
      {"(s (np (nns cats)) (vp (vbp nap)))\n", "trees"},
      {"<doc id=\"1\">\ncats nap\n</doc>\n", "markup"}};
  for (const auto& entry : refused) {
    EXPECT_TRUE(refuses([&] { detect(entry.first); }, {entry.second, "corpus.format"}))
        << entry.first;
  }
  for (const char* text : {"cats nap .\ndogs dig .\n", "<s> cats nap </s>\n", "I nap\nI dig\n",
                           "1,000 cats nap\n", "[1] cats nap\n", "CATS GO TO BED\nDOGS DIG\n"}) {
    EXPECT_EQ(detect(text), CorpusFormat::text) << text;
  }
  EXPECT_EQ(detect("# global.columns = FORM UPOS\ncats\tNOUN\n"), CorpusFormat::conllu);
  EXPECT_EQ(detect("<s>\n" + parsed("a/NN/0/root")), CorpusFormat::conllu);
}

Partition encoded_in_pieces(const std::filesystem::path& file, CorpusFormat format,
                            std::size_t bytes) {
  CorpusEncoder encoder({}, false);
  cut_corpus_file(file, format, {}, bytes, [&](const CorpusPiece& piece) {
    EXPECT_LT(piece.text.size(), 2 * bytes + 1);
    const std::string packed = compress_quickly(piece.text);
    const ByteRange range =
        piece.offset ? ByteRange{*piece.offset, piece.text.size()} : ByteRange{.copy = packed};
    encoder.add(file, format, TextPiece{range, {file, piece.first_line}});
  });
  return encoder.partition();
}

TEST(CorpusFiles, ManyWordsInAnyCaseAreNumberedAsTheyFirstAppear) {
  const test::Scratch scratch;
  CorpusEncoder encoder({}, false);
  Vocabulary plain;
  std::vector<WordId> tokens;
  for (const int step : {7, 11}) {
    std::string text;
    for (int i = 0; i < 40'000; ++i) {
      const std::string number = std::to_string(i * step % 30'011);
      text += (i % 3 == 0 ? "Word" : "word") + number + (i % 20 == 0 ? '\n' : ' ');
      tokens.push_back(plain.add("word" + number, 1, 0));
    }
    encoder.add(scratch.write("text", text), CorpusFormat::text);
  }
  EXPECT_TRUE(encoder.partition().sentences.tokens == tokens);
  EXPECT_TRUE(encoder.partition().vocabulary.words.strings() == plain.words.strings());
  EXPECT_TRUE(encoder.partition().vocabulary.counts == plain.counts);
}

TEST(CorpusFiles, TheSentencesBeforeAFaultKeepTheirWords) {
  const test::Scratch scratch;
  CorpusEncoder encoder({}, false);
  const auto bad =
      scratch.write("bad", parsed("Dog/NN/0/root dog/NN/1/dep cat/NN/1/dep") + "1\tx\n");
  EXPECT_THROW(encoder.add(bad, CorpusFormat::conllu), InputError);
  encoder.add(scratch.write("good", parsed("cat/NN/0/root")), CorpusFormat::conllu);
  EXPECT_EQ(encoder.partition().sentences.tokens, (std::vector<WordId>{0, 0, 1, 1}));
}

TEST(CorpusFiles, PiecesHaveTheSentencesAndLineNumbersOfTheWhole) {
  const test::Scratch scratch;
  std::string text;
  for (int i = 0; i < 5000; ++i) text += parsed("é/NN/0/root w" + std::to_string(i) + "/NN/1/dep");
  const Partition whole = encoded(text, CorpusFormat::conllu);
  for (const std::string& bytes : {text, "\357\273\277" + text, compress_quickly(text)}) {
    const Partition cut = encoded_in_pieces(scratch.write("c", bytes), CorpusFormat::conllu, 9000);
    EXPECT_TRUE(cut.sentences.tokens == whole.sentences.tokens);
    EXPECT_TRUE(cut.sentences.starts == whole.sentences.starts);
  }
  const auto faulty = scratch.write("c", text + "rubbish");
  EXPECT_TRUE(refuses([&] { encoded_in_pieces(faulty, CorpusFormat::conllu, 9000); }, {":15001:"}));
}

TEST(CorpusFiles, EveryPieceIsReadByTheFilesHeaderAndEndsWithASentence) {
  const test::Scratch scratch;
  std::string text = "# global.columns = UPOS FORM\n";
  for (int i = 0; i < 2000; ++i) text += "<s>\nNOUN\tcat\nVERB\tnap\n</s>\n";
  const Partition cut = encoded_in_pieces(scratch.write("c", text), CorpusFormat::conllu, 9000);
  EXPECT_EQ(cut.vocabulary.words.strings(), (Strings{"cat::n", "nap::v"}));
  EXPECT_EQ(cut.sentences.size(), 2000U);
}

TEST(CorpusFiles, EveryWordOfOneEndlessLineIsCounted) {
  const test::Scratch scratch;
  std::string text;
  for (int i = 0; i < 400'000; ++i) text += "some words ";
  const Partition cut = encoded_in_pieces(scratch.write("c", text), CorpusFormat::text, 1 << 20);
  EXPECT_EQ(cut.vocabulary.counts, (std::vector<std::uint64_t>{400'000, 400'000}));
  EXPECT_EQ(cut.sentences[0].size(), kTextSentenceWords);
}

std::uint64_t occurrences_in(const TripleListing& listing) {
  std::uint64_t sum = 0;
  for (const CountedTriple& t : listing.triples) sum += t.count;
  return sum;
}

// The expected figures are those of an independent implementation in Python.
TEST(RealCorpora, HaveTheReferencesTokensAndPlainTriples) {
  SKIP_WITHOUT_DATA();
  const std::filesystem::directory_iterator folder(test::data_path("wikipedia"));
  const std::vector<std::filesystem::path> files(begin(folder), end(folder));
  const TripleListing listing = list_triples(files, false);
  EXPECT_EQ(listing.tokens, 36'465'339U);
  EXPECT_EQ(listing.sentences, 1'367'810U);
  EXPECT_EQ(listing.triples.size(), 399'364U);
  EXPECT_EQ(occurrences_in(listing), 435'525U);
  EXPECT_EQ(listing.lemmas[listing.triples[0].triple.verb], "incorporate");
  EXPECT_EQ(listing.triples[0].count, 176U);

  const std::filesystem::path ewt = test::data_path("treebanks/ewt/en_ewt-ud-dev.conllu");
  EXPECT_EQ(occurrences_in(list_triples({&ewt, 1}, false)), 130U);
}

}  // namespace
}  // namespace syntagma
