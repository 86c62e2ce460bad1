#include "syntagma/pipeline/model.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Model& self, const Model& view) {
  static_assert(copies<Model>);
  makes<Model>({});
  makes<Model>({.view = field<ExampleView>(self.view),
                .classes = field<Texts>(self.classes),
                .machine = field<Machine>(self.machine),
                .support_a = field<std::vector<Tree>>(self.support_a),
                .support_b = field<std::vector<Tree>>(self.support_b),
                .support_similarities = field<MatrixD>(self.support_similarities),
                .tree_settings = field<TreeSettings>(self.tree_settings),
                .parser_name = field<std::string>(self.parser_name),
                .parser_model = field<std::string>(self.parser_model),
                .kernel = field<std::optional<KernelModel>>(self.kernel),
                .lexicon = field<std::optional<Lexicon>>(self.lexicon)});
  makes<Model>({like(self.view), like(self.classes), like(self.machine), like(self.support_a),
                like(self.support_b), like(self.support_similarities), like(self.tree_settings),
                like(self.parser_name), like(self.parser_model), like(self.kernel),
                like(self.lexicon)});
  is<std::vector<Prediction>>(view.predict(arg<Trees>(), arg<Trees>()));
}

void use_pipeline_model() {
  write_model(arg<H5Writer&>(), arg<const Model&>());
  is<Model>(read_model(arg<const H5Reader&>()));
  is<Machine>(read_machine(arg<const H5Reader&>()));
  is<Model>(load_model(arg<const std::filesystem::path&>()));
  export_model(arg<const Artifact&>(), arg<const ExportRequest&>());
}

}  // namespace api
