#include "syntagma/stages/vectors/vector_export.hpp"

#include <fmt/core.h>

#include "syntagma/core/space_builder.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/formats/word_vectors.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

Space rows_named(const Space& space, const Texts& names) {
  SpaceBuilder chosen(space.dimensions());
  for (const std::string& typed : names) {
    const std::string name = lower_case(typed);
    bool found = false;
    for (std::uint32_t r = 0; r < space.labels.size(); ++r) {
      const std::string_view label = space.labels[r];
      if (label != name && split_key(label).lemma != name) continue;
      found = true;
      chosen.add(label, space.vectors.row(r));
    }
    if (!found) {
      throw InputError(fmt::format("'{}' has no vector", typed),
                       suggest(name, space.labels.strings()));
    }
  }
  return std::move(chosen).finish();
}

}  // namespace

void export_vectors(const Artifact& space, const ExportRequest& request) {
  auto chosen = load_space(space);
  if (!request.only.empty()) chosen = std::make_shared<Space>(rows_named(*chosen, request.only));
  if (request.format == "hdf5")
    return write_h5(request.output, [&](H5Writer& file) { write_space(file, *chosen); });
  using enum VectorFormat;
  const bool binary = request.format == "word2vec-binary";
  write_word_vectors(request.output, *chosen,
                     request.format == "tsv" ? tsv
                     : binary                ? word2vec_binary
                                             : word2vec_text);
}

}  // namespace syntagma
