#include "syntagma/syntax/dependencies.hpp"

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

const char* phrase_label(Upos head) {
  switch (head) {
    case Upos::noun:
    case Upos::propn:
    case Upos::pron:
    case Upos::num:
      return "NP";
    case Upos::verb:
    case Upos::aux:
      return "VP";
    case Upos::adj:
      return "ADJP";
    case Upos::adv:
      return "ADVP";
    case Upos::adp:
      return "PP";
    default:
      return "XP";
  }
}

/// Words count from 1, and 0 stands above the roots.
class Projector {
 public:
  Projector(const ConlluSentence& sentence, const TreeSettings& settings)
      : tokens_(sentence.tokens), settings_(settings), members_(tokens_.size() + 1) {
    std::vector<bool> has_dependents(members_.size());
    for (const ConlluToken& token : tokens_) has_dependents[token.head] = true;
    const bool as_kelp =
        settings.projection == Projection::grct || settings.projection == Projection::lct;
    for (std::uint32_t word = 1; word < members_.size(); ++word) {
      const ConlluToken& own = token(word);
      if (as_kelp && own.upos == Upos::punct && own.head != 0 && !has_dependents[word]) continue;
      members_[own.head].push_back(word);
      members_[word].push_back(word);
    }
  }

  Tree build() && {
    tree_.reserve(3 * tokens_.size());
    struct Step {
      std::uint32_t word, head_member;
      std::size_t done = 0;
    };
    const bool binary = settings_.projection == Projection::phrases && !settings_.flat;
    for (std::vector<Step> path{{0, 0}};;) {
      const auto [word, head_member, done] = path.back();
      const auto& members = members_[word];
      if (binary && word != 0 && done > 0 && members[done - 1] > word) {
        tree_.add_node(phrase_label(token(word).upos), 2, members[done - 1] == head_member ? 1 : 0);
      }
      if (done < members.size()) {
        ++path.back().done;
        if (members[done] == word) {
          add_preterminal(token(word));
        } else {
          path.push_back({members[done], head_member_of(members[done])});
        }
      } else if (word != 0) {
        close(word, head_member);
        path.pop_back();
      } else {
        if (settings_.projection == Projection::dependency && !members.empty()) {
          tree_.add_node("ROOT", members.size(), 0);
        }
        return std::move(tree_);
      }
    }
  }

 private:
  const ConlluToken& token(std::uint32_t word) const { return tokens_[word - 1]; }

  /// The word itself, or the dependent whose head it takes. Under Universal Dependencies function
  /// words have no complement, since content words are the heads already.
  std::uint32_t head_member_of(std::uint32_t word) const {
    if (settings_.heads != HeadRule::semantic) return word;
    const auto first_of = [&](std::initializer_list<std::string_view> relations) {
      for (const std::string_view relation : relations) {
        for (const std::uint32_t member : members_[word]) {
          if (member != word && token(member).deprel == relation) return member;
        }
      }
      return word;
    };
    const ConlluToken& own = token(word);
    if (own.upos == Upos::aux || (own.upos == Upos::verb && own.lemma == "be")) {
      return first_of({"vc", "attr", "acomp", "prd", "oprd", "xcomp", "ccomp", "prep"});
    }
    if (own.upos == Upos::adp || own.deprel == "prep" || own.deprel == "agent") {
      return first_of({"pobj", "pcomp", "pmod", "prep"});
    }
    return first_of({"im", "sub"});  // CoNLL-2009's complements of "to" and of "that"
  }

  /// KeLP's label of a word, whose class is the first letter of its Penn tag.
  std::string lexical_label(const ConlluToken& word) const {
    const bool penn = settings_.english && !settings_.universal_tags &&
                      parse_tag(word.xpos) != Upos::none && word.xpos != tag_name(word.upos);
    return "LEX##" + word_key(word.lemma, penn ? lower_case(word.xpos)[0] : coarse_tag(word.upos));
  }

  TreeWord word_of(const ConlluToken& word) const {
    return {to_nfc(word.form), word_key(word.lemma, word.upos),
            static_cast<std::uint32_t>(&word - tokens_.data())};
  }

  /// Comes at the word's place among its dependents.
  void add_preterminal(const ConlluToken& word) {
    const bool grct = settings_.projection == Projection::grct;
    if (!grct && settings_.projection != Projection::phrases) return;
    tree_.add_word(grct ? lexical_label(word) : lower_case(word.form), word_of(word));
    tree_.add_node(grct ? "POS##" + tag_label(word, settings_) : tag_label(word, settings_), 1, 0);
  }

  /// Comes after all of the word's dependents.
  void close(std::uint32_t word, std::uint32_t head_member) {
    const auto& members = members_[word];
    const auto place = [&](std::uint32_t member) {
      return static_cast<std::size_t>(std::ranges::find(members, member) - members.begin());
    };
    const ConlluToken& own = token(word);
    if (settings_.projection == Projection::grct) {
      tree_.add_node("SYNT##" + std::string(own.deprel), members.size(), place(head_member));
    } else if (settings_.projection == Projection::lct) {
      tree_.add_node("POS##" + tag_label(own, settings_), 0, 0);
      tree_.add_node("SYNT##" + std::string(own.deprel), 0, 0);
      tree_.add_word(lexical_label(own), word_of(own), members.size() + 1);
    } else if (settings_.projection == Projection::dependency) {
      tree_.add_word(tag_label(own, settings_), word_of(own), members.size() - 1);
    } else if (!settings_.flat) {
      for (std::size_t k = place(word); k-- > 0;) {
        tree_.add_node(phrase_label(own.upos), 2, members[k] == head_member ? 0 : 1);
      }
    } else if (members.size() > 1) {
      tree_.add_node(phrase_label(own.upos), members.size(), place(head_member));
    }
  }

  std::span<const ConlluToken> tokens_;
  const TreeSettings& settings_;
  /// Of each word: its dependents and itself, in the order of the text.
  std::vector<std::vector<std::uint32_t>> members_;
  Tree tree_;
};

}  // namespace

std::string tag_label(const ConlluToken& token, const TreeSettings& settings) {
  const bool universal = token.xpos == "_" || (settings.universal_tags && token.upos != Upos::none);
  return std::string(universal ? tag_name(token.upos) : token.xpos);
}

Tree project_dependencies(const ConlluSentence& sentence, const TreeSettings& settings) {
  return Projector(sentence, settings).build();
}

}  // namespace syntagma
