#include "syntagma/model_files/models.hpp"

#include "support/support.hpp"

namespace syntagma {
namespace {

TEST(ModelFile, KeepsEveryParameterAndArray) {
  const test::Scratch scratch;
  Model model{.view = {{Structure::single}, false, true},
              .machine = LinearModel{Matrix(1, 2, {3, 4}), true},
              .tree_settings = {.raw_labels = true,
                                .flat = true,
                                .heads = HeadRule::right,
                                .english = false,
                                .view = "grct",
                                .verbatim = true,
                                .projection = Projection::lct,
                                .parse = ParseChoice::dependency,
                                .universal_tags = true,
                                .columns = "FORM TAG",
                                .tag_map = "NE=PROPN",
                                .relation_map = "sb=nsubj",
                                .particles = Particles::prefix},
              .kernel = KernelModel{
                  {"dtk", 0.1, 0.2, 3, 0.5, true, true, 16, UINT64_MAX, false, true, 3, 4, 5}}};
  save_model(scratch.path() / "model.h5", model);
  const Model read = open_model(scratch.path() / "model.h5").value();
  for (const auto& parameter : kernel_parameters()) {
    EXPECT_NE(parameter.get(model.kernel->settings), parameter.get({})) << parameter.name;
    EXPECT_EQ(parameter.get(read.kernel->settings), parameter.get(model.kernel->settings))
        << parameter.name;
  }
  for (const auto& parameter : tree_parameters()) {
    EXPECT_EQ(parameter.get(read.tree_settings), parameter.get(model.tree_settings))
        << parameter.name;
  }
  EXPECT_EQ(predict(read.machine, std::vector<float>{2}).value, 3 * 2 + 4);
  EXPECT_FALSE(open_model(scratch.write("text", "no model")));
}

TEST(ModelFile, AParameterThatItLacksHasItsDefault) {
  const test::Scratch scratch;
  write_h5(scratch.path() / "kernel.h5", [](H5Writer& file) {
    file.write_table(
        "kernel/settings",
        ResultTable().add("kind", Texts{"partial"}).add("tags_as_leaves", Integers{1}));
  });
  const KernelSettings read = read_kernel_model(H5Reader(scratch.path() / "kernel.h5")).settings;
  EXPECT_EQ(read.kind, "partial");
  EXPECT_TRUE(read.tags_as_leaves);
  EXPECT_EQ(read.mu, 0.4);
}

}  // namespace
}  // namespace syntagma
