#include "syntagma/pipeline/stages/examples.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ExampleView& self, const ExampleView& view) {
  static_assert(copies<ExampleView>);
  makes<ExampleView>({});
  makes<ExampleView>({.kernel = field<PairKernel>(self.kernel),
                      .pairs = field<bool>(self.pairs),
                      .linear = field<bool>(self.linear)});
  makes<ExampleView>({like(self.kernel), like(self.pairs), like(self.linear)});
  is<Texts>(view.text_similarities());
  is<bool>(view.reads_kappa_within());
  is<MatrixD>(view.join_similarities(arg<std::size_t>(), arg<const MatrixD&>(),
                                     arg<std::span<const double>>()));
}

void use(Examples& self, const Examples& view) {
  static_assert(copies<Examples>);
  is<ExampleView&>(self.view);
  is<MatrixD&>(self.similarities);
  is<MatrixD&>(self.training_similarities);
  is<std::vector<Artifact>&>(self.blocks);
  is<std::optional<Artifact>&>(self.kernel);
  is<std::optional<Artifact>&>(self.text_similarities);
  makes<Examples>(Examples(arg<const Artifact&>()));
  is<Matrix>(view.rows());
}

void use_pipeline_stages_examples() {
  is<const Stage&>(plan_similarities(arg<Planner&>(), arg<const Texts&>(), arg<const DataSplit&>(),
                                     arg<const DataSplit&>()));
  is<MatrixD>(load_similarities(arg<const Artifact&>()));
  is<Lexicon>(load_lexicon(arg<const Artifact&>()));
  write_lexicon(arg<H5Writer&>(), arg<const Lexicon&>(), arg<const Space*>());
  is<Lexicon>(read_lexicon(arg<const H5Reader&>(), arg<std::shared_ptr<const Space>>()));
  write_example_view(arg<H5Writer&>(), arg<const ExampleView&>());
  is<ExampleView>(read_example_view(arg<const H5Reader&>()));
  is<const Stage&>(plan_examples(arg<Planner&>(), arg<const DataSplit&>(), arg<const DataSplit&>(),
                                 arg<bool>()));
  is<const Stage&>(plan_untrained_examples(arg<Planner&>(), arg<const DataSplit&>()));
  export_examples(arg<const Artifact&>(), arg<const ExportRequest&>());
}

}  // namespace api
