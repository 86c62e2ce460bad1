// Features in files of their own: NumPy's .npy, and LIBSVM's lines.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "datasets/readers.hpp"
#include "formats/npy.hpp"
#include "formats/text_pieces.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/table.hpp"

namespace syntagma {
namespace {

MatrixD read_npy_features(const std::filesystem::path& path) {
  const NpyFile array(path);
  if (array.cols() > kMaxWordVectorDimensions ||
      array.rows() * array.cols() > kMaxHeldBytes / sizeof(double)) {
    throw InputError({path},
                     fmt::format("an array of {} by {} is too large", array.rows(), array.cols()),
                     "use fewer features, or a LIBSVM file if most are 0");
  }
  MatrixD values = array.read<double>(0, array.rows());
  for (std::size_t k = 0; k < values.values().size(); ++k) {
    if (std::isfinite(values.values()[k])) continue;
    throw InputError({path},
                     fmt::format("row {}, column {} is not a number (counting from 1)",
                                 k / values.cols() + 1, k % values.cols() + 1),
                     "replace NaN and infinity");
  }
  return values;
}

/// Where each row was read, and its label, which a file need not have.
struct FeatureLine {
  Location where;
  std::string label;
};

FeatureSet read_libsvm_features(const TextFile& file, std::vector<FeatureLine>& lines) {
  FeatureSet set{.sparse = true};
  for (std::size_t i = 0; i < file.lines.size(); ++i) {
    const std::string_view line = file.lines[i];
    auto entries = pieces_of(line.substr(0, line.find('#')));
    if (entries.empty()) continue;
    const bool labelled = entries[0].find(':') == line.npos;
    lines.push_back({file.where(i), labelled ? std::string(entries[0]) : ""});
    if (labelled && !parse_number(entries[0])) {
      throw InputError(file.where(i), fmt::format("\"{:.40}\" is no label of LIBSVM", entries[0]),
                       "give a .npy file, or lines such as \"1 3:0.5 7:2\"");
    }
    if (labelled) entries.erase(entries.begin());
    std::erase_if(entries, [](std::string_view entry) { return entry.starts_with("qid:"); });
    add_sparse_row(set, entries, file.where(i));
  }
  if (set.columns.size() == 0) {
    throw InputError({file.path}, "it has no features",
                     "give a .npy file, or lines such as \"1 3:0.5 7:2\"");
  }
  return set;
}

/// A file's own labels are not used, but they show whether its rows are in the examples' order.
void warn_of_other_order(const Dataset& data, std::span<const FeatureLine> lines) {
  const auto differs = [&](const FeatureLine& line) { return line.label != lines[0].label; };
  if (std::ranges::none_of(lines, differs)) return;
  std::map<std::string, std::size_t> first_with;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Example& example = data.examples[i];
    const std::size_t first = first_with.try_emplace(example.label, i).first->second;
    if (example.label.empty() || lines[first].label == lines[i].label) continue;
    return warn(lines[i].where,
                fmt::format("this row and that of line {} differ in their labels, and their "
                            "examples do not; check that the rows are in the order of {}",
                            lines[first].where.line, example.where.file));
  }
}

}  // namespace

double feature_value(std::string_view text, std::string_view name, const Location& where) {
  if (const auto number = parse_number(text)) return *number;
  throw InputError(where, fmt::format(R"("{:.40}" in "{:.40}" is not a number)", text, name),
                   "correct it, or remove the example");
}

void add_sparse_row(FeatureSet& set, std::span<const std::string_view> entries,
                    const Location& where) {
  std::map<std::uint32_t, double> row;
  for (const std::string_view entry : entries) {
    const auto colon = entry.rfind(':');
    if (colon == entry.npos) {
      throw InputError(where, fmt::format("\"{:.40}\" is not a feature", entry),
                       "write its name or number, a colon and its value");
    }
    const double value = feature_value(entry.substr(colon + 1), entry, where);
    if (!row.emplace(set.columns.intern(entry.substr(0, colon)), value).second) {
      throw InputError(where,
                       fmt::format("the feature \"{:.40}\" stands twice", entry.substr(0, colon)),
                       "give it one value");
    }
  }
  for (const auto& [column, value] : row) set.rows.add(column, value);
  set.rows.end_row();
}

void add_feature_files(Dataset& data, std::span<const std::filesystem::path> files) {
  if (files.empty()) return;
  FeatureSet all{std::string(kFileFeatures)};
  std::vector<FeatureLine> lines;
  for (const auto& path : files) {
    // A pipe can be opened only once, and an array is seldom one.
    if (std::filesystem::is_regular_file(path) && NpyFile::recognises(path)) {
      all.append(FeatureSet::of("", read_npy_features(path)));
      lines.resize(all.rows.size(), {{path}});
    } else {
      all.append(read_libsvm_features(read_text_file(path), lines));
    }
  }
  if (const std::size_t count = data.examples.size(); lines.size() != count) {
    const bool fewer = lines.size() < count;
    throw InputError(fewer ? data.examples[lines.size()].where : lines[count].where,
                     fmt::format("{}: {} has {} rows for {} examples",
                                 fewer ? "this example has no features" : "a row has no example",
                                 files.back().filename().native(), lines.size(), count),
                     "give one row for each example, in order");
  }
  warn_of_other_order(data, lines);
  data.features.push_back(std::move(all));
}

}  // namespace syntagma
