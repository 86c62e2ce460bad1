// `distance`: tree edit distances, over all ranks.
#include <set>

#include "cli/file_arguments.hpp"
#include "cli/tree_options.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/stages/collections/distances.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {
namespace {

std::vector<LabelCost> read_label_costs(const std::filesystem::path& path) {
  Table table(read_text_file(path));
  table.require_header(Texts{"from", "to", "cost"});
  std::vector<LabelCost> costs;
  std::set<std::pair<std::string, std::string>> listed;
  for (const TableRow& row : table.rows()) {
    const auto label = [&](const char* name) {
      return table.column(name) < row.cells.size() ? row.cells[table.column(name)] : "";
    };
    const LabelCost& cost = costs.emplace_back(
        LabelCost{label("from"), label("to"), table.number(row, table.column("cost"))});
    if (!listed.emplace(cost.from, cost.to).second)
      throw InputError(table.where(row), "this edit has a cost already", "remove one of the two");
    cost.check(table.where(row));
  }
  return costs;
}

class DistanceCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("A", &rows_, "A file of trees, or a quoted glob: one row for each tree");
    arguments.optional("B", &columns_, "The columns; by default A");
    arguments.optional("--insert", &costs_.insertion, "The cost of inserting a node");
    arguments.optional("--delete", &costs_.deletion, "The cost of deleting a node");
    arguments.optional("--rename", &costs_.renaming, "The cost of changing a label");
    arguments.optional("--costs", &costs_file_,
                       "A table of exceptions, with the columns from, to and cost; an empty label "
                       "stands for no node");
    trees_.declare(arguments);
    keys_.declare(arguments, "--memory", kMemoryLimit);
    arguments.required("-o,--output", &output_, "The HDF5 file to write");
  }

  int run(const World& world) override {
    Settings settings;
    world.together([&] { settings = keys_.settings(); });
    world.on_root([&] {
      auto inputs = input_files({rows_, columns_.empty() ? rows_ : columns_});
      inputs.emplace_back(costs_file_);
      check_output_file(output_, inputs);
      check_extension({output_, "hdf5"});
    });
    Artifact distances;
    run_stages(
        world, output_, settings, [&](Planner& planner) { distances = plan(planner).artifact(); },
        [&] { export_distances(distances, output_); });
    return 0;
  }

 private:
  const Stage& plan(Planner& planner) {
    if (!costs_file_.empty())
      costs_.labels = read_label_costs(planner.file_or_pipe(costs_file_).path);
    costs_.check();
    const Stage& rows = plan_tree_files(planner, input_files({rows_}), trees_.settings());
    return plan_distances(
        planner, rows,
        columns_.empty() ? rows
                         : plan_tree_files(planner, input_files({columns_}), trees_.settings()),
        costs_);
  }

  std::string rows_, columns_, costs_file_, output_;
  EditCosts costs_;
  KeyFlags keys_;
  TreeOptions trees_;
};

}  // namespace

std::unique_ptr<Command> distance_command() { return std::make_unique<DistanceCommand>(); }

}  // namespace syntagma
