// Lemmas of English words, by WordNet's exception lists and rules of detachment.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace syntagma {

/// WordNet's database: $WNSEARCHDIR, $WNHOME/dict or the system's. Empty if there is none.
std::filesystem::path wordnet_folder();

/// The files that english_lemma() reads; none without WordNet.
std::vector<std::filesystem::path> lemma_files();

/// The lower-cased lemma of a word with a Penn tag. Only tags of inflected forms (NNS, VBD, JJR and
/// so on) change it. Without WordNet it is the lower-cased form, with a warning.
std::string english_lemma(std::string_view form, std::string_view tag);

/// Whether WordNet has this lower-cased lemma with a coarse tag, one of "nvjr".
bool is_english_lemma(std::string_view lemma, char tag);

}  // namespace syntagma
