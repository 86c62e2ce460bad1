// Word vectors from files and mappings, matched to the words of trees as the program does it.
#include "python/work.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma::python {
namespace {

std::vector<std::string> keys_of(const nb::list& trees) {
  StringIndex keys;
  for (const nb::handle tree : trees) {
    for (const TreeWord& word : nb::cast<const Tree&>(tree).words()) keys.intern(word.key);
  }
  return keys.strings();
}

/// The vectors of `words`, and the content words that have none.
auto matched_space(const std::filesystem::path& path, const std::vector<std::string>& words,
                   const VectorReader& read) {
  MatchedVectors matched = match_word_vectors(path, words, read);
  std::erase_if(matched.missing, [](const std::string& key) { return split_key(key).tag == 'x'; });
  return std::pair(std::move(matched.space), std::move(matched.missing));
}

/// `rows_of` gets a list of some of the `keys`, and returns their vectors.
auto match_mapping(const nb::iterable& keys, const nb::callable& rows_of, const nb::list& trees) {
  return matched_space("vectors", keys_of(trees), [&](auto&, auto& wanted) {
    Space space;
    for (const nb::handle key : keys) {
      std::string_view text;
      if (!nb::try_cast(key, text)) {
        throw InputError(fmt::format("vectors has the key {:.40}", nb::repr(key).c_str()),
                         "give a string for each word");
      }
      if (wanted(text)) space.labels.intern(text);
    }
    space.vectors = copy_of(nb::cast<Rows<const float>>(rows_of(space.labels.strings())));
    return space;
  });
}

}  // namespace

void bind_vectors(nb::module_& module) {
  nb::class_<Space>(module, "Space")
      .def("__init__",
           [](Space* self, const std::vector<std::string>& labels, const Rows<const float>& rows) {
             new (self) Space{StringIndex(labels), copy_of(rows)};
           })
      .def_prop_ro("width", &Space::dimensions);
  module.def("match_mapping", match_mapping);
  module.def("match_file", [](const std::filesystem::path& path, const nb::list& trees) {
    const auto words = keys_of(trees);
    return computed([&] { return matched_space(path, words, read_word_vectors); });
  });
  module.def("read_vectors", [](const std::filesystem::path& path) {
    Space space = computed([&] { return read_word_vectors(path); });
    nb::list labels;
    for (const std::string& label : space.labels.strings()) labels.append(valid_utf8(label));
    return nb::make_tuple(labels, to_numpy(std::move(space.vectors)));
  });
}

}  // namespace syntagma::python
