// Files in which other tools keep vectors, and which have to be converted before they are read.
#pragma once

#include <fmt/core.h>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/input_stream.hpp"

namespace syntagma {

/// If `bytes` is such a file, throws InputError that says what it is and how to convert it.
inline void refuse_foreign_vectors(InputStream& bytes, const std::string& file) {
  constexpr std::string_view kFromArray =
      "load its words and its matrix in Python, and write them with gensim: "
      "v = KeyedVectors(matrix.shape[1]); v.add_vectors(words, matrix); "
      "v.save_word2vec_format(\"vectors.txt\")";
  const auto refuse = [&](std::string_view kind, std::string_view remedy) {
    throw InputError({file}, fmt::format("this is {}, not a list of word vectors", kind), remedy);
  };
  // These two are zip archives, which reading would refuse for having several files.
  if (bytes.name_in_archive().ends_with(".npy")) refuse("a NumPy .npz file", kFromArray);
  if (bytes.name_in_archive().ends_with("/data.pkl")) refuse("a PyTorch file", kFromArray);

  const std::string_view start = bytes.peek(9);
  if (start.starts_with("\x93NUMPY")) refuse("a NumPy .npy file", kFromArray);
  if (start.starts_with("\x89HDF\r\n")) refuse("an HDF5 file", kFromArray);
  if (start.starts_with("\x80\x02\x8a\x0a\x6c\xfc")) refuse("a PyTorch file", kFromArray);
  // The length of a JSON header, in 8 bytes, and then that header.
  if (start.ends_with({"\0\0\0\0{", 5})) refuse("a safetensors file", kFromArray);
  if (start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5) {
    refuse("a Python pickle, such as a gensim model",
           "load it in Python and write it as text; with gensim: "
           "KeyedVectors.load(path).save_word2vec_format(\"vectors.txt\"), "
           "with .wv before .save for a whole model");
  }
  if (start.starts_with("\xBA\x16\x4F\x2F")) {
    refuse("a fastText model (.bin)", "give the .vec file that comes with it");
  }
}

}  // namespace syntagma
