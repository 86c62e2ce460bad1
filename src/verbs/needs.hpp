// What training one verb needs, as far as the settings tell.
#pragma once

#include "syntagma/verbs/join.hpp"

namespace syntagma {

/// Each throws InputError, at `where`, for vectors of dimensions that its model cannot have.
void require_tensor_size(std::size_t nouns, std::size_t targets, const Location& where = {});
void require_plf_dimensions(std::size_t nouns, std::size_t targets, const Location& where = {});
/// Those of the above that apply to the join's models.
void require_dimensions(const Join& join, const FitSettings& fit, const VerbShape& shape,
                        const Location& where);

struct VerbBytes {
  double training = 0, stored = 0;
};
VerbBytes verb_bytes(const Join& join, const FitSettings& fit, const VerbShape& shape);

/// On one slow core. It sizes tasks, so it must not use a clock.
double training_seconds(const Join& join, const FitSettings& fit, std::size_t triples,
                        std::size_t dimensions);

}  // namespace syntagma
