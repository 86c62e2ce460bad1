// The demo's language: who does what to what, in eight topics.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "syntagma/core/random.hpp"

namespace syntagma {

struct DemoTopic {
  using Word = std::string_view;
  /// Topics 2i and 2i + 1 share verbs[0], in two senses; the other verbs have one sense.
  std::array<Word, 3> verbs;
  std::array<Word, 5> subjects;
  std::array<Word, 6> objects;
  std::array<Word, 3> adjectives, places;
};

constexpr std::size_t kDemoTopics = 8;
const DemoTopic& demo_topic(std::size_t topic);

/// What a sentence says. An empty word is left out.
struct DemoEvent {
  std::string_view subject, verb, object, adjective, place, second_object;
};

/// Each word but the verb strays to another topic with probability `noise`.
DemoEvent draw_event(std::size_t topic, double noise, Random& random);

enum class DemoVoice { active, passive, relative };

struct DemoSentence {
  std::string text, conllu;
};

/// The sentence and its parse, in Universal Dependencies.
DemoSentence express(const DemoEvent& event, DemoVoice voice);

}  // namespace syntagma
