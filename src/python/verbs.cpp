// One verb, fitted to arrays and applied to arrays.
#include "python/verbs.hpp"

#include <numeric>

#include "python/work.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/core/row_selection.hpp"
#include "syntagma/verbs/join.hpp"

namespace syntagma::python {
namespace {

using Nouns = Rows<const float>;

/// A verb whose triples name rows of its own nouns, the subjects and then the objects.
struct LoneVerb {
  Verb verb;
  Matrix nouns;

  void set_nouns(const Nouns& subjects, const Nouns& objects) {
    const std::size_t triples = subjects.shape(0);
    std::vector<float> values(subjects.data(), subjects.data() + subjects.size());
    values.insert(values.end(), objects.data(), objects.data() + objects.size());
    nouns = Matrix(2 * triples, subjects.shape(1), std::move(values));
    verb.subjects.resize(triples);
    verb.objects.resize(triples);
    std::iota(verb.subjects.begin(), verb.subjects.end(), 0);
    std::iota(verb.objects.begin(), verb.objects.end(), triples);
  }
};

LoneVerb verb_of(const nb::dict& arrays) {
  LoneVerb lone;
  for (const auto [name, array] : arrays) {
    if (const auto key = nb::cast<std::string>(name); key != "S" && key != "O")
      lone.verb.arrays[key] = copy_of(nb::cast<Nouns>(array));
  }
  if (arrays.contains("S"))
    lone.set_nouns(nb::cast<Nouns>(arrays["S"]), nb::cast<Nouns>(arrays["O"]));
  return lone;
}

nb::dict fit_verb(const std::string& model, const Nouns& subjects, const Nouns& objects,
                  const Nouns& targets, std::vector<float> weights, const FitSettings& settings) {
  LoneVerb given;
  given.set_nouns(subjects, objects);
  const VerbExamples examples{given.verb.subjects, given.verb.objects, std::move(weights),
                              copy_of(targets)};
  return arrays_of(computed([&] {
                     return train_verb(Join(model), {examples, given.nouns, {}, settings});
                   }),
                   given.nouns);
}

nb::object apply_verb(const LoneVerb& lone, std::string_view name, const std::vector<float>& vector,
                      double beta, const Nouns& subjects, const Nouns& objects, const Work& work) {
  constexpr std::size_t kRowsInTask = 256;
  const VerbModel& model = row_named(verb_models(), name, "verb model");
  if (model.has(kEncodes))
    throw InputError("the model `encoder` reads a phrase's text", "give words, not vectors");
  const ComposeSettings settings{.beta = beta};
  const std::size_t rows = subjects.shape(0), n = subjects.shape(1);
  const auto compose = [&](Matrix s, Matrix o) {
    return model.compose({lone.verb, lone.nouns, vector, std::move(s), std::move(o), settings});
  };
  Matrix phrases(rows, computed([&] { return compose(Matrix(1, n), Matrix(1, n)).cols(); }));
  work.run((rows + kRowsInTask - 1) / kRowsInTask, [&](std::size_t task) {
    const std::size_t first = task * kRowsInTask, count = std::min(kRowsInTask, rows - first);
    const auto some = [&](const Nouns& all) {
      return Matrix(count, n, {all.data() + first * n, all.data() + (first + count) * n});
    };
    std::ranges::copy(compose(some(subjects), some(objects)).values(), phrases.row(first).data());
  });
  return to_numpy(std::move(phrases));
}

}  // namespace

nb::dict arrays_of(Verb verb, MatrixView<const float> words) {
  nb::dict arrays;
  for (auto& [name, array] : verb.arrays) arrays[name.c_str()] = to_numpy(std::move(array));
  if (verb.objects.empty()) return arrays;
  arrays["S"] = to_numpy(gather_rows(words, verb.subjects));
  arrays["O"] = to_numpy(gather_rows(words, verb.objects));
  return arrays;
}

void bind_verbs(nb::module_& module) {
  nb::class_<FitSettings>(module, "FitSettings")
      .def("__init__", [](FitSettings* self, bool adadelta, std::size_t rank, double penalty,
                          std::uint64_t seed, std::size_t batch, std::size_t epochs, float rho,
                          float epsilon, double linear_terms) {
        const Solver solver = adadelta ? Solver::adadelta : Solver::fast;
        new (self)
            FitSettings{solver, rank, penalty, seed, batch, epochs, rho, epsilon, linear_terms};
      });
  module.def("fit_verb", fit_verb);
  nb::class_<LoneVerb>(module, "Verb").def(nb::new_(&verb_of)).def("apply", apply_verb);
}

}  // namespace syntagma::python
