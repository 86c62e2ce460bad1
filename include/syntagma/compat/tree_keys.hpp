// Release 0.1's objects for the job keys of trees.
#pragma once

#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

inline const Key<std::string>& kNodeLabels = tree_keys().key<std::string>("kernel.node_labels");
inline const Key<std::string>& kProjection = tree_keys().key<std::string>("kernel.projection");
inline const Key<std::string>& kHeadRule = tree_keys().key<std::string>("kernel.heads");

}  // namespace syntagma
