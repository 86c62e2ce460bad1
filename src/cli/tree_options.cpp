#include "cli/tree_options.hpp"

#include <fmt/core.h>

namespace syntagma {

void TreeOptions::declare(Arguments& arguments) {
  arguments.optional("--node-labels", &node_labels_, std::string(kNodeLabels.help));
  arguments.optional("--projection", &projection_, std::string(kProjection.help));
  arguments.optional("--heads", &heads_, "Where the input marks no head: collins, left or right");
  arguments.optional("--language", &language_, "Any but en turns WordNet and Collins's rules off");
  arguments.optional("--view", &view_,
                     "Which tree of an example: KeLP's name for it, or its number from 1");
  arguments.optional("--documents", &documents_,
                     "One forest for each \"# newdoc\" of a CoNLL-U file");
  arguments.optional("--encoding", &encoding_, "The files' encoding, if not UTF-8");
}

TreeSettings TreeOptions::settings() const {
  Settings keys;
  keys.set(kNodeLabels, node_labels_);
  keys.set(kProjection, projection_);
  keys.set(kHeadRule, heads_);
  keys.set(kLanguage, language_);
  TreeSettings settings = tree_settings(keys);
  settings.encoding = encoding_;
  settings.documents = documents_;
  settings.view = view_;
  return settings;
}

void KernelOptions::declare(Arguments& arguments) {
  arguments.optional("--kernel", &kernel_.kind, std::string(kKernelKind.help));
  arguments.optional("--lambda", &kernel_.lambda, std::string(kKernelLambda.help));
  arguments.optional("--mu", &kernel_.mu, std::string(kKernelMu.help));
  arguments.optional("--terminal-factor", &kernel_.terminal_factor,
                     std::string(kKernelTerminalFactor.help));
  arguments.optional("--threshold", &kernel_.threshold, std::string(kKernelThreshold.help));
  arguments.optional("--leaves", &leaves_, std::string(kKernelLeaves.help));
  arguments.optional("--as-kelp", &kernel_.as_kelp, std::string(kKernelAsKelp.help));
  arguments.optional("--dimensions", &kernel_.dimensions, std::string(kKernelDimensions.help));
  arguments.optional("--seed", &seed_, std::string(kKernelSeed.help));
  arguments.optional(
      "--vectors", &vectors,
      "A word2vec, GloVe or fastText file, or a job's output folder or word-vectors artifact");
  arguments.optional("--normalize", &normalize, "k(x,y) / sqrt(k(x,x) k(y,y))");
}

Settings KernelOptions::settings() const {
  if ((kernel_reads(kernel_.kind) & kReadsVectors) != 0 && vectors.empty()) {
    throw InputError(fmt::format("the kernel {} needs word vectors", kernel_.kind),
                     "give them with --vectors");
  }
  Settings keys;
  keys.set(kKernelKind, kernel_.kind);
  keys.set(kKernelLambda, kernel_.lambda);
  keys.set(kKernelMu, kernel_.mu);
  keys.set(kKernelTerminalFactor, kernel_.terminal_factor);
  keys.set(kKernelThreshold, kernel_.threshold);
  keys.set(kKernelLeaves, leaves_);
  keys.set(kKernelAsKelp, kernel_.as_kelp);
  keys.set(kKernelDimensions, kernel_.dimensions);
  keys.set(kKernelSeed, seed_);
  return keys;
}

std::vector<std::filesystem::path> tree_paths(const std::string& pattern) {
  if (pattern == "-" || std::filesystem::exists(pattern)) return {pattern};
  auto paths = match_files(pattern);
  if (paths.empty()) throw InputError({pattern}, "there is no such file", "check its name");
  return paths;
}

}  // namespace syntagma
