// The formats of datasets. Each is one line in the table of dataset.cpp, which also tidies the
// texts and numbers the examples.
#pragma once

#include <functional>

#include "syntagma/datasets/dataset.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {

Dataset read_rte(const TextFile& file, const DatasetOptions& options);
Dataset read_sts(const TextFile& file, const DatasetOptions& options);
Dataset read_trec(const TextFile& file, const DatasetOptions& options);
Dataset read_sick(const TextFile& file, const DatasetOptions& options);
Dataset read_example_table(const TextFile& file, const DatasetOptions& options);
Dataset read_example_records(const TextFile& file, const DatasetOptions& options);
Dataset read_semeval_relations(const TextFile& file, const DatasetOptions& options);
Dataset read_trecqa(const TextFile& file, const DatasetOptions& options);
/// A text a line, or two with a tab between them, without labels.
Dataset read_example_lines(const TextFile& file, const DatasetOptions& options);
/// The same with brackets for texts. A line that does not begin with "(" continues the one before.
Dataset read_example_trees(const TextFile& file, const DatasetOptions& options);
/// The lines of SVM-light-TK and KeLP.
Dataset read_tree_examples(const TextFile& file, const DatasetOptions& options);

/// The roles of `columns` that read_own_columns() reads.
const std::vector<std::string>& own_column_roles();
/// Gives the examples of a table their trees, features and entities. cell(i, name) is example i's.
void read_own_columns(Dataset& data, const DatasetOptions& options,
                      const std::function<std::string(std::size_t, const std::string&)>& cell);

/// Adds a row of entries such as "7:0.5" or "dog:1". Throws InputError.
void add_sparse_row(FeatureSet& set, std::span<const std::string_view> entries,
                    const Location& where);
/// Throws InputError unless `text` is a finite number.
double feature_value(std::string_view text, std::string_view name, const Location& where);

/// Whether a line starts with a label such as "NUM:date ".
bool has_trec_label(std::string_view line);

}  // namespace syntagma
