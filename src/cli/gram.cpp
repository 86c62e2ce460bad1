// `gram` and `encode`: a kernel's matrix or its features, over all ranks and without a job.
#include "syntagma/stages/kernels/gram.hpp"

#include "cli/file_arguments.hpp"
#include "cli/tree_options.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"

namespace syntagma {
namespace {

class MatrixCommand : public Command {
 public:
  explicit MatrixCommand(bool gram) : gram_(gram) {}

  void declare(Arguments& arguments) override {
    arguments.required("TREES", &rows_, "A file of trees, or a quoted glob: one row for each tree");
    if (gram_) {
      arguments.optional("TREES2", &training_,
                         "The columns, such as a training set; by default TREES");
    } else {
      arguments.optional("--train", &training_,
                         "The trees that landmarks are drawn from; by default TREES");
    }
    kernel_.declare(arguments);
    kernel_.keys.declare(arguments, "--landmarks", kKernelLandmarks);
    trees_.declare(arguments);
    kernel_.keys.declare(arguments, "--memory", kMemoryLimit);
    arguments.optional("--labels", &labels_,
                       "A file with the label of each tree of TREES on a line");
    if (gram_) arguments.optional("--labels2", &training_labels_, "The same for TREES2");
    arguments.optional("--format", &format_, "hdf5, tsv or libsvm");
    arguments.required("-o,--output", &output_, "The file to write; - for standard output");
  }

  int run(const World& world) override {
    Settings settings;
    world.together([&] {
      check_choice("format", format_, {"hdf5", "tsv", "libsvm"});
      settings = kernel_.settings();
    });
    world.on_root([&] {
      check_output_file(output_, inputs());
      check_extension({output_, format_});
    });
    Artifact matrix;
    run_stages(
        world, output_, settings, [&](Planner& planner) { matrix = plan(planner).artifact(); },
        [&] {
          export_matrix(matrix, {output_, format_});
        });
    return 0;
  }

 private:
  std::vector<std::filesystem::path> inputs() const {
    auto paths = input_files(training_.empty() ? Texts{rows_} : Texts{rows_, training_});
    paths.insert(paths.end(), {labels_, training_labels_, kernel_.vectors});
    return paths;
  }

  const Stage& plan(Planner& planner) const {
    const TreeSettings settings = trees_.settings();
    const Stage& rows = plan_tree_files(planner, input_files({rows_}), settings, labels_);
    const Stage& training = training_.empty() ? rows
                                              : plan_tree_files(planner, input_files({training_}),
                                                                settings, training_labels_);
    const Stage* const words =
        kernel_reads_vectors(planner)
            ? &plan_given_vectors(planner, kernel_.vectors, {&rows, &training})
            : nullptr;
    const Stage& kernel = plan_kernel(planner, words, &training, kernel_.normalize);
    return gram_ ? plan_gram(planner, kernel, rows, training)
                 : plan_features(planner, kernel, rows);
  }

  bool gram_;
  std::string rows_, training_, labels_, training_labels_, format_ = "hdf5", output_;
  KernelOptions kernel_;
  TreeOptions trees_;
};

}  // namespace

std::unique_ptr<Command> gram_command() { return std::make_unique<MatrixCommand>(true); }
std::unique_ptr<Command> encode_command() { return std::make_unique<MatrixCommand>(false); }

}  // namespace syntagma
