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
    for (std::size_t id = 1, size = 1 + random.below(12); id <= size; ++id) {
      std::string line = fmt::format("{}\t{}\t{}\tNOUN\tNN\t{}\t{}\tdep\t_\t{}", id, cell(12),
                                     cell(12), cell(50), random.below(id), cell(50));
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
