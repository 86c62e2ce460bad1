#include "syntagma/formats/tags.hpp"

#include <array>

#include "formats/text_pieces.hpp"

namespace syntagma {
namespace {

/// In the order of Upos: each universal tag, then the Penn and older tags that stand for it.
constexpr std::array<std::string_view, 18> kTagSpellings = {
    "_",
    "ADJ JJ JJR JJS AFX",
    "ADP IN RP",
    "ADV RB RBR RBS WRB",
    "AUX MD",
    "CCONJ CONJ CC",
    "DET DT PDT",
    "INTJ UH",
    "NOUN NN NNS N",
    "NUM CD",
    "PART PRT POS TO",
    "PRON PRP PRP$ WP WP$ WDT EX",
    "PROPN NNP NNPS",
    "PUNCT . , : `` '' \" ( ) -LRB- -RRB- HYPH NFP",
    "SCONJ",
    "SYM $ #",
    "VERB VB VBD VBG VBN VBP VBZ V",
    "X FW LS ADD GW XX SPACE _SP"};

/// A hash table built by the compiler, since every token of a corpus is looked up.
class TagTable {
 public:
  constexpr TagTable() {
    for (std::size_t tag = 1; tag < kTagSpellings.size(); ++tag) {
      for (std::string_view rest = kTagSpellings[tag]; !rest.empty();) {
        const std::string_view spelling = take_piece(rest, ' ');
        const std::size_t slot = slot_of(pack(spelling));
        keys_[slot] = pack(spelling);
        tags_[slot] = static_cast<Upos>(tag);
      }
    }
  }

  Upos find(std::string_view tag) const {
    return tag.size() > 8 ? Upos::none : tags_[slot_of(pack(tag))];
  }

 private:
  static constexpr std::uint64_t pack(std::string_view tag) {
    std::uint64_t key = 0;
    for (const char c : tag) {
      key = key << 8 | static_cast<unsigned char>(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
    }
    return key;
  }

  constexpr std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = key * 0x9e3779b97f4a7c15ULL >> 55;
    while (keys_[slot] != 0 && keys_[slot] != key) slot = (slot + 1) % keys_.size();
    return slot;
  }

  std::array<std::uint64_t, 512> keys_{};
  std::array<Upos, 512> tags_{};
};

constexpr TagTable kTagTable;

}  // namespace

Upos parse_tag(std::string_view tag) { return kTagTable.find(tag); }

std::string_view tag_name(Upos tag) {
  const std::string_view spellings = kTagSpellings[static_cast<std::size_t>(tag)];
  return spellings.substr(0, spellings.find(' '));
}

}  // namespace syntagma
