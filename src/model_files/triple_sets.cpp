#include "model_files/triple_sets.hpp"

#include "store/slices.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {

TripleSet read_triple_set(const H5Reader& result) {
  TripleSet set{.corpus_ids = result.read<WordId>("corpus_ids"),
                .starts = result.read<std::uint32_t>("starts"),
                .wanted_verbs = static_cast<std::uint32_t>(result.integer("wanted_verbs"))};
  if (result.has_attribute("form")) set.form = static_cast<TripleForm>(result.integer("form"));
  const auto keys = result.read<std::uint8_t>("words");
  for (std::string_view rest = bytes_of<std::uint8_t>(keys); !rest.empty();)
    set.words.intern(take_line(rest));
  const auto cells = result.read_matrix<std::uint32_t>("triples");
  set.rows.reserve(cells.rows());
  for (std::size_t r = 0; r < cells.rows(); ++r)
    set.rows.push_back({{cells(r, 0), cells(r, 1), cells(r, 2)}, cells(r, 3)});
  return set;
}

}  // namespace syntagma
