// Bracketed trees as they are written: Penn Treebank files, and the example files of SVM-light-TK
// and KeLP. The syntax layer gives the labels their meaning.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/formats/line_reader.hpp"

namespace syntagma {

/// A bracket, or a run of words inside one.
struct Bracket {
  std::string label;                    ///< with \( and \) unescaped; words are joined by a space
  std::vector<std::uint32_t> children;  ///< places in the tree's list
  bool bare = false;                    ///< words without a bracket of their own
  bool spaced = false;                  ///< white space follows the label, as in "(HYPH )"
  bool padded = false;                  ///< a space stands before the label, as in "( the fox )"
};

/// Reads trees in any layout. Between them, lines that start with #, *, ; or % are comments,
/// and XML tags are passed over, as is an id with a tab after it. A bracket that is plainly a word
/// or a tag, as in "(-LRB- ()" or "pupil(s)", is read as -LRB- or -RRB-.
class PennReader {
 public:
  /// `text` outlives the reader and begins at `start`.
  PennReader(std::string_view text, Location start);
  /// Reads from `lines`, which outlives the reader, as far as each tree needs.
  explicit PennReader(LineReader& lines);
  PennReader(const PennReader&) = delete;
  PennReader& operator=(const PennReader&) = delete;

  /// The next tree in pre-order, so its root is first; false at the end. Throws InputError, at the
  /// line where the tree began, if brackets do not balance or it is past a limit.
  bool next(std::vector<Bracket>& tree);

  /// Where the last tree began.
  const Location& location() const { return began_; }
  /// Its id, from before a tab or from a comment "# id = ..." or "# sent_id = ..."; or empty.
  const std::string& id() const { return id_; }

 private:
  enum class Scan { closed, unclosed, needs_text, too_large };

  bool read_on();
  std::size_t skip_beside_tree(bool starts_line);
  void skip_comment();
  bool skip_to_tree();
  Scan scan_text(std::vector<Bracket>& tree, bool escapes);
  Scan scan(std::vector<Bracket>& tree, bool escapes);
  Location locate(std::size_t offset);

  LineReader* lines_ = nullptr;
  std::string held_;  ///< whole lines of those
  std::string_view text_;
  std::size_t at_ = 0, counted_ = 0;
  Location counted_to_, began_;
  Location outermost_;  ///< of the last tree that was not indented
  bool first_ = true, warned_of_ids_ = false;
  std::string id_;
};

/// One line of an SVM-light-TK or KeLP file. Its vectors and strings are left out.
struct TreeExample {
  struct View {
    std::string name;  ///< KeLP's, as in |BT:grct|; else empty
    std::string_view brackets;
  };
  std::string label;  ///< several are sorted and joined by spaces; of "rating:4.5", the number
  std::vector<View> views;
};

/// Throws InputError if the line has no tree or one is not closed by |ET|.
TreeExample parse_tree_example(std::string_view line, const Location& where);

/// The length of what stands before the tree in a line such as "17\t(S ...)"; 0 for any other line.
std::size_t tree_id_length(std::string_view line);

/// Of a bracket around a whole parse: ROOT, TOP, S1 or none.
bool is_wrapper_label(std::string_view label);

/// Whether a line is blank or one of PennReader's comments.
bool is_tree_comment(std::string_view line);

}  // namespace syntagma
