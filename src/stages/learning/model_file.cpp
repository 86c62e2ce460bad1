// A model in HDF5.
#include "store/named_artifacts.hpp"
#include "syntagma/core/version.hpp"
#include "syntagma/stages/learning/model.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kModelFormat = "syntagma-model";

void write_machine(H5Writer& file, const Machine& machine) {
  if (const auto* linear = std::get_if<LinearModel>(&machine)) {
    return file.write_matrix("weights", linear->weights);
  }
  const auto& svm = std::get<SvmModel>(machine);
  file.write("svm/support", svm.support);
  file.write("svm/classes", svm.classes);
  file.write("svm/counts", svm.counts);
  file.write_matrix("svm/coefficients", svm.coefficients);
  file.write("svm/offsets", svm.offsets);
}

Model whole_model(const Artifact& learner) {
  Model model = read_model(learner.part(0));
  const Examples examples(artifact_beside(learner, learner.part(0).text("examples")));
  if (examples.kernel) model.kernel = load_kernel_model(*examples.kernel);
  if (examples.text_similarities) model.lexicon = load_lexicon(*examples.text_similarities);
  return model;
}

}  // namespace

Machine read_machine(const H5Reader& file) {
  if (file.has("weights"))
    return LinearModel{file.read_matrix("weights"), file.read_strings("classes").empty()};
  return SvmModel{file.read<std::uint32_t>("svm/support"), file.read<std::uint32_t>("svm/classes"),
                  file.read<std::uint32_t>("svm/counts"),
                  file.read_matrix<double>("svm/coefficients"), file.read<double>("svm/offsets")};
}

void write_model(H5Writer& file, const Model& model) {
  write_example_view(file, model.view);
  file.write_strings("classes", model.classes);
  write_machine(file, model.machine);
  write_trees(file, model.support_a, "support_a");
  write_trees(file, model.support_b, "support_b");
  file.write_matrix("support_similarities", model.support_similarities);
  file.set_integer("raw_labels", model.tree_settings.raw_labels ? 1 : 0);
  file.set_integer("flat", model.tree_settings.flat ? 1 : 0);
  file.set_integer("heads", static_cast<int>(model.tree_settings.heads));
  file.set_integer("english", model.tree_settings.english ? 1 : 0);
  file.set_text("tree_view", model.tree_settings.view);
  file.set_text("parser_name", model.parser_name);
  file.set_text("parser_model", model.parser_model);
  if (model.kernel) write_kernel_model(file, *model.kernel);
  if (model.lexicon)
    write_lexicon(file, *model.lexicon, model.kernel ? model.kernel->words.get() : nullptr);
  file.set_integer("has_kernel", model.kernel ? 1 : 0);
  file.set_integer("has_lexicon", model.lexicon ? 1 : 0);
}

Model read_model(const H5Reader& file) {
  Model model{.view = read_example_view(file),
              .classes = file.read_strings("classes"),
              .machine = read_machine(file),
              .support_a = read_trees(file, "support_a"),
              .support_b = read_trees(file, "support_b"),
              .support_similarities = file.read_matrix<double>("support_similarities"),
              .tree_settings = {.raw_labels = file.integer("raw_labels") != 0,
                                .flat = file.integer("flat") != 0,
                                .heads = static_cast<HeadRule>(file.integer("heads")),
                                .english = file.integer("english") != 0,
                                .view = file.text("tree_view")},
              .parser_name = file.text("parser_name"),
              .parser_model = file.text("parser_model")};
  if (file.integer("has_kernel") != 0) model.kernel = read_kernel_model(file);
  if (file.integer("has_lexicon") != 0)
    model.lexicon = read_lexicon(file, model.kernel ? model.kernel->words : nullptr);
  return model;
}

Model load_model(const std::filesystem::path& path) {
  if (std::filesystem::is_directory(path)) {
    if (const auto artifact = Artifact::open(path); artifact.stage() == "learner")
      return whole_model(artifact);
  } else if (H5Reader::recognises(path)) {
    const H5Reader file(path);
    if (file.has_attribute("format") && file.text("format") == kModelFormat) {
      require_known_format(path, file.integer("format_version"));
      return read_model(file);
    }
  }
  throw InputError({path},
                   std::filesystem::exists(path) ? "this is not a model" : "there is no such file",
                   "make one with `syntagma export OUT/artifacts/learner-KEY -o MODEL.h5`");
}

void export_model(const Artifact& learner, const ExportRequest& request) {
  write_h5(request.output, [&](H5Writer& file) {
    file.set_text("format", std::string(kModelFormat));
    file.set_integer("format_version", kFormatVersion);
    file.set_text("version", std::string(version()));
    write_model(file, whole_model(learner));
  });
}

}  // namespace syntagma
