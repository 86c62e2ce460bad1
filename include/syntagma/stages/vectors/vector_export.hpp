// Word and triple spaces as files for other tools.
#pragma once

#include "syntagma/store/export_request.hpp"

namespace syntagma {

/// The formats are word2vec, word2vec-binary, tsv and hdf5. Each of `request.only` is a label, or a
/// lemma that stands for all its tags; InputError is thrown for one that has no row.
void export_vectors(const Artifact& space, const ExportRequest& request);

}  // namespace syntagma
