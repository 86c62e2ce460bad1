#include "syntagma/store/export_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "syntagma/core/error.hpp"

namespace syntagma {

void check_extension(const ExportRequest& request) {
  // Extensions that other tools would go by: with the formats that suit them, and with none.
  static const std::map<std::string, Texts> kSuitable{{".h5", {"hdf5"}},
                                                      {".hdf5", {"hdf5"}},
                                                      {".hdf", {"hdf5"}},
                                                      {".tsv", {"tsv"}},
                                                      {".libsvm", {"libsvm"}},
                                                      {".svm", {"libsvm"}},
                                                      {".txt", {"tsv", "libsvm", "word2vec"}},
                                                      {".vec", {"word2vec"}},
                                                      {".bin", {"word2vec-binary"}}};
  static const std::set<std::string> kForeign{".npy",    ".npz", ".csv",     ".json", ".pkl",
                                              ".pickle", ".mat", ".parquet", ".xlsx", ".pt",
                                              ".gz",     ".zst", ".xz",      ".bz2",  ".zip"};
  std::string extension = request.output.extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const bool foreign = kForeign.contains(extension);
  const bool unsuitable = kSuitable.contains(extension) &&
                          std::ranges::count(kSuitable.at(extension), request.format) == 0;
  if (!foreign && !unsuitable) return;
  warn({request.output},
       fmt::format("is written as {}, although its name ends in {}; {}", request.format, extension,
                   foreign ? "syntagma does not write such files" : "--format chooses the format"));
}

}  // namespace syntagma
