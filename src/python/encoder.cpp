// Pretrained encoders, which run in the program's helper process.
#include "syntagma/external/encoder.hpp"

#include "python/work.hpp"

namespace syntagma::python {
namespace {

TreeList encoded(const Encoder& encoder, TreeList trees, const Work& work) {
  constexpr std::size_t kNodesForAProcess = 1 << 16;
  const auto starts = cut_into_blocks(trees, trees.size() + 1, kNodesForAProcess);
  work.run(starts.size() - 1, [&](std::size_t b) {
    encoder.add_vectors(std::span(trees).subspan(starts[b], starts[b + 1] - starts[b]));
  });
  return trees;
}

nb::object vectors_of_texts(const Encoder& encoder,
                            const std::vector<std::vector<std::string>>& texts) {
  if (texts.empty()) return to_numpy(Matrix(0, encoder.dimensions));
  return to_numpy(computed([&] { return encoder.encode(texts).texts; }));
}

}  // namespace

void bind_encoder(nb::module_& module) {
  nb::class_<EncoderName>(module, "EncoderName").def_ro("model", &EncoderName::model);
  nb::class_<Encoder>(module, "Encoder").def("encoded", encoded).def("texts", vectors_of_texts);
  module.def("installed_encoder",
             [](const std::string& name, int layer, const std::string& device) {
               return computed([&] { return installed_encoder({name, layer, device}); });
             });
  module.def("encoder_named",
             [](const EncoderName& name, const std::string& folder, const std::string& device) {
               return computed([&] { return encoder_named(name, {folder, -1, device}, {}); });
             });
}

}  // namespace syntagma::python
