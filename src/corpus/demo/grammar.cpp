#include "corpus/demo/grammar.hpp"

#include <fmt/core.h>

#include <vector>

#include "syntagma/formats/tags.hpp"

namespace syntagma {
namespace {

constexpr std::array<DemoTopic, kDemoTopics> kTopicWords = {{
    {{"run", "manage", "direct"},
     {"owner", "executive", "founder", "partner", "merchant"},
     {"company", "hotel", "shop", "factory", "agency", "business"},
     {"profitable", "regional", "private"},
     {"city", "market", "district"}},
    {{"run", "execute", "compile"},
     {"computer", "server", "programmer", "machine", "laptop"},
     {"program", "script", "query", "routine", "simulation", "test"},
     {"parallel", "recursive", "digital"},
     {"cluster", "network", "lab"}},
    {{"draw", "sketch", "paint"},
     {"artist", "child", "illustrator", "student", "designer"},
     {"picture", "portrait", "landscape", "cartoon", "figure", "diagram"},
     {"colourful", "abstract", "detailed"},
     {"studio", "gallery", "classroom"}},
    {{"draw", "attract", "entertain"},
     {"show", "festival", "concert", "circus", "parade"},
     {"crowd", "audience", "visitor", "tourist", "spectator", "fan"},
     {"eager", "noisy", "loyal"},
     {"park", "square", "theatre"}},
    {{"beat", "defeat", "challenge"},
     {"team", "player", "boxer", "club", "runner"},
     {"rival", "champion", "opponent", "favourite", "holder", "contender"},
     {"unbeaten", "strong", "former"},
     {"stadium", "final", "league"}},
    {{"beat", "whisk", "mix"},
     {"cook", "chef", "baker", "apprentice", "caterer"},
     {"egg", "cream", "batter", "butter", "sauce", "dough"},
     {"fresh", "sweet", "thick"},
     {"kitchen", "bowl", "bakery"}},
    {{"raise", "rear", "tend"},
     {"farmer", "shepherd", "rancher", "breeder", "villager"},
     {"lamb", "calf", "goat", "horse", "pig", "hen"},
     {"healthy", "young", "hardy"},
     {"valley", "barn", "meadow"}},
    {{"raise", "collect", "invest"},
     {"charity", "bank", "campaign", "trust", "treasurer"},
     {"money", "fund", "capital", "donation", "sum", "revenue"},
     {"annual", "extra", "modest"},
     {"appeal", "quarter", "auction"}},
}};

std::string present_tense(std::string_view verb) {
  return std::string(verb) + (verb.ends_with("ch") || verb.ends_with('x') ? "es" : "s");
}

std::string past_participle(std::string_view verb) {
  if (verb == "run") return "run";
  if (verb == "draw") return "drawn";
  if (verb == "beat") return "beaten";
  return std::string(verb) + (verb.ends_with('e') ? "d" : "ed");
}

/// Words are added from left to right, and attached once their heads exist.
class DemoParse {
 public:
  std::size_t word(std::string_view lemma, std::string_view xpos, std::string form = "") {
    tokens_.push_back({form.empty() ? std::string(lemma) : std::move(form), lemma, xpos});
    return tokens_.size();
  }

  void attach(std::size_t word, std::string_view relation, std::size_t head) {
    tokens_[word - 1].relation = relation;
    tokens_[word - 1].head = head;
  }

  /// "the [adjective] noun", after a preposition or "and" if there is one.
  std::size_t noun_phrase(std::string_view noun, std::string_view adjective = "",
                          std::string_view opener = "") {
    const std::size_t head =
        tokens_.size() + 2 + (adjective.empty() ? 0 : 1) + (opener.empty() ? 0 : 1);
    if (opener == "and") {
      attach(word(opener, "CC"), "cc", head);
    } else if (!opener.empty()) {
      attach(word(opener, "IN"), "case", head);
    }
    attach(word("the", "DT"), "det", head);
    if (!adjective.empty()) attach(word(adjective, "JJ"), "amod", head);
    return word(noun, "NN");
  }

  DemoSentence sentence() const {
    std::string text, lines;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const auto& [form, lemma, xpos, relation, head] = tokens_[i];
      text += (i == 0 ? "" : " ") + form;
      lines += fmt::format("{}\t{}\t{}\t{}\t{}\t_\t{}\t{}\t_\t_\n", i + 1, form, lemma,
                           lemma == "be" ? "AUX" : tag_name(parse_tag(xpos)), xpos, head, relation);
    }
    return {text, fmt::format("# text = {}\n{}\n", text, lines)};
  }

 private:
  struct Token {
    std::string form;
    std::string_view lemma, xpos, relation = "root";
    std::size_t head = 0;
  };
  std::vector<Token> tokens_;
};

}  // namespace

const DemoTopic& demo_topic(std::size_t topic) { return kTopicWords.at(topic); }

DemoEvent draw_event(std::size_t topic, double noise, Random& random) {
  const auto draw = [&](auto DemoTopic::*list) {
    const auto& words =
        demo_topic(random.uniform() < noise ? random.below(kDemoTopics) : topic).*list;
    return words[random.below(words.size())];
  };
  DemoEvent event{draw(&DemoTopic::subjects), demo_topic(topic).verbs[random.below(3)],
                  draw(&DemoTopic::objects),  draw(&DemoTopic::adjectives),
                  draw(&DemoTopic::places),   draw(&DemoTopic::objects)};
  if (random.uniform() < 0.4) event.adjective = {};
  if (random.uniform() < 0.4) event.place = {};
  if (random.uniform() < 0.85 || event.second_object == event.object) event.second_object = {};
  return event;
}

DemoSentence express(const DemoEvent& event, DemoVoice voice) {
  DemoParse parse;
  const auto objects = [&] {
    const std::size_t object = parse.noun_phrase(event.object, event.adjective);
    if (!event.second_object.empty()) {
      parse.attach(parse.noun_phrase(event.second_object, "", "and"), "conj", object);
    }
    return object;
  };
  std::size_t verb = 0, root = 0;
  if (voice == DemoVoice::passive) {
    const std::size_t object = objects();
    const std::size_t auxiliary = event.second_object.empty() ? parse.word("be", "VBZ", "is")
                                                              : parse.word("be", "VBP", "are");
    root = verb = parse.word(event.verb, "VBN", past_participle(event.verb));
    parse.attach(object, "nsubj:pass", verb);
    parse.attach(auxiliary, "aux:pass", verb);
    parse.attach(parse.noun_phrase(event.subject, "", "by"), "obl:agent", verb);
  } else {
    const std::size_t noun = parse.noun_phrase(event.subject);
    const std::size_t subject = voice == DemoVoice::relative ? parse.word("that", "WDT") : noun;
    root = verb = parse.word(event.verb, "VBZ", present_tense(event.verb));
    parse.attach(subject, "nsubj", verb);
    parse.attach(objects(), "obj", verb);
    if (voice == DemoVoice::relative) parse.attach(verb, "acl:relcl", root = noun);
  }
  if (!event.place.empty()) parse.attach(parse.noun_phrase(event.place, "", "in"), "obl", verb);
  parse.attach(parse.word(".", "."), "punct", root);
  return parse.sentence();
}

}  // namespace syntagma
