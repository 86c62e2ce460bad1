#include "syntagma/model_files/spaces.hpp"

namespace syntagma {

void write_space(H5Writer& file, const Space& space, const std::string& vectors,
                 const std::string& labels) {
  if (space.labels.size() != space.vectors.rows()) throw std::logic_error("a row has no label");
  file.write_matrix(vectors, space.vectors);
  file.write_strings(labels, space.labels.strings());
  file.label_axis(vectors, 0, labels);
  if (space.encoder) write_encoder_name(file, *space.encoder, vectors + "_encoder");
}

Space read_space(const H5Reader& file, const std::string& vectors, const std::string& labels) {
  return {StringIndex(file.read_strings(labels)), file.read_matrix(vectors),
          read_encoder_name(file, vectors + "_encoder")};
}

void write_encoder_name(H5Writer& file, const EncoderName& name, const std::string& table) {
  file.write_table(table, ResultTable()
                              .add("model", Texts{name.model})
                              .add("layer", Integers{name.layer})
                              .add("fingerprint", Texts{name.fingerprint}));
}

std::optional<EncoderName> read_encoder_name(const H5Reader& file, const std::string& table) {
  if (!file.has(table)) return {};
  const ResultTable named = file.read_table(table);
  return EncoderName{named.texts("model").at(0), static_cast<int>(named.integers("layer").at(0)),
                     named.texts("fingerprint").at(0)};
}

}  // namespace syntagma
