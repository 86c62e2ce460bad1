#include "syntagma/engine/merge.hpp"

#include "cli/file_arguments.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/store/export_request.hpp"

namespace syntagma {
namespace {

class MergeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("RESULTS", &inputs_, "Result files or output folders");
    arguments.required("-o,--output", &output_, "The merged file");
  }

  int run(const World& /*world*/) override {
    const std::vector<std::filesystem::path> inputs(inputs_.begin(), inputs_.end());
    check_output_file(output_, inputs);
    check_extension({output_, "hdf5"});
    merge_results(inputs, output_, add_derived_tables);
    return 0;
  }

 private:
  std::vector<std::string> inputs_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace syntagma
