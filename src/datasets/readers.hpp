// The formats of datasets. Each is one line in the table of dataset.cpp, which also tidies the
// texts and numbers the examples.
#pragma once

#include "syntagma/datasets/dataset.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {

Dataset read_rte(const TextFile& file, const DatasetOptions& options);
Dataset read_sts(const TextFile& file, const DatasetOptions& options);
Dataset read_trec(const TextFile& file, const DatasetOptions& options);
Dataset read_sick(const TextFile& file, const DatasetOptions& options);
Dataset read_example_table(const TextFile& file, const DatasetOptions& options);
Dataset read_example_records(const TextFile& file, const DatasetOptions& options);

/// A text a line, or two with a tab between them, without labels.
Dataset read_example_lines(const TextFile& file, const DatasetOptions& options);

/// Whether a line starts with a label such as "NUM:date ".
bool has_trec_label(std::string_view line);

}  // namespace syntagma
