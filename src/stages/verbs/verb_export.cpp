// Trained verbs as one HDF5 file for other tools.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

std::vector<std::uint32_t> verbs_to_export(const TrainedVerbs& verbs, const Texts& only) {
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t v = 0; only.empty() && v < verbs.keys().size(); ++v) chosen.push_back(v);
  for (const std::string& name : only) {
    const auto verb = verbs.keys().find(word_key(split_key(name).lemma, 'v'));
    if (!verb) {
      throw InputError(fmt::format("the verb \"{}\" was not trained", name),
                       suggest(name + "::v", verbs.keys().strings()));
    }
    if (std::ranges::count(chosen, *verb) == 0) chosen.push_back(*verb);
  }
  return chosen;
}

/// HDF5 reads a slash as a path.
std::string group_of_verb(std::string_view key) {
  std::string group = "verbs/";
  for (const char c : key) group += c == '/' ? "%2F" : c == '%' ? "%25" : std::string(1, c);
  return group;
}

/// As `tensors[i, l, j, k]`, the paper's order.
void write_tensor(H5Writer& file, std::size_t i, std::size_t count, const Matrix& tensor,
                  std::size_t n) {
  if (tensor.rows() == 0) {
    throw InputError("these verbs are not tensors", "export them without --expand");
  }
  const std::size_t s = tensor.cols();
  if (i == 0) file.create_array<float>("tensors", {count, s, n, n});
  std::vector<float> slice(n * n);
  for (std::size_t l = 0; l < s; ++l) {
    for (std::size_t jk = 0; jk < n * n; ++jk) slice[jk] = tensor(jk, l);
    file.write_slab("tensors", slice, {i, l, 0, 0}, {1, 1, n, n});
  }
}

}  // namespace

void export_verbs(const Artifact& verbs, const ExportRequest& request) {
  const TrainedVerbs trained(verbs);
  const std::vector<std::uint32_t> chosen = verbs_to_export(trained, request.only);
  const std::vector<Artifact> parents = verbs.parents();
  const auto words = load_space(*std::ranges::find(parents, "word-vectors", &Artifact::stage));
  write_h5(request.output, [&](H5Writer& file) {
    file.set_text("format", "syntagma-verbs");
    file.set_integer("format_version", kFormatVersion);
    write_space(file, *words);
    if (const auto background = trained.background()) write_verb(file, "background", *background);
    Texts keys;
    for (const std::uint32_t v : chosen) {
      const Verb verb = trained.load(v);
      if (request.expand) {
        write_tensor(file, keys.size(), chosen.size(), expand_tensor(verb, words->vectors),
                     words->dimensions());
      } else {
        write_verb(file, group_of_verb(trained.keys()[v]), verb);
      }
      keys.emplace_back(trained.keys()[v]);
    }
    if (request.expand) {
      file.write_strings("verbs", keys);
      file.label_axis("tensors", 0, "verbs");
    }
  });
}

}  // namespace syntagma
