// Streams, lines, Unicode and CoNLL-U.
#include "support/support.hpp"
#include "syntagma/formats/conllu.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

using namespace std::string_literals;
using test::refuses;
using TextLines = std::vector<std::string>;

TextLines lines_of(const std::string& bytes, const TextOptions& options = {}) {
  const test::Scratch scratch;
  LineReader reader(scratch.write("in.txt", bytes), options);
  TextLines lines;
  for (std::string_view line; reader.next(line);) {
    lines.emplace_back(line);
    EXPECT_EQ(reader.line_number(), lines.size());
  }
  return lines;
}

TEST(Text, IsTheSameHoweverItWasSaved) {
  for (const std::string& bytes :
       {"a\n\né\n"s, "a\n\né"s, "a\r\n\r\né\r\n"s, "a\r\ré\r"s, "a\r\r\n\r\r\né"s,
        "\357\273\277a\n\n\357\273\277é\n"s, "\377\376a\0\r\0\n\0\n\0\351\0"s,
        "\376\377\0a\0\n\0\n\0\351"s, "\377\376\0\0a\0\0\0\n\0\0\0\n\0\0\0\351\0\0\0"s,
        "\0\0\376\377\0\0\0a\0\0\0\n\0\0\0\n\0\0\0\351"s}) {
    EXPECT_EQ(lines_of(bytes), (TextLines{"a", "", "é"})) << bytes;
  }
}

TEST(Text, CharactersAndLineEndsSurviveBlockBoundaries) {
  for (std::size_t padding = (1 << 17) - 9; padding < (1 << 17) + 2; ++padding) {
    const std::string first = std::string(padding, 'x') + "😀";
    EXPECT_TRUE(lines_of(first + "\r\nz") == (TextLines{first, "z"})) << padding;
  }
}

TEST(Text, ItsOpeningCanBeSeenBeforeItIsRead) {
  const test::Scratch scratch;
  std::string text;
  for (int i = 0; i < 300'000; ++i) text += std::to_string(i) + "\n";
  LineReader reader(scratch.write("in.txt", text));
  const std::string opening(reader.opening());
  EXPECT_TRUE(text.starts_with(opening) && opening.ends_with('\n') && opening.size() < text.size());
  std::string read;
  for (std::string_view line; reader.next(line);) read.append(line).push_back('\n');
  EXPECT_TRUE(read == text);
}

TEST(Text, ItsOpeningReachesPastBlankLinesAndComments) {
  const test::Scratch scratch;
  const std::string blank(2'000'000, '\n'), text = blank + "# a\n" + blank + "b\n";
  LineReader reader(scratch.write("in.txt", text));
  EXPECT_TRUE(reader.opening([](std::string_view line) { return line.starts_with('#'); }) == text);
  LineReader endless(scratch.write("endless", std::string(kMaxLineBytes, '\n') + blank + "b"));
  EXPECT_TRUE(refuses([&] { endless.opening(); }, {"64 MiB have only blank lines"}));
}

TEST(Text, AByteOrderMarkOverridesTheEncoding) {
  EXPECT_EQ(lines_of("\uFEFFé", {.encoding = "latin1"}), TextLines{"é"});
  EXPECT_EQ(lines_of("\377\376\351\0"s, {.encoding = "latin1"}), TextLines{"é"});
  EXPECT_EQ(lines_of("\377\351", {.encoding = "latin1"}), TextLines{"ÿé"});
}

TEST(Text, StrayBytesAreWindows1252InEnglishOnly) {
  TextLines warnings;
  const WarningScope scope([&](const std::string& text) { warnings.push_back(text); });
  EXPECT_EQ(lines_of("é\n\x93\xe9\x80\x9f.\xe9"), (TextLines{"é", "“速.é"}));
  EXPECT_EQ(lines_of("\x80 \x9f \x94 \x81 \xff"), TextLines{"€ Ÿ ” \u0081 ÿ"});
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_NE(warnings[0].find("in.txt:2"), std::string::npos);
  EXPECT_TRUE(refuses([] { lines_of("a\n\xe9", {.english = false}); }, {":2:", "`encoding`"}));
  EXPECT_EQ(lines_of("\xe9", {.encoding = "cp1251"}), TextLines{"й"});
  EXPECT_TRUE(refuses([] { lines_of("a", {.encoding = "klingon"}); }, {"klingon"}));
}

TEST(Text, WhatIsNotTextIsRefused) {
  const test::Scratch scratch;
  EXPECT_TRUE(refuses([] { lines_of(""); }, {"empty"}));
  EXPECT_TRUE(refuses([] { lines_of(" \n\n"); }, {"empty"}));
  EXPECT_TRUE(refuses([] { lines_of("\n<!DOCTYPE html>\n<p>404"); }, {"HTML"}));
  EXPECT_TRUE(refuses([] { lines_of("a\nb\0"s); }, {":2:", "NUL"}));
  EXPECT_TRUE(refuses([] { lines_of("\377\376a\0b"s); }, {"UTF-16"}));
  EXPECT_TRUE(refuses([] { lines_of(std::string(kMaxLineBytes + 1, 'x')); }, {":1:", "longer"}));
  EXPECT_TRUE(refuses([&] { read_text_file(scratch.path()); }, {"folder"}));
  EXPECT_TRUE(
      refuses([&] { read_text_file(scratch.path() / "absent"); }, {"absent", "No such file"}));
}

TEST(Unicode, CaseAndCompositionDoNotMakeANewWord) {
  EXPECT_EQ(lower_case("Dog"), "dog");
  EXPECT_EQ(lower_case("CAFE\u0301"), "caf\u00e9");
  EXPECT_EQ(lower_case("CAF\u00c9"), "caf\u00e9");
  EXPECT_EQ(lower_case("I\u0307"), lower_case("\u0130"));
  EXPECT_EQ(to_nfc("E\u0301"), "\u00c9");
  EXPECT_TRUE(has_letter("3-й"));
  EXPECT_FALSE(has_letter("3–4"));
}

/// Each sentence as "lemma/UPOS/XPOS/head/deprel ...", after "[id]" if it starts a document.
TextLines conllu_summary(const std::string& bytes) {
  const test::Scratch scratch;
  ConlluReader reader(scratch.write("in.conllu", bytes));
  TextLines sentences;
  for (ConlluSentence sentence; reader.next(sentence);) {
    std::string text = sentence.starts_document ? "[" + sentence.document_id + "]" : "";
    for (const ConlluToken& t : sentence.tokens) {
      text += " " + std::string(t.lemma) + "/" + std::string(tag_name(t.upos)) + "/" +
              std::string(t.xpos) + "/" + std::to_string(t.head) + "/" + std::string(t.deprel);
    }
    sentences.push_back(text + sentence.text);
  }
  return sentences;
}

TEST(Conllu, FollowsTheSpecification) {
  EXPECT_EQ(conllu_summary("# newdoc id = a\n\n# newdoc id = b\n# text = x = y\n# text_en = z\n"
                           "1-2\tab\t_\t_\t_\t_\t_\t_\t_\t_\n"
                           "1\t#\t#\tSYM\t_\t_\t2\tdep\t_\t_\n"
                           "2\t10 000\t10 000\tNUM\tCD\t_\t0\troot\t_\t_\n"
                           "2.1\tgo\tgo\tVERB\t_\t_\t_\t_\t2:conj\t_\n"
                           "3\t_\t_\tX\t_\t_\t2\tdep\t_\t_\n\n# newdoc\n"),
            (TextLines{"[a]", "[b] #/SYM/_/2/dep 10 000/NUM/CD/0/root _/X/_/2/depx = y", "[]"}));
}

TEST(Conllu, DialectsReadTheSame) {
  const std::string expected = " be/AUX/VBZ/2/aux run/VERB/VBG/0/root";
  for (const std::string text :
       {"1\tis\tbe\tAUX\tVBZ\t_\t2\taux\t_\t_\n2\trunning\trun\tVERB\tVBG\t_\t0\tROOT\t_\t_\n",
        "1 is be aux vbz _ 2 AUX _ _\n2  running run verb vbg _ 0 root _ _ \n",
        "1\tis\tbe\tVB\tVBZ\t_\t2\taux\n2\trunning\trun\t_\tVBG\t_\t0\troot\n"}) {
    EXPECT_EQ(conllu_summary("\n" + text + " \n\n" + text), TextLines(2, expected));
  }
}

TEST(Conllu, EmptyNodesMayComeFirstAndInsideARange) {
  const std::string empty = "\t_\t_\t_\t_\t_\t_\t_\t_\t_\n";
  EXPECT_EQ(conllu_summary("0.1" + empty + "1-2" + empty + "1\ta\ta\tX\t_\t_\t0\troot\t_\tA=b c\n" +
                           "1.10" + empty + "2\tb\tb\tX\t_\t_\t1\tflat:name\t_\t_\n"),
            TextLines{" a/X/_/0/root b/X/_/1/flat:name"});
}

TEST(Conllu, AHeaderNamesTheColumns) {
  EXPECT_EQ(
      conllu_summary("# global.columns = ID FORM NER UPOS XPOS FEATS HEAD DEPREL DEPS MISC MWE\n"
                     "1 a O X _ _ 0 root _ _ *\n"),
      TextLines{" a/X/_/0/root"});
  EXPECT_EQ(conllu_summary("# global.columns = FORM XPOS LEMMA\n-DOCSTART- -X- O\n"
                           "Go\tVV\tgo\n!\tSENT\t!\n2\tCD\t@card@\n"),
            (TextLines{" go/VERB/VV/0/_ !/PUNCT/SENT/0/_", " 2/NUM/CD/0/_"}));
}

TEST(Conllu, AMissingLemmaIsTheFormWithOneWarning) {
  std::size_t warnings = 0;
  const WarningScope scope([&](const std::string&) { ++warnings; });
  EXPECT_EQ(conllu_summary("1 Dogs _ NOUN _ _ _ _ _ _\n2 bark _ VERB _ _ _ _ _ _\n"),
            TextLines{" Dogs/NOUN/_/0/_ bark/VERB/_/0/_"});
  EXPECT_EQ(warnings, 1U);
}

TEST(Conllu, ASentenceMayBeAsLongAsTheLimit) {
  std::string text;
  for (std::size_t i = 1; i <= kMaxSentenceTokens; ++i) {
    text += std::to_string(i) + " a a X _ _ " + std::to_string(i - 1) + " dep _ _\n";
  }
  EXPECT_EQ(conllu_summary(text).size(), 1U);
  EXPECT_TRUE(refuses([&] { conllu_summary(text + "100001 a a X _ _ 1 dep _ _\n"); },
                      {":100001:", "100000 words"}));
}

TEST(Conllu, SentencesSurviveBlockBoundaries) {
  std::string text;
  for (int i = 0; i < 5000; ++i) text += "1 a a X _ _ 0 root _ _\n2 b b X _ _ 1 dep _ _\n\n";
  EXPECT_TRUE(conllu_summary(text) == TextLines(5000, " a/X/_/0/root b/X/_/1/dep"));
}

TEST(Conllu, AFaultIsRefusedAtItsLineAndReadingCanGoOn) {
  const std::pair<std::string, std::string_view> faults[] = {
      {"2\tb\tb\tX\t_\t_\t1\tde", "8 columns"},     {"2 b b X _ _ 4 dep _ _", "out of range"},
      {"2 b b X _ _ 3 dep _ _", "cycle"},           {"2 b b X _ _ -1 dep _ _", "not a number"},
      {"2 b b X _ _ _ dep _ _", "only some words"}, {"1 b b X _ _ 0 root _ _", "blank line"}};
  for (const auto& [line, cause] : faults) {
    const test::Scratch scratch;
    ConlluReader reader(scratch.write(
        "in.conllu",
        "1 a a X _ _ 0 root _ _\n" + line + "\n3 c c X _ _ 2 dep _ _\n\n1 d d X _ _ 0 root _ _"));
    ConlluSentence sentence;
    EXPECT_TRUE(refuses([&] { reader.next(sentence); }, {"in.conllu:2:", cause}));
    ASSERT_TRUE(reader.next(sentence));
    EXPECT_EQ(sentence.tokens[0].form, "d");
    EXPECT_EQ(sentence.line, 5U);
  }
}

}  // namespace
}  // namespace syntagma
