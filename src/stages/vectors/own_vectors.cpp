#include "stages/vectors/own_vectors.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/best_run.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/space_builder.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {
namespace {

/// Each run's vectors; the runs of a sweep often share them.
std::set<std::string> vectors_of_runs(const std::filesystem::path& path) {
  const H5Reader results = open_results(path);
  say_which_job(path);
  const ResultTable listed = chosen_artifacts(results);
  std::map<std::string, std::string> last;  // joined vectors come after their parts
  for (std::size_t row = 0; row < listed.rows(); ++row) {
    if (listed.texts("stage")[row] == "word-vectors")
      last[listed.texts("run")[row]] = listed.texts("path")[row];
  }
  std::set<std::string> folders;
  for (const auto& [run, folder] : last) folders.insert(output_folder_of(results) / folder);
  return folders;
}

bool is_hdf5_file(const std::filesystem::path& path) {
  return is_regular_file(path) && H5Reader::recognises(path);
}

}  // namespace

std::filesystem::path vectors_file(const std::filesystem::path& path) {
  const bool is_results = is_directory(path) ? exists(path / "results.h5")
                                             : is_hdf5_file(path) && H5Reader(path).has("runs");
  if (!is_results && !is_directory(path)) return path;
  const auto folders = is_results ? vectors_of_runs(path) : std::set{path.native()};
  if (folders.size() > 1) {
    throw InputError({path}, fmt::format("its runs have {} sets of word vectors", folders.size()),
                     fmt::format("name one by its folder:\n  {}", fmt::join(folders, "\n  ")));
  }
  if (folders.empty() || Artifact::open(*folders.begin()).stage() != "word-vectors")
    throw InputError({path}, "holds no word vectors", "name a folder OUT/artifacts/word-vectors-*");
  return Artifact::open(*folders.begin()).result().path();
}

bool has_labelled_vectors(const H5Reader& file) {
  return file.has("vectors") && file.has("labels") && !file.is_group("vectors") &&
         file.shape("vectors").size() == 2;
}

std::optional<Space> read_own_vectors(const std::filesystem::path& file) {
  if (!is_hdf5_file(file)) return std::nullopt;
  if (has_seal(file)) verify_seal(file);
  const H5Reader stored(file);
  if (!has_labelled_vectors(stored)) return std::nullopt;
  const Texts labels = stored.read_strings("labels");
  const Matrix rows = stored.read_matrix("vectors");
  if (labels.size() != rows.rows() ||
      !std::ranges::all_of(rows.values(), [](float x) { return std::isfinite(x); })) {
    throw InputError({file}, "/vectors does not have one row of finite numbers for each of /labels",
                     "export the vectors again");
  }
  SpaceBuilder space(rows.cols());
  for (std::size_t row = 0; row < labels.size(); ++row) space.add(labels[row], rows.row(row));
  return std::move(space).finish();
}

Space read_any_vectors(const std::filesystem::path& file,
                       const std::function<bool(std::string_view key)>& wanted) {
  const auto all = read_own_vectors(file);
  if (!all) return read_word_vectors(file, wanted);
  SpaceBuilder space(all->dimensions());
  for (std::uint32_t row = 0; row < all->labels.size(); ++row) {
    if (wanted(all->labels[row])) space.add(all->labels[row], all->vectors.row(row));
  }
  return std::move(space).finish();
}

MatchedVectors match_any_vectors(const std::filesystem::path& file, const Texts& words) {
  const auto all = read_own_vectors(file);
  if (!all) return match_word_vectors(file, words);
  const WordKeys keys(all->labels);
  SpaceBuilder space(all->dimensions());
  Texts missing;
  for (const std::string& word : StringIndex(words).strings()) {
    if (const auto row = keys.find(word)) {
      space.add(word, all->vectors.row(*row));
    } else {
      missing.push_back(word);
    }
  }
  MatchedVectors matched{std::move(space).finish(), std::move(missing)};
  if (matched.space.labels.size() == 0 && !words.empty()) {
    throw InputError({file}, fmt::format("has none of the words, such as {}", words[0]),
                     "give vectors of the same language");
  }
  return matched;
}

}  // namespace syntagma
