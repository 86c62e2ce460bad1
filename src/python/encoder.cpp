// Pretrained encoders, which run in the program's helper process.
#include "syntagma/external/encoder.hpp"

#include "python/work.hpp"
#include "syntagma/models/model.hpp"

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

}  // namespace

void bind_encoder(nb::module_& module) {
  nb::class_<Encoder>(module, "Encoder").def("encoded", encoded);
  module.def("installed_encoder",
             [](const std::string& name, int layer, const std::string& device) {
               return computed([&] { return installed_encoder({name, layer, device}); });
             });
  module.def("encoder_of", [](const Model& model, const std::string& name,
                              const std::string& device) {
    return computed([&] { return encoder_named(*model.words()->encoder, {name, -1, device}, {}); });
  });
}

}  // namespace syntagma::python
