// The reader's quick ways with usual lines and short sentences, against its plain ones.
#include <fmt/core.h>

#include "support/support.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/formats/conllu.hpp"

namespace syntagma {
namespace {

/// Every token and every refusal of a file, in order.
std::vector<std::string> conllu_events(const std::filesystem::path& file) {
  std::vector<std::string> events;
  const WarningScope quiet([](const std::string&) {});
  ConlluReader reader(file);
  for (ConlluSentence sentence;;) {
    try {
      if (!reader.next(sentence)) return events;
    } catch (const SentenceError& fault) {
      events.emplace_back(fault.what());
      continue;
    }
    for (const ConlluToken& t : sentence.tokens) {
      events.push_back(fmt::format("{}|{}|{}|{}|{}|{}|{}", sentence.line, t.form, t.lemma,
                                   tag_name(t.upos), t.xpos, t.head, t.deprel));
    }
  }
}

TEST(Conllu, UsualLinesReadAsAnyOthers) {
  Random random(1, "conllu");
  const auto cell = [&](std::size_t longest) {
    return std::string(1 + random.below(longest), 'w');
  };
  std::string usual, padded;  // a line that ends in a space is not a usual one
  for (int sentence = 0; sentence < 3000; ++sentence) {
    for (std::size_t id = 1, size = 1 + random.below(sentence % 50 == 0 ? 200 : 12); id <= size;
         ++id) {
      constexpr std::array kLemmas{"w", "be", "_", "<unknown>", "@card@", "@"};
      constexpr std::array kTags{"NOUN\tNN", "_\tVBZ", "_\tvbz", "VERB\t_", "_\t_"};
      constexpr std::array kRelations{"dep", "ROOT", "ROOTS", "Obj", "cop", "aux:pass", "_"};
      const auto any = [&](const auto& texts) { return texts[random.below(texts.size())]; };
      const std::size_t head = random.below(40) == 0 ? random.below(size + 3) : random.below(id);
      if (random.below(20) == 0) {
        const std::string aside = random.below(2) == 0
                                      ? "# a remark\n"
                                      : fmt::format("{0}-{0}\tw\t_\t_\t_\t_\t_\t_\t_\t_\n", id);
        usual += aside;
        padded += aside;
      }
      std::string line =
          fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t_\t{}", id, cell(12), any(kLemmas), any(kTags),
                      cell(30), head, any(kRelations), cell(40));
      if (random.below(15) == 0) {
        constexpr std::array kEdits{"", "\t", " ", "#", "\v", "\t\t", "_", "7", "-1"};
        line.replace(random.below(line.size()), random.below(3),
                     kEdits[random.below(kEdits.size())]);
      }
      usual += line + "\n";
      padded += line + " \n";
    }
    usual += '\n';
    padded += '\n';
  }
  const test::Scratch scratch;
  const std::vector<std::string> expected = conllu_events(scratch.write("in.conllu", padded));
  EXPECT_GT(expected.size(), 10'000U);
  EXPECT_TRUE(conllu_events(scratch.write("in.conllu", usual)) == expected);
}

TEST(Conllu, AFaultyHeadIsPlacedOnItsLineAmongSkippedOnes) {
  const std::string rest = "\ta\ta\tX\t_\t_\t", word = rest + "0\tdep\t_\t_\n";
  const test::Scratch scratch;
  const std::vector<std::string> events =
      conllu_events(scratch.write("in.conllu", "1" + word + "\n1" + word + "2-3" + word + "2" +
                                                   word + "3" + rest + "9\tdep\t_\t_\n"));
  ASSERT_EQ(events.size(), 2U);
  EXPECT_NE(events[1].find("in.conllu:6"), std::string::npos) << events[1];
}

TEST(Conllu, AChainOfAnyLengthIsATreeAndARingIsNot) {
  const test::Scratch scratch;
  for (const std::size_t size : {1, 2, 100, 255, 256, 300}) {
    for (const std::size_t last_head : {0, 1}) {
      std::string text;
      for (std::size_t id = 1; id <= size; ++id) {
        text +=
            fmt::format("{}\ta\ta\tX\t_\t_\t{}\tdep\t_\t_\n", id, id < size ? id + 1 : last_head);
      }
      const std::vector<std::string> events = conllu_events(scratch.write("in.conllu", text));
      ASSERT_EQ(events.size(), last_head == 0 ? size : 1);
      EXPECT_EQ(events[0].find("cycle") != std::string::npos, last_head == 1);
    }
  }
}

}  // namespace
}  // namespace syntagma
