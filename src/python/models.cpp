// Trained learners, from the files of `syntagma export`.
#include "syntagma/model_files/models.hpp"

#include "python/work.hpp"

namespace syntagma::python {
namespace {

/// It keeps the GIL, as h5py does, since the two may share an HDF5 that is not safe for threads.
std::optional<Model> open_model_file(const std::filesystem::path& path) {
  try {
    return open_model(path);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    throw InputError({path}, fmt::format("it is damaged ({})", error.what()), "export it again");
  }
}

/// The value and the decision of each example.
nb::tuple predictions_of(const Model& model, const TreeList& a, const TreeList& b,
                         const Work& work) {
  constexpr std::size_t kBatch = 1000;  // as in Model::predict
  std::vector<double> values(a.size()), decisions(a.size());
  work.run((a.size() + kBatch - 1) / kBatch, [&](std::size_t batch) {
    std::size_t at = batch * kBatch;
    const std::size_t count = std::min(kBatch, a.size() - at);
    const Trees second = model.view.pairs ? Trees(b).subspan(at, count) : Trees();
    for (const Prediction& prediction : model.predict(Trees(a).subspan(at, count), second)) {
      values[at] = prediction.value;
      decisions[at++] = prediction.decision;
    }
  });
  return nb::make_tuple(to_numpy(std::move(values)), to_numpy(std::move(decisions)));
}

nb::list explanation_of(const Model& model, double value, bool second, const Tree& text,
                        std::size_t count) {
  return to_list(
      computed([&] { return model.explain({value}, second ? Side::b : Side::a, text, count); }));
}

}  // namespace

void bind_models(nb::module_& module) {
  nb::class_<Model>(module, "Model")
      .def_ro("classes", &Model::classes)
      .def_ro("tree_settings", &Model::tree_settings)
      .def_ro("task", &Model::task)
      .def_prop_ro("view", [](const Model& self) { return self.tree_settings.view; })
      .def_prop_ro("pairs", [](const Model& self) { return self.view.pairs; })
      .def_prop_ro("can_explain",
                   [](const Model& self) {
                     return self.can_explain() && self.view.tree_view == TreeView::whole;
                   })
      .def_prop_ro("encoder",
                   [](const Model& self) {
                     return self.words() != nullptr ? self.words()->encoder : std::nullopt;
                   })
      .def_prop_ro("reads_vectors", [](const Model& self) { return self.words() != nullptr; })
      .def("words_without_vector",
           [](const Model& self, const Tree& text) {
             return self.words() != nullptr ? words_without_vector(text, *self.words())
                                            : std::vector<std::string>();
           })
      .def("predict", predictions_of)
      .def("explain", explanation_of);
  module.def("open_model", open_model_file);
}

}  // namespace syntagma::python
