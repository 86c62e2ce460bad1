// How a file of the CoNLL family differs from CoNLL-U: in its columns, its tags or its relations.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {

/// What becomes of a verb's particle: "kündigen", "ankündigen" or "give_up".
enum class Particles { apart, prefix, suffix };

/// In the order of Particles.
std::vector<std::string> particle_choices();

struct ConllScheme {
  std::string columns;       ///< as for ConllColumns; if empty, the file's header or else CoNLL-U's
  std::string tag_map;       ///< as for LabelMap, to universal or Penn tags
  std::string relation_map;  ///< as for LabelMap
  Particles particles = Particles::apart;
};

/// Renames labels, whatever their case, by entries such as "sb=nsubj, oa=obj". A name that ends in
/// * stands for all that begin so. A whole name wins, and then the longest beginning.
class LabelMap {
 public:
  /// Throws InputError for an entry that is not NAME=LABEL.
  explicit LabelMap(std::string_view entries = {});
  /// The same, but also throws if a new label is no universal or Penn tag.
  static LabelMap of_tags(std::string_view entries);

  /// In lower case.
  const std::vector<std::pair<std::string, std::string>>& entries() const { return entries_; }
  /// The new label, or else `label` itself.
  std::string_view operator()(std::string_view label) const;

 private:
  std::vector<std::pair<std::string, std::string>> entries_;
};

/// Columns named in their order, as in "ID FORM LEMMA XPOS NER HEAD DEPREL". Those with other names
/// than CoNLL-U's are passed over, and a last "..." allows any number more.
class ConllColumns {
 public:
  /// Throws InputError, at `where`, if there is no FORM or a name comes twice.
  ConllColumns(std::string_view names, const Location& where);
  bool operator==(const ConllColumns&) const = default;

  /// Whether lines need no rearranging.
  bool is_standard() const;
  bool numbers_words() const { return places_[0].has_value(); }

  /// The cells of a line, between tabs or else spaces; none if their number is wrong.
  std::vector<std::string_view> split(std::string_view line) const;
  /// Those cells as a line of CoNLL-U. `number` is the word's, if no column has it.
  std::string rearrange(const std::vector<std::string_view>& cells, std::size_t number) const;
  std::size_t count() const { return count_; }

 private:
  std::array<std::optional<std::size_t>, 8> places_;  ///< of CoNLL-U's first eight columns
  std::size_t count_ = 0;
  bool open_ended_ = false;
};

/// What the header of CoNLL-U Plus, "# global.columns = ...", says among the comments that `text`
/// begins with; empty if it is not there.
std::string declared_columns(std::string_view text);

/// Whether a line is XML around sentences, such as <s> or <text id="1">.
bool is_markup_line(std::string_view line);

}  // namespace syntagma
