#include <algorithm>

#include "fuzz/fuzz.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/edit_distance.hpp"
#include "syntagma/syntax/parses.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma::fuzz {

void trees(std::string_view bytes) {
  const TreeSettings choices[] = {{},
                                  {.raw_labels = true, .flat = true},
                                  {.heads = HeadRule::right, .documents = true, .view = "2"},
                                  {.heads = HeadRule::left, .english = false, .view = "grct"}};
  const auto path = saved("trees", bytes);
  for (const TreeSettings& settings : choices) {
    const auto read = accepted([&] { return read_tree_file(path, settings); });
    if (!read) continue;
    require(unpack_trees(pack_trees(*read)) == *read, "stored trees come back unchanged");
    for (const Tree& tree : *read) {
      const std::string printed = to_brackets(tree, bytes.size() % 2 == 0);
      require(accepted([&] { return parse_brackets(printed, {.raw_labels = true}); }).has_value(),
              "a printed tree can be read");
    }
    if (read->empty() || bytes.size() > 300) continue;
    const Tree &first = read->front(), &last = read->back();
    require(edit_distance(first, first) == 0 &&
                edit_distance(first, last) == edit_distance(last, first),
            "an edit distance is symmetric, and 0 from a tree to itself");
  }
  accepted([&] {
    std::vector<Parse> parses = read_parses(path, {});
    match_parses(parses, std::vector<std::string_view>(parses.size(), "Dogs bark."), path);
    require(std::ranges::none_of(parses, &Tree::empty, &Parse::tree), "each text gets a tree");
    return true;
  });
}

}  // namespace syntagma::fuzz
