// Verb models to and from HDF5. docs/formats.md describes the file.
#pragma once

#include "syntagma/model_files/spaces.hpp"
#include "syntagma/verbs/phrase_model.hpp"

namespace syntagma {

/// A verb's arrays in a group.
void write_verb(H5Writer& file, const std::string& group, const Verb& verb);
Verb read_verb(const H5Reader& file, const std::string& group);

/// The settings, as attributes. One that the file lacks has its default.
void write_compose_settings(H5Writer& file, const ComposeSettings& settings);
ComposeSettings read_compose_settings(const H5Reader& file);

struct PhraseModelExport {
  std::vector<std::string> verbs;  ///< keys; empty for all
  bool expand = false;             ///< whole tensors in place of the verbs' arrays
  bool settings = true;            ///< whether the model's name and settings are known
};

/// Throws InputError for `expand` unless the verbs are tensors.
void write_phrase_model(H5Writer& file, const PhraseModel& model,
                        const PhraseModelExport& what = {});

/// Replaces what a file says of how to compose. A file of release 0.1 says nothing: its model is
/// the one that its arrays allow, and its settings are the defaults.
struct ComposeOverrides {
  std::string model;  ///< as `verbs.model`; empty for the file's
  std::optional<double> beta, modifier_weight, plausibility, relative_weight, relative_beta;
  std::optional<std::size_t> backoff;
  std::optional<double> plausibility_odds;

  ComposeSettings applied_to(ComposeSettings settings) const;
};

/// Whether `path` is a file that `syntagma export --stage verbs` wrote.
bool is_phrase_model_file(const std::filesystem::path& path);
/// Throws InputError if it is not.
void require_phrase_model_file(const std::filesystem::path& path);

/// Reads the word vectors now, and each trained word when a phrase first has it, so the file stays
/// open while the model lives. Throws InputError for another kind of file, for a model that its
/// arrays do not allow, and if they allow several and none is named.
PhraseModel open_phrase_model(const std::filesystem::path& path,
                              const ComposeOverrides& overrides = {});

/// Throws InputError at `where` unless the composer's verbs have the arrays of its join.
void require_trained(const Composer& composer, const Location& where);

}  // namespace syntagma
