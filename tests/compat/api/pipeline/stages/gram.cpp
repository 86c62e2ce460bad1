#include "syntagma/pipeline/stages/gram.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_stages_gram() {
  is<const Stage&>(plan_gram(arg<Planner&>(), arg<const Stage&>(), arg<const TreeSlice&>(),
                             arg<const TreeSlice&>()));
  is<Shape>(matrix_shape(arg<const Artifact&>()));
  is<Matrix>(load_gram(arg<const Artifact&>()));
  is<const Stage&>(plan_pair_values(arg<Planner&>(), arg<const Stage&>(), arg<const TreeSlice&>(),
                                    arg<const TreeSlice&>()));
  is<std::vector<double>>(load_pair_values(arg<const Artifact&>()));
  is<const Stage&>(plan_features(arg<Planner&>(), arg<const Stage&>(), arg<const TreeSlice&>()));
  is<Matrix>(load_features(arg<const Artifact&>(), arg<std::size_t>(), arg<std::size_t>()));
  is<Matrix>(load_features(arg<const Artifact&>()));
  export_matrix(arg<const Artifact&>(), arg<const ExportRequest&>());
  is<Matrix>(load_gram_block(arg<const Artifact&>(), 0, 0, 1, 1));
  is<MatrixD>(load_gram_block<double>(arg<const Artifact&>(), 0, 0, 1, 1));
}

}  // namespace api
