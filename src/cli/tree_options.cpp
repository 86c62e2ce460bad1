#include "cli/tree_options.hpp"

#include <fmt/core.h>

namespace syntagma {
namespace {

/// The parameter terminal_factor gets the flag --terminal-factor.
void declare_flags(const auto& keys, KeyFlags& flags, Arguments& arguments) {
  keys.for_each([&](auto& parameter, auto& key) {
    std::string flag = fmt::format("--{}", parameter.name);
    std::ranges::replace(flag, '_', '-');
    flags.declare(arguments, flag, key);
  });
}

}  // namespace

void TreeOptions::declare(Arguments& arguments) {
  declare_flags(tree_keys(), keys_, arguments);
  labels_.declare(arguments);
  keys_.declare(arguments, "--language", kLanguage,
                "Any but en turns WordNet and Collins's rules off");
  arguments.optional("--view", &view_,
                     "Which tree of an example: KeLP's name for it, or its number from 1");
  arguments.optional("--documents", &documents_,
                     "One forest for each \"# newdoc\" of a CoNLL-U file");
  arguments.optional("--encoding", &encoding_, "The files' encoding, if not UTF-8");
}

TreeSettings TreeOptions::settings() const {
  TreeSettings settings = tree_settings(keys_.settings());
  settings.set_labels(labels_.scheme());
  settings.encoding = encoding_;
  settings.documents = documents_;
  settings.view = view_;
  return settings;
}

void KernelOptions::declare(Arguments& arguments, const std::optional<std::string>& kind) {
  keys.declare(arguments, "--kernel", kKernelKind, {}, kind);
  declare_flags(kernel_keys(), keys, arguments);
  arguments.optional(
      "--vectors", &vectors,
      "A word2vec, GloVe or fastText file, or a job's output folder or word-vectors artifact");
  arguments.optional("--normalize", &normalize, "k(x,y) / sqrt(k(x,x) k(y,y))");
}

Settings KernelOptions::settings(bool own_vectors) const {
  Settings settings = keys.settings();
  const std::string& kind = settings.get(kKernelKind);
  const bool reads_vectors = (kernel_reads(kind) & kReadsVectors) != 0;
  if (own_vectors && !vectors.empty())
    throw InputError("the words' vectors have two sources", "leave out --vectors, or the encoder");
  if (own_vectors && !reads_vectors) {
    throw InputError(fmt::format("the kernel {} reads no vectors", kind),
                     "choose one that does, such as --kernel stk0");
  }
  if (reads_vectors && !own_vectors && vectors.empty()) {
    throw InputError(fmt::format("the kernel {} needs word vectors", kind),
                     "give them with --vectors");
  }
  return settings;
}

}  // namespace syntagma
