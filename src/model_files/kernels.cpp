#include "syntagma/model_files/kernels.hpp"

#include "syntagma/model_files/spaces.hpp"
#include "syntagma/model_files/trees.hpp"

namespace syntagma {
namespace {

Column::Values one_cell(double value) { return Numbers{value}; }
Column::Values one_cell(const std::string& value) { return Texts{value}; }
Column::Values one_cell(std::integral auto value) {
  return Integers{static_cast<std::int64_t>(value)};
}

ParameterValue first_cell(const Integers& cells) { return static_cast<std::size_t>(cells.at(0)); }
ParameterValue first_cell(const auto& cells) { return cells.at(0); }

}  // namespace

void write_kernel_model(H5Writer& file, const KernelModel& model) {
  ResultTable table;
  for (const auto& parameter : kernel_parameters()) {
    std::visit([&](const auto& value) { table.add(parameter.stored_name(), one_cell(value)); },
               parameter.get(model.settings));
  }
  file.write_table("kernel/settings", table);
  if (model.words) write_space(file, *model.words, "kernel/vectors", "kernel/words");
  if (model.nystrom) {
    write_trees(file, model.nystrom->landmarks, "kernel/landmarks");
    file.write_matrix("kernel/projection", model.nystrom->projection);
  }
}

KernelModel read_kernel_model(const H5Reader& file) {
  KernelModel model;
  const ResultTable table = file.read_table("kernel/settings");
  for (const auto& parameter : kernel_parameters()) {
    const Column* column = table.find(parameter.stored_name());
    if (column == nullptr) continue;
    std::visit([&](const auto& cells) { parameter.set(model.settings, first_cell(cells)); },
               column->values);
  }
  if (file.has("kernel/words"))
    model.words = std::make_shared<Space>(read_space(file, "kernel/vectors", "kernel/words"));
  if (file.has("kernel/projection")) {
    model.nystrom =
        Nystrom{read_trees(file, "kernel/landmarks"), file.read_matrix("kernel/projection")};
  }
  return model;
}

}  // namespace syntagma
