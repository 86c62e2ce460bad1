#include "syntagma/syntax/heads.hpp"

#include <algorithm>
#include <optional>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/tags.hpp"

namespace syntagma {
namespace {

/// Steps are tried in turn and separated by spaces. A step takes the first child with any of its
/// labels, which are joined by |; it searches from the rule's side unless it starts with <.
struct CollinsRule {
  std::string_view parent;
  bool from_right;
  std::string_view steps;
};

constexpr std::string_view kNounSteps =
    "NN|NNP|NNPS|NNS|NX|POS|JJR <NP|NML $|ADJP|PRN CD JJ|JJS|RB|QP";

constexpr CollinsRule kCollinsRules[] = {
    {"NP", true, kNounSteps},
    {"VP", false, "TO VBD VBN MD VBZ VB VBG VBP VP ADJP NN NNS NP"},
    {"PP", true, "IN TO VBG VBN RP FW"},
    {"S", false, "TO IN VP S SBAR ADJP UCP NP"},
    {"ADJP", false, "NNS QP NN $ ADVP JJ VBN VBG ADJP JJR NP JJS DT FW RBR RBS SBAR RB"},
    {"ADVP", true, "RB RBR RBS FW ADVP TO CD JJR JJ IN NP JJS NN"},
    {"CONJP", true, "CC RB IN"},
    {"FRAG", true, ""},
    {"LST", true, "LS :"},
    {"NAC", false, "NN NNS NNP NNPS NP NAC EX $ CD QP PRP VBG JJ JJS JJR ADJP FW"},
    {"NML", true, kNounSteps},
    {"NX", true, kNounSteps},
    {"PRT", true, "RP"},
    {"QP", false, "$ IN NNS NN JJ RB DT CD NCD QP JJR JJS"},
    {"RRC", true, "VP NP ADVP ADJP PP"},
    {"SBAR", false, "WHNP WHPP WHADVP WHADJP IN DT S SQ SINV SBAR FRAG"},
    {"SBARQ", false, "SQ S SINV SBARQ FRAG"},
    {"SINV", false, "VBZ VBD VBP VB MD VP S SINV ADJP NP"},
    {"SQ", false, "VBZ VBD VBP VB MD VP SQ"},
    {"UCP", true, ""},
    {"WHADJP", false, "CC WRB JJ ADJP"},
    {"WHADVP", true, "CC WRB"},
    {"WHNP", false, "WDT WP WP$ WHADJP WHPP WHNP"},
    {"WHPP", true, "IN TO FW"},
};

template <class Test>
std::optional<std::size_t> search_children(std::span<const std::string_view> children,
                                           bool from_right, Test test) {
  for (std::size_t k = 0; k < children.size(); ++k) {
    const std::size_t child = from_right ? children.size() - 1 - k : k;
    if (test(children[child])) return child;
  }
  return std::nullopt;
}

bool is_not_punctuation(std::string_view label) { return parse_tag(label) != Upos::punct; }

std::size_t apply_rule(const CollinsRule& rule, std::span<const std::string_view> children) {
  for (std::string_view steps = rule.steps; !steps.empty();) {
    std::string_view step = take_piece(steps, ' ');
    const bool from_left = step.starts_with('<');
    if (from_left) step.remove_prefix(1);
    const auto found = search_children(children, rule.from_right && !from_left, [&](auto label) {
      for (std::string_view labels = step; !labels.empty();) {
        if (take_piece(labels, '|') == label) return true;
      }
      return false;
    });
    if (found) return *found;
  }
  return search_children(children, rule.from_right, is_not_punctuation).value_or(0);
}

}  // namespace

std::size_t collins_head(std::string_view parent, std::span<const std::string_view> children) {
  const auto* const rule = std::ranges::find(kCollinsRules, parent, &CollinsRule::parent);
  const std::size_t head = apply_rule(
      rule != std::end(kCollinsRules) ? *rule : CollinsRule{parent, false, ""}, children);
  // Of two conjuncts the first is the head.
  if (head < 2 || children[head - 1] != "CC") return head;
  return search_children(children.first(head - 1), true, is_not_punctuation).value_or(head);
}

std::size_t semantic_head(std::string_view parent, std::span<const std::string_view> children,
                          const std::vector<bool>& auxiliaries) {
  const std::size_t head = collins_head(parent, children);
  const std::string_view tag = children[head];
  if (tag == "POS" && head > 0) return collins_head(parent, children.first(head));

  // The first child from `begin` on with the first of the labels that any has.
  const auto complement = [&](std::size_t begin,
                              std::string_view labels) -> std::optional<std::size_t> {
    while (!labels.empty()) {
      const auto rest = children.subspan(begin);
      const auto found = std::ranges::find(rest, take_piece(labels, ' '));
      if (found != rest.end()) return begin + static_cast<std::size_t>(found - rest.begin());
    }
    return std::nullopt;
  };
  constexpr std::string_view kPredicates = "VP ADJP NP UCP PP SBAR S ADVP";
  if (parent == "PP" || parent == "WHPP") {
    if (tag == "PP") return head;
    // In "because of rain" and "years ago" the complement is not beside the rule's head.
    return complement(0, "NP WHNP S SBAR VP PP ADJP QP UCP NML ADVP").value_or(head);
  }
  if (parent == "SBAR") return complement(0, "S SQ SINV SBAR FRAG").value_or(head);
  if (tag != "TO" && tag != "MD" && tag != "IN" && !auxiliaries[head]) return head;
  if (!auxiliaries[head]) return complement(head + 1, "VP").value_or(head);
  // In "is the dog a puppy" the subject comes between the copula and its complement.
  if (const auto subject = complement(head + 1, "NP");
      subject && (parent == "SQ" || parent == "SINV")) {
    return complement(*subject + 1, kPredicates)
        .value_or(complement(0, "VP ADJP").value_or(*subject));
  }
  return complement(head + 1, kPredicates).value_or(head);
}

bool has_head_rule(std::string_view label) {
  // Collins's table has these too, with the first child as the head.
  return label == "PRN" || label == "INTJ" || label == "X" ||
         std::ranges::count(kCollinsRules, label, &CollinsRule::parent) > 0;
}

}  // namespace syntagma
