#include "syntagma/model_files/models.hpp"

#include "model_files/terms.hpp"
#include "syntagma/core/version.hpp"
#include "syntagma/model_files/trees.hpp"
#include "syntagma/store/sealed.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kModelFormat = "syntagma-model";

template <class T>
void read_into(std::vector<T>& array, const H5Reader& file, const char* name) {
  array = file.read<T>(name);
}
template <class T>
void read_into(BasicMatrix<T>& array, const H5Reader& file, const char* name) {
  array = file.read_matrix<T>(name);
}
void write_array(H5Writer& file, const char* name, const auto& array) { file.write(name, array); }
template <class T>
void write_array(H5Writer& file, const char* name, const BasicMatrix<T>& array) {
  file.write_matrix(name, array);
}

void for_each_array(auto& machine, const auto& visit) {
  std::visit([&](auto& model) { model.for_each_array(model, visit); }, machine);
}

}  // namespace

void write_tree_settings(H5Writer& file, const TreeSettings& settings) {
  for (const auto& parameter : tree_parameters()) {
    const std::string name = parameter.stored_name();
    const auto write = [&]<class T>(const T& value) {
      if constexpr (std::is_integral_v<T>) file.set_integer(name, static_cast<std::int64_t>(value));
      if constexpr (std::is_same_v<T, double>) file.set_number(name, value);
      if constexpr (std::is_same_v<T, std::string>) file.set_text(name, value);
    };
    std::visit(write, parameter.get(settings));
  }
}

TreeSettings read_tree_settings(const H5Reader& file) {
  TreeSettings settings;
  for (const auto& parameter : tree_parameters()) {
    const std::string name = parameter.stored_name();
    const auto read = [&]<class T>(const T&) {
      if constexpr (std::is_integral_v<T>)
        parameter.set(settings, static_cast<T>(file.integer(name)));
      if constexpr (std::is_same_v<T, double>) parameter.set(settings, file.number(name));
      if constexpr (std::is_same_v<T, std::string>) parameter.set(settings, file.text(name));
    };
    if (file.has_attribute(name)) std::visit(read, parameter.get(settings));
  }
  return settings;
}

void write_example_view(H5Writer& file, const ExampleView& view) {
  file.write_strings("similarity_names", view.kernel.similarities);
  file.set_integer("structure", static_cast<int>(view.kernel.structure));
  file.set_number("structure_weight", view.kernel.weight);
  file.set_integer("degree", view.kernel.degree);
  file.set_integer("pairs", view.pairs ? 1 : 0);
  file.set_integer("linear", view.linear ? 1 : 0);
  file.set_integer("view", static_cast<int>(view.tree_view));
  write_terms(file, view.terms);
}

ExampleView read_example_view(const H5Reader& file) {
  return {{static_cast<Structure>(file.integer("structure")), file.read_strings("similarity_names"),
           file.number("structure_weight"), static_cast<unsigned>(file.integer("degree"))},
          file.integer("pairs") != 0,
          file.integer("linear") != 0,
          static_cast<TreeView>(file.has_attribute("view") ? file.integer("view") : 0),
          read_terms(file)};
}

Machine read_machine(const H5Reader& file) {
  Machine machine;
  if (file.has("weights"))
    machine = LinearModel{.regression = file.read_strings("classes").empty()};
  for_each_array(machine, [&](const char* name, auto& array) { read_into(array, file, name); });
  return machine;
}

void write_model(H5Writer& file, const Model& model) {
  write_example_view(file, model.view);
  file.write_strings("classes", model.classes);
  for_each_array(model.machine,
                 [&](const char* name, auto& array) { write_array(file, name, array); });
  write_trees(file, model.support_a, "support_a");
  write_trees(file, model.support_b, "support_b");
  file.write_matrix("support_similarities", model.support_similarities);
  write_tree_settings(file, model.tree_settings);
  file.set_text("parser_name", model.parser_name);
  file.set_text("parser_model", model.parser_model);
  if (model.kernel) write_kernel_model(file, *model.kernel);
  if (model.lexicon)
    write_lexicon(file, *model.lexicon, model.kernel ? model.kernel->words.get() : nullptr);
  file.set_integer("has_kernel", model.kernel ? 1 : 0);
  file.set_integer("has_lexicon", model.lexicon ? 1 : 0);
  write_fitted_terms(file, model);
  file.set_text("task", model.task);
}

Model read_model(const H5Reader& file) {
  Model model{.view = read_example_view(file),
              .classes = file.read_strings("classes"),
              .machine = read_machine(file),
              .support_a = read_trees(file, "support_a"),
              .support_b = read_trees(file, "support_b"),
              .support_similarities = file.read_matrix<double>("support_similarities"),
              .tree_settings = read_tree_settings(file),
              .parser_name = file.text("parser_name"),
              .parser_model = file.text("parser_model")};
  if (file.integer("has_kernel") != 0) model.kernel = read_kernel_model(file);
  if (file.integer("has_lexicon") != 0)
    model.lexicon = read_lexicon(file, model.kernel ? model.kernel->words : nullptr);
  read_fitted_terms(file, model);
  if (file.has_attribute("task")) model.task = file.text("task");
  return model;
}

void save_model(const std::filesystem::path& path, const Model& model) {
  write_h5(path, [&](H5Writer& file) {
    file.set_text("format", std::string(kModelFormat));
    file.set_integer("format_version", kFormatVersion);
    file.set_text("version", std::string(version()));
    write_model(file, model);
  });
}

std::optional<Model> open_model(const std::filesystem::path& path) {
  if (!H5Reader::recognises(path)) return {};
  const H5Reader file(path);
  if (!file.has_attribute("format") || file.text("format") != kModelFormat) return {};
  require_known_format(path, file.integer("format_version"));
  return read_model(file);
}

}  // namespace syntagma
