#include "syntagma/verbs/models.hpp"

#include "verbs/model_functions.hpp"

namespace syntagma {
namespace {

std::size_t no_parameters(const VerbShape&) { return 0; }
std::size_t cp_parameters(const VerbShape& v) { return v.rank * (2 * v.nouns + v.targets); }
std::size_t full_parameters(const VerbShape& v) { return v.targets * v.nouns * v.nouns; }
std::size_t plf_parameters(const VerbShape& v) { return 2 * v.targets * v.nouns; }
std::size_t matrix_parameters(const VerbShape& v) { return v.nouns * v.nouns; }
std::size_t example_parameters(const VerbShape& v) { return 3 * v.triples; }

constexpr VerbModel kVerbModels[] = {
    {"cp", kFitsTargets | kHasSolver | kHasRank, fit_cp, compose_cp, cp_parameters},
    {"full", kFitsTargets | kHasSolver, fit_full, compose_full, full_parameters},
    {"plf", kFitsTargets | kNeedsVector, fit_plf, compose_plf, plf_parameters},
    {"add", kWordwise | kNeedsVector, nullptr, compose_add, no_parameters},
    {"multiply", kWordwise | kNeedsVector | kMultiplies, nullptr, compose_multiply, no_parameters},
    {"verb", kWordwise | kNeedsVector, nullptr, compose_verb, no_parameters},
    {"kronecker", kNeedsVector | kMultiplies | kOuter, nullptr, compose_kronecker, no_parameters},
    {"relational", kOuter, keep_examples, compose_relational, matrix_parameters},
    {"copy-subject", 0, keep_examples, compose_copy_subject, matrix_parameters},
    {"copy-object", 0, keep_examples, compose_copy_object, matrix_parameters},
    {"frobenius-add", 0, keep_examples, compose_frobenius_add, matrix_parameters},
    {"frobenius-multiply", 0, keep_examples, compose_frobenius_multiply, matrix_parameters},
    {"frobenius-outer", kOuter, keep_examples, compose_frobenius_outer, matrix_parameters},
    {"selectional", kWordwise, keep_examples, compose_selectional, matrix_parameters},
    {"exemplar", kHasBeta, keep_examples, compose_exemplar, example_parameters},
};

}  // namespace

std::span<const VerbModel> verb_models() { return kVerbModels; }

}  // namespace syntagma
