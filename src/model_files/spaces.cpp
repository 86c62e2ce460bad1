#include "syntagma/model_files/spaces.hpp"

namespace syntagma {

void write_space(H5Writer& file, const Space& space, const std::string& vectors,
                 const std::string& labels) {
  if (space.labels.size() != space.vectors.rows()) throw std::logic_error("a row has no label");
  file.write_matrix(vectors, space.vectors);
  file.write_strings(labels, space.labels.strings());
  file.label_axis(vectors, 0, labels);
  if (!space.encoder) return;
  file.write_table(vectors + "_encoder",
                   ResultTable()
                       .add("model", Texts{space.encoder->model})
                       .add("layer", Integers{space.encoder->layer})
                       .add("fingerprint", Texts{space.encoder->fingerprint}));
}

Space read_space(const H5Reader& file, const std::string& vectors, const std::string& labels) {
  Space space{StringIndex(file.read_strings(labels)), file.read_matrix(vectors)};
  if (file.has(vectors + "_encoder")) {
    const ResultTable named = file.read_table(vectors + "_encoder");
    space.encoder = {named.texts("model").at(0), static_cast<int>(named.integers("layer").at(0)),
                     named.texts("fingerprint").at(0)};
  }
  return space;
}

}  // namespace syntagma
