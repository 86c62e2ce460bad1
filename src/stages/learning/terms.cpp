#include "stages/learning/terms.hpp"

#include <fmt/core.h>

#include <set>

#include "job/choices.hpp"
#include "model_files/terms.hpp"
#include "stages/kernels/needs.hpp"
#include "store/named_artifacts.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

const NamedSections kTermSections{"term", "kernel"};

const Key<std::string> kKernelView{
    "kernel.view",
    "",
    "What a learner sees of each tree; by default the path of a relation, the shared words of a "
    "ranking, and else the whole.",
    {.choices = [] {
      return Texts{"whole", "path", "between", "entities", "shared"};
    }}};
const Key<std::string> kTermKind{"term.NAME.kind", "",
                                 "linear, polynomial or rbf on features; or any `kernel.kind`. "
                                 "Each other key of [kernel] can be "
                                 "set for a term too."};
const Key<double> kTermWeight{
    "term.NAME.weight", 1, "Its weight in the sum; 0 leaves it out.", {.min = 0, .max = 1e6}};
const Key<std::string> kTermCompare{
    "term.NAME.compare", "aligned", "Which trees of two pairs it compares.", {.choices = [] {
      return Texts{"aligned", "a", "b", "product", "cross"};
    }}};
const Key<Texts> kTermFeatures{"term.NAME.features",
                               {},
                               "Columns, vectors, `file`, similarities, or a, b, e1, e2, between "
                               "and path; by default all that the examples bring."};
const Key<std::string> kTermScale{
    "term.NAME.scale", "auto", "How its features are scaled, by the training set.", {.choices = [] {
      return Texts{"auto", "standard", "max", "unit", "none"};
    }}};
const Key<double> kTermGamma{
    "term.NAME.gamma",
    1,
    "The γ of exp(−γ‖x − y‖²) or (γ⟨x,y⟩ + 1)^degree; for `text`, its `kernel.gamma`.",
    {.min = 1e-12, .max = 1e6}};
const Key<std::size_t> kTermDegree{
    "term.NAME.degree", 2, "The degree of a polynomial.", {.min = 1, .max = 10}};

const Texts kFeatureForms{"linear", "polynomial", "rbf"};

/// The features that a term can name for these examples. The examples' own come first.
std::vector<NamedFeature> available_features(const Dataset& data) {
  std::vector<NamedFeature> features;
  for (const FeatureSet& set : data.features) features.push_back({set.name});
  if (data.pairs) {
    features.push_back({std::string(kKernelSimilarity), FeatureSource::kernel});
    for (const auto& name : text_similarity_names())
      features.push_back({name, FeatureSource::similarity});
  }
  for (const auto& name : vector_feature_names()) {
    if (is_relation_feature(name) ? data.has_entities() : name == "a" || data.pairs)
      features.push_back({name, FeatureSource::vectors});
  }
  return features;
}

std::vector<NamedFeature> named_features(const Texts& names, const Dataset& data,
                                         const Location& where) {
  const auto available = available_features(data);
  std::vector<NamedFeature> features;
  for (const std::string& name : names.empty() ? names_of(data.features) : names) {
    const auto found = std::ranges::find(available, name, &NamedFeature::name);
    if (found == available.end()) {
      throw InputError(
          where, fmt::format("the examples have no feature \"{}\"", name),
          "list a column in benchmark.features; " + suggest(name, names_of(available)));
    }
    features.push_back(*found);
  }
  if (features.empty()) {
    throw InputError(where, "this term has no features",
                     "name some in `features`, or give the benchmark features or train_features");
  }
  return features;
}

class TermPlanner {
 public:
  TermPlanner(Planner& planner, const ComparedSets& sets, const TaskKind& task, bool linear)
      : planner_(planner), sets_(sets), data_(*sets.training.data), task_(task), linear_(linear) {}

  void add_section(const std::string& name) {
    PlannedTerm planned{{name}};
    Scaling scaling{};
    planner_.with_section("term." + name, [&] {
      planned.term.weight = planner_.get(kTermWeight);
      if (planned.term.weight == 0) return;
      const std::string kind = lower_case(planner_.get(kTermKind));
      const auto form = std::ranges::find(kFeatureForms, kind.empty() ? "linear" : kind);
      if (planner_.is_set(kTermFeatures) && form == kFeatureForms.end()) {
        throw InputError(planner_.where(kTermKind),
                         fmt::format("a term of features cannot be \"{}\"", kind),
                         suggest(kind, kFeatureForms));
      }
      if (form == kFeatureForms.end() || (kind.empty() && !planner_.is_set(kTermFeatures)))
        return plan_trees(planned);
      read_features(planned.term,
                    static_cast<FeatureKernelSettings::Form>(form - kFeatureForms.begin()));
      scaling = enum_of<Scaling>(kTermScale, planner_.get(kTermScale));
    });
    // Outside the section, since its `kind` is not that of the feature κ(a,b).
    if (!planned.term.features.empty()) plan_features(planned, scaling);
    if (planned.term.weight > 0) terms.push_back(std::move(planned));
  }

  /// So that nothing which the examples bring goes unused.
  void add_implied() {
    const auto& trees = data_.examples.front().trees_a;
    for (std::size_t t = 1; t < trees.size() && planner_.get(kKernelTree).empty(); ++t) {
      const std::string number = std::to_string(t + 1);
      PlannedTerm& planned = terms.emplace_back(PlannedTerm{{"tree-" + number}});
      planner_.with_settings("tree " + number, {make_setting(kKernelTree, number)},
                             [&] { plan_trees(planned); });
    }
    if (!data_.features.empty()) add_features("features", {}, FeatureKernelSettings::Form::linear);
    if (data_.has_entities() && kernel_reads_vectors(planner_)) {
      using enum FeatureKernelSettings::Form;
      add_features("entities", {"e1", "e2"}, linear_ ? linear : rbf);
    }
  }

  std::vector<PlannedTerm> terms;

 private:
  void add_features(const std::string& name, const Texts& names, FeatureKernelSettings::Form form) {
    PlannedTerm planned{
        {.name = name, .features = named_features(names, data_, {}), .form = {form}}};
    plan_features(terms.emplace_back(std::move(planned)), Scaling::automatic);
  }

  void read_features(SumTerm& term, FeatureKernelSettings::Form form) {
    using enum FeatureKernelSettings::Form;
    term.features = named_features(
        planner_.get(kTermFeatures), data_,
        planner_.is_set(kTermFeatures) ? planner_.where(kTermFeatures) : planner_.where(kTermKind));
    term.form.form = form;
    if (form != linear) term.form.gamma = planner_.get(kTermGamma);
    if (form == polynomial) term.form.degree = static_cast<unsigned>(planner_.get(kTermDegree));
    if (linear_ && form != linear) {
      throw InputError(planner_.where(kTermKind), "this term has no explicit features",
                       R"(use kind = "linear", or learner.method = "svm")");
    }
  }

  void plan_features(PlannedTerm& planned, Scaling scaling) {
    planned.term.tree_settings = split_tree_settings(planner_, *sets_.training.texts);
    plan_feature_term(planner_, sets_, scaling, linear_, planned);
  }

  void plan_trees(PlannedTerm& planned) {
    SumTerm& term = planned.term;
    term.tree_settings = split_tree_settings(planner_, *sets_.training.texts);
    term.view = plan_view_setting(planner_, data_, task_);
    if (data_.pairs) term.compare = enum_of<Compare>(kTermCompare, planner_.get(kTermCompare));
    if (linear_ && (term.compare == Compare::product || term.compare == Compare::cross)) {
      throw InputError(planner_.where(kTermCompare), "a product has no explicit features",
                       "use learner.method = \"svm\"");
    }
    const TreeComparer comparer(planner_, sets_, term.view);
    planned.blocks = comparer.plan_blocks(planner_, term.products(), linear_);
    planned.trees = &comparer.rows;
    planned.kernel = comparer.kernel;
    planned.reads_vectors = comparer.reads_vectors;
    planned.width =
        KernelNeeds::of(*comparer.kernel).features * static_cast<double>(planned.blocks.size());
  }

  Planner& planner_;
  const ComparedSets& sets_;
  const Dataset& data_;
  const TaskKind& task_;
  bool linear_;
};

}  // namespace

const Stage* ComparedSets::own_words(Planner& planner) const {
  if (!is_training_set()) return nullptr;
  return &plan_word_space(
      planner, {.texts = {&plan_split_trees(planner, training)}, .use = SpaceUse::training});
}

TreeComparer::TreeComparer(Planner& planner, const ComparedSets& sets, TreeView view)
    : rows(plan_tree_view(planner, sets.split, plan_kernel_trees(planner, sets.split), view)),
      columns(
          plan_tree_view(planner, sets.training, plan_kernel_trees(planner, sets.training), view)),
      reads_vectors(kernel_reads_vectors(planner)),
      texts_per_example(sets.split.texts_per_example()) {
  const Stage* words = !reads_vectors ? nullptr
                       : sets.trained
                           ? ComparedSets{sets.training, sets.training}.own_words(planner)
                           : &plan_benchmark_words(planner);
  kernel = &plan_kernel(planner, words, &columns);
  if (reads_vectors && sets.trained && !sets.is_training_set())
    kernel = &plan_kernel_on(planner, *kernel, plan_benchmark_words(planner));
}

const Stage& TreeComparer::plan_within(Planner& planner) const {
  return plan_pair_values(planner, *kernel, {rows, 0, 2}, {rows, 1, 2});
}

std::vector<const Stage*> TreeComparer::plan_blocks(Planner& planner, const ExampleKernel& products,
                                                    bool linear) const {
  const auto slice = [&](const Stage& trees, Side side) {
    return TreeSlice(trees, side == Side::a ? 0 : 1, texts_per_example);
  };
  std::vector<const Stage*> blocks;
  for (const auto& [row, column, span] : comparisons_of(products)) {
    blocks.push_back(linear
                         ? &plan_features(planner, *kernel, slice(rows, row))
                         : &plan_gram(planner, *kernel, slice(rows, row), slice(columns, column)));
  }
  return blocks;
}

TreeView plan_view_setting(Planner& planner, const Dataset& data, const TaskKind& task) {
  const std::string& name = planner.get(kKernelView);
  if (name.empty()) {
    return data.has_entities()                             ? TreeView::path
           : task.ranks() && data.pairs && !data.raw_trees ? TreeView::shared
                                                           : TreeView::whole;
  }
  const auto view = enum_of<TreeView>(kKernelView, name);
  if (reads_entities(view) ? !data.has_entities() : view == TreeView::shared && !data.pairs) {
    throw InputError(planner.where(kKernelView),
                     fmt::format("the view \"{}\" needs {}, and {} has none", name,
                                 reads_entities(view) ? "marked entities" : "pairs of texts",
                                 data.examples.front().where.file),
                     "use view = \"whole\"");
  }
  return view;
}

void PlannedTerm::write(H5Writer& group) const {
  for (const auto& [name, stage] :
       {std::pair("kernel", kernel), {"similarities", similarities}, {"words", words}}) {
    if (stage != nullptr) group.set_text(name, stage->artifact().name());
  }
}

FittedTerm PlannedTerm::fitted(const Subset* support, bool pairs) const {
  FittedTerm fitted;
  if (features != nullptr) {
    const H5Reader result = features->artifact().result();
    fitted.scaler = read_scaler(result);
    if (support != nullptr)
      fitted.support_features = read_feature_rows(result, "rows").select(*support);
  } else if (support != nullptr) {
    const std::vector<std::size_t> kept(support->begin(), support->end());
    if (term.compare != Compare::b)
      fitted.support_a = TreeSlice(*trees, 0, pairs ? 2 : 1).select(kept);
    if (term.compare != Compare::a) fitted.support_b = TreeSlice(*trees, 1, 2).select(kept);
  }
  return fitted;
}

void load_term_parents(const Artifact& examples, std::size_t term, FittedTerm& fitted) {
  const H5Reader result = examples.result(), group = result.group(fmt::format("stages/{}", term));
  const auto parent = [&](const char* name) { return artifact_beside(examples, group.text(name)); };
  if (group.has_attribute("kernel")) fitted.kernel = load_kernel_model(parent("kernel"));
  if (group.has_attribute("similarities")) fitted.lexicon = load_lexicon(parent("similarities"));
  fitted.set_words(group.has_attribute("words") ? load_space(parent("words"))
                   : fitted.kernel              ? fitted.kernel->words
                                                : nullptr);
}

Texts term_names(const Job& job) {
  constexpr std::string_view kPrefix = "term.";
  std::set<std::string> names;
  for (const SettingRef& setting : job.settings.all()) {
    const std::string_view key = setting->key->name;
    if (key.starts_with(kPrefix))
      names.emplace(key.substr(kPrefix.size(), key.rfind('.') - kPrefix.size()));
  }
  return {names.begin(), names.end()};
}

std::vector<PlannedTerm> plan_terms(Planner& planner, const ComparedSets& sets,
                                    const TaskKind& task, bool linear) {
  TermPlanner terms(planner, sets, task, linear);
  const Texts names = term_names(planner.job());
  for (const std::string& name : names) terms.add_section(name);
  if (names.empty()) terms.add_implied();
  return std::move(terms.terms);
}

}  // namespace syntagma
