#include "syntagma/corpus/demo.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "corpus/demo/grammar.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kDemoShards = 4, kDemoRaters = 5;

constexpr std::string_view kDemoNotice =
    "Everything in this folder is synthetic. `syntagma demo-data` generated it from a small "
    "grammar\n"
    "in which run, draw, beat and raise have two senses each. The ratings and labels come from "
    "that\n"
    "grammar and from random noise, not from people, so scores on them say nothing about "
    "language.\n";

DemoVoice draw_voice(Random& random) {
  const double lot = random.uniform();
  return lot < 0.7 ? DemoVoice::active : lot < 0.9 ? DemoVoice::passive : DemoVoice::relative;
}

long noisy_rating(double mean, Random& random) {
  return std::clamp(std::lround(mean + 0.8 * random.normal()), 1L, 7L);
}

std::string demo_corpus(std::size_t sentences, Random random) {
  std::string text = "# source = synthetic, from `syntagma demo-data`\n";
  for (std::size_t i = 0; i < sentences; ++i) {
    const DemoEvent event = draw_event(random.below(kDemoTopics), 0.1, random);
    text += express(event, draw_voice(random)).conllu;
  }
  return text;
}

/// An ambiguous verb in one of its senses, against a verb for that sense and one for the other.
std::string demo_senses(Random random) {
  std::string text = "participant verb subject object landmark input hilo\n";
  for (std::size_t item = 0; item < 5 * kDemoTopics; ++item) {
    const std::size_t topic = item % kDemoTopics;
    const DemoTopic& words = demo_topic(topic);
    const std::string_view object = words.objects[random.below(words.objects.size())];
    for (const bool fits : {true, false}) {
      const std::string_view landmark = demo_topic(fits ? topic : topic ^ 1).verbs[1];
      for (std::size_t rater = 1; rater <= kDemoRaters; ++rater) {
        text += fmt::format("synthetic{} {} {} {} {} {} {}\n", rater, words.verbs[0],
                            words.subjects[item / kDemoTopics], object, landmark,
                            noisy_rating(fits ? 6 : 2, random), fits ? "HIGH" : "LOW");
      }
    }
  }
  return text;
}

/// Half of the pairs are in one topic; the others are in the two topics that share a verb.
std::string demo_pairs(Random random) {
  std::string text = "annotator subject1 verb1 object1 subject2 verb2 object2 score\n";
  for (std::size_t item = 0; item < 10 * kDemoTopics; ++item) {
    const std::size_t topic = item / 10;
    const bool alike = item % 2 == 0;
    const DemoEvent a = draw_event(topic, 0, random);
    const DemoEvent b = draw_event(alike ? topic : topic ^ 1, 0, random);
    const double mean =
        (alike ? 5 : 2) + (a.subject == b.subject ? 1 : 0) + (a.object == b.object ? 1 : 0);
    for (std::size_t rater = 1; rater <= kDemoRaters; ++rater) {
      text += fmt::format("synthetic{} {} {} {} {} {} {} {}\n", rater, a.subject, a.verb, a.object,
                          b.subject, b.verb, b.object, noisy_rating(mean, random));
    }
  }
  return text;
}

/// The second sentence is the first with some words replaced. A replacement from the same topic
/// costs the pair a little of its similarity, and one from another topic much.
void write_demo_task(const std::filesystem::path& stem, std::size_t pairs, Random random) {
  std::string table = "id\ta\tb\tlabel\n", parses;
  for (std::size_t pair = 1; pair <= pairs; ++pair) {
    const std::size_t topic = random.below(kDemoTopics);
    const DemoEvent a = draw_event(topic, 0, random), near = draw_event(topic, 0, random);
    const DemoEvent far = draw_event((topic + 2 + 2 * random.below(3)) % kDemoTopics, 0, random);
    const double change = random.uniform();
    DemoEvent b = a;
    double label = 5;
    for (const auto slot : {&DemoEvent::subject, &DemoEvent::verb, &DemoEvent::object,
                            &DemoEvent::adjective, &DemoEvent::place}) {
      if (random.uniform() > change) continue;
      const bool strays = random.uniform() < change;
      b.*slot = (strays ? far : near).*slot;
      if (b.*slot != a.*slot) label -= strays ? 1 : 0.4;
    }
    const DemoVoice voice = draw_voice(random);
    const DemoSentence first = express(a, voice);
    const DemoSentence second = express(b, random.uniform() < 0.85 ? voice : draw_voice(random));
    table += fmt::format("synthetic{}\t{}\t{}\t{:.1f}\n", pair, first.text, second.text, label);
    parses += fmt::format("# newdoc id = synthetic{0}a\n{1}# newdoc id = synthetic{0}b\n{2}", pair,
                          first.conllu, second.conllu);
  }
  write_file(stem.native() + ".tsv", table);
  write_file(stem.native() + ".conllu", parses);
}

}  // namespace

void write_demo_data(const std::filesystem::path& folder, std::size_t sentences,
                     std::uint64_t seed) {
  std::filesystem::create_directories(folder);
  write_file(folder / "SYNTHETIC.txt", kDemoNotice);
  for (std::size_t shard = 0; shard < kDemoShards; ++shard) {
    write_file(folder / fmt::format("corpus-{}.conllu", shard),
               demo_corpus((sentences + shard) / kDemoShards, {seed, "demo-corpus", shard}));
  }
  write_file(folder / "senses.txt", demo_senses({seed, "demo-senses"}));
  write_file(folder / "pairs.txt", demo_pairs({seed, "demo-pairs"}));
  write_demo_task(folder / "train", 200, {seed, "demo-train"});
  write_demo_task(folder / "test", 100, {seed, "demo-test"});
}

}  // namespace syntagma
