// `gram` and `encode`: a kernel's matrix or its features, over all ranks and without a job.
#include "syntagma/stages/kernels/gram.hpp"

#include "cli/encoder_options.hpp"
#include "cli/file_arguments.hpp"
#include "cli/tree_options.hpp"
#include "stages/collections/sparse_files.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/formats/unicode.hpp"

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
      arguments.optional(
          "--train", &training_,
          "The trees that landmarks, or the columns of wl, are drawn from; by default TREES");
    }
    kernel_.declare(arguments);
    kernel_.keys.declare(arguments, "--landmarks", kKernelLandmarks);
    encoder_.declare(arguments);
    arguments.optional("--token-vectors2", &training_vectors_,
                       "The same for the second set of trees");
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
      settings = kernel_.settings(encoder_.given());
      encoder_.set_keys(settings);
      if (training_vectors_.empty() != (training_.empty() || encoder_.file.empty())) {
        throw InputError(
            "ready-made vectors are needed for each set of trees, or for none",
            "give --token-vectors for the first set, and --token-vectors2 for a second");
      }
    });
    world.on_root([&] {
      check_output_file(output_, inputs());
      check_extension({output_, format_});
    });
    if (!gram_ && lower_case(settings.get(kKernelKind)) == "wl" &&
        settings.get(kKernelLandmarks) == 0)
      return write_sparse_features(world, settings);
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
    paths.insert(paths.end(),
                 {labels_, training_labels_, kernel_.vectors, encoder_.file, training_vectors_});
    return paths;
  }

  int write_sparse_features(const World& world, const Settings& settings) const {
    if (format_ == "tsv")
      throw InputError("the features of wl are sparse, and tsv is not", "use hdf5 or libsvm");
    KernelSettings kernel = kernel_settings(settings);
    kernel.normalize = kernel_.normalize;
    const Stage *rows = nullptr, *training = nullptr;
    const auto plan_both = [&](Planner& planner) {
      rows = &plan_tree_files(planner, input_files({rows_}), trees_.settings(), labels_);
      training = training_.empty()
                     ? rows
                     : &plan_tree_files(planner, input_files({training_}), trees_.settings());
    };
    run_stages(world, output_, settings, plan_both, [&] {
      export_wl_features(*rows, *training, kernel, {output_, format_});
    });
    return 0;
  }

  const Stage& plan(Planner& planner) const {
    const TreeSettings settings = trees_.settings();
    const auto plan_trees = [&](const std::string& files, const std::string& labels,
                                const std::string& vectors) -> const Stage& {
      const Stage& trees = plan_tree_files(planner, input_files({files}), settings, labels);
      if (!encoder_.given()) return trees;
      return plan_encoded_trees(
          planner, trees,
          vectors.empty() ? std::nullopt : std::optional(planner.file_or_pipe(vectors)));
    };
    const Stage& rows = plan_trees(rows_, labels_, encoder_.file);
    const Stage& training =
        training_.empty() ? rows : plan_trees(training_, training_labels_, training_vectors_);
    const Stage* words = nullptr;
    if (encoder_.given()) {
      words = &plan_encoder_space(
          planner, encoder_.file.empty() ? "" : planner.file_or_pipe(encoder_.file).path);
    } else if (kernel_reads_vectors(planner)) {
      words = &plan_given_vectors(planner, kernel_.vectors, {&rows, &training});
    }
    const Stage& kernel = plan_kernel(planner, words, &training, kernel_.normalize);
    return gram_ ? plan_gram(planner, kernel, rows, training)
                 : plan_features(planner, kernel, rows);
  }

  bool gram_;
  std::string rows_, training_, labels_, training_labels_, format_ = "hdf5", output_;
  std::string training_vectors_;
  KernelOptions kernel_;
  EncoderOptions encoder_;
  TreeOptions trees_;
};

}  // namespace

std::unique_ptr<Command> gram_command() { return std::make_unique<MatrixCommand>(true); }
std::unique_ptr<Command> encode_command() { return std::make_unique<MatrixCommand>(false); }

}  // namespace syntagma
