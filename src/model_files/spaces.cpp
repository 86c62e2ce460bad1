#include "syntagma/model_files/spaces.hpp"

namespace syntagma {

void write_space(H5Writer& file, const Space& space, const std::string& vectors,
                 const std::string& labels) {
  if (space.labels.size() != space.vectors.rows()) throw std::logic_error("a row has no label");
  file.write_matrix(vectors, space.vectors);
  file.write_strings(labels, space.labels.strings());
  file.label_axis(vectors, 0, labels);
}

Space read_space(const H5Reader& file, const std::string& vectors, const std::string& labels) {
  return {StringIndex(file.read_strings(labels)), file.read_matrix(vectors)};
}

}  // namespace syntagma
