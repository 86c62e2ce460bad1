#include "model_files/terms.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/core/named_rows.hpp"
#include "syntagma/model_files/spaces.hpp"
#include "syntagma/model_files/trees.hpp"

namespace syntagma {
namespace {

using SharedSpaces = std::vector<std::shared_ptr<const Space>>;

/// Terms number their word vectors. Number 0 is none, and 1 those of the model's own kernel.
SharedSpaces first_spaces(const Model& model) {
  return {nullptr, model.kernel ? model.kernel->words : nullptr};
}

std::string term_group(std::size_t term) { return fmt::format("terms/{}", term); }
std::string fitted_group(std::size_t term) { return fmt::format("fitted/{}", term); }

}  // namespace

void write_terms(H5Writer& file, std::span<const SumTerm> terms) {
  for (std::size_t t = 0; t < terms.size(); ++t) {
    const SumTerm& term = terms[t];
    H5Writer group = file.create_group(term_group(t));
    group.set_text("name", term.name);
    group.set_number("weight", term.weight);
    write_tree_settings(group, term.tree_settings);
    group.set_integer("view", static_cast<int>(term.view));
    group.set_integer("compare", static_cast<int>(term.compare));
    group.set_integer("form", static_cast<int>(term.form.form));
    group.set_number("gamma", term.form.gamma);
    group.set_integer("degree", term.form.degree);
    Integers sources;
    for (const NamedFeature& feature : term.features)
      sources.push_back(static_cast<int>(feature.source));
    group.write_strings("features", names_of(term.features));
    group.write("sources", sources);
  }
}

std::vector<SumTerm> read_terms(const H5Reader& file) {
  std::vector<SumTerm> terms;
  while (file.has(term_group(terms.size()))) {
    const H5Reader group = file.group(term_group(terms.size()));
    SumTerm term{.name = group.text("name"),
                 .weight = group.number("weight"),
                 .tree_settings = read_tree_settings(group),
                 .view = static_cast<TreeView>(group.integer("view")),
                 .compare = static_cast<Compare>(group.integer("compare")),
                 .form = {static_cast<FeatureKernelSettings::Form>(group.integer("form")),
                          group.number("gamma"), static_cast<unsigned>(group.integer("degree"))}};
    const auto sources = group.read<int>("sources");
    for (const std::string& name : group.read_strings("features"))
      term.features.push_back({name, static_cast<FeatureSource>(sources.at(term.features.size()))});
    terms.push_back(std::move(term));
  }
  return terms;
}

void write_fitted_terms(H5Writer& file, const Model& model) {
  SharedSpaces spaces = first_spaces(model);
  for (std::size_t t = 0; t < model.terms.size(); ++t) {
    const FittedTerm& term = model.terms[t];
    H5Writer group = file.create_group(fitted_group(t));
    const auto space = std::ranges::find(spaces, term.words) - spaces.begin();
    group.set_integer("space", space);
    if (space == std::ssize(spaces))
      write_space(group, *spaces.emplace_back(term.words), "vectors", "words");
    if (term.kernel) write_kernel_model(group, {term.kernel->settings, {}, term.kernel->nystrom});
    if (term.lexicon) write_lexicon(group, *term.lexicon, term.words.get());
    write_scaler(group, term.scaler);
    write_trees(group, term.support_a, "support_a");
    write_trees(group, term.support_b, "support_b");
    write_feature_rows(group, "support_features", term.support_features);
  }
}

void read_fitted_terms(const H5Reader& file, Model& model) {
  SharedSpaces spaces = first_spaces(model);
  for (std::size_t t = 0; t < model.view.terms.size(); ++t) {
    const H5Reader group = file.group(fitted_group(t));
    FittedTerm term{.scaler = read_scaler(group),
                    .support_a = read_trees(group, "support_a"),
                    .support_b = read_trees(group, "support_b"),
                    .support_features = read_feature_rows(group, "support_features")};
    if (group.has("kernel")) term.kernel = read_kernel_model(group);
    if (group.has_attribute("wordnet")) term.lexicon = read_lexicon(group, nullptr);
    if (group.has("vectors"))
      spaces.push_back(std::make_shared<Space>(read_space(group, "vectors", "words")));
    term.set_words(spaces.at(static_cast<std::size_t>(group.integer("space"))));
    model.terms.push_back(std::move(term));
  }
}

void write_feature_rows(H5Writer& file, const std::string& name, const FeatureRows& rows) {
  file.write(name + "/starts", rows.starts);
  file.write(name + "/columns", rows.columns);
  file.write(name + "/values", rows.values);
}

FeatureRows read_feature_rows(const H5Reader& file, const std::string& name) {
  return {file.read<std::size_t>(name + "/starts"), file.read<std::uint32_t>(name + "/columns"),
          file.read<double>(name + "/values")};
}

void write_scaler(H5Writer& file, const FeatureScaler& scaler) {
  H5Writer group = file.create_group("scaler");
  group.write("shift", scaler.shift);
  group.write("factor", scaler.factor);
  group.set_integer("unit", scaler.unit ? 1 : 0);
  Integers sparse;
  for (const FeatureSet& set : scaler.sets) {
    group.write_strings(fmt::format("columns/{}", sparse.size()), set.columns.strings());
    sparse.push_back(set.sparse ? 1 : 0);
  }
  group.write_strings("sets", names_of(scaler.sets));
  group.write("sparse", sparse);
}

FeatureScaler read_scaler(const H5Reader& file) {
  const H5Reader group = file.group("scaler");
  FeatureScaler scaler{
      {}, group.read<double>("shift"), group.read<double>("factor"), group.integer("unit") != 0};
  const auto sparse = group.read<int>("sparse");
  for (const std::string& name : group.read_strings("sets")) {
    const std::size_t s = scaler.sets.size();
    scaler.sets.push_back({name,
                           StringIndex(group.read_strings(fmt::format("columns/{}", s))),
                           {},
                           sparse.at(s) != 0});
  }
  return scaler;
}

}  // namespace syntagma
