#include "syntagma/store/export_request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "syntagma/core/error.hpp"

namespace syntagma {

void check_extension(const ExportRequest& request) {
  static const Texts kText{"tsv", "libsvm", "word2vec"};
  // The formats that suit each extension that other tools would go by.
  static const std::map<std::string, Texts> kFormats{{".h5", {"hdf5"}},
                                                     {".hdf5", {"hdf5"}},
                                                     {".hdf", {"hdf5"}},
                                                     {".tsv", {"tsv"}},
                                                     {".libsvm", {"libsvm"}},
                                                     {".svm", {"libsvm"}},
                                                     {".txt", kText},
                                                     {".vec", {"word2vec"}},
                                                     {".bin", {"word2vec-binary"}},
                                                     {".npy", {}},
                                                     {".npz", {}},
                                                     {".csv", {}},
                                                     {".json", {}},
                                                     {".pkl", {}},
                                                     {".pickle", {}},
                                                     {".mat", {}},
                                                     {".parquet", {}},
                                                     {".xlsx", {}},
                                                     {".pt", {}},
                                                     {".gz", {}},
                                                     {".zst", {}},
                                                     {".xz", {}},
                                                     {".bz2", {}},
                                                     {".zip", {}}};
  std::string extension = request.output.extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto found = kFormats.find(extension);
  if (found == kFormats.end() || std::ranges::count(found->second, request.format) > 0) return;
  warn({request.output},
       fmt::format("is written as {}, although its name ends in {}; {}", request.format, extension,
                   found->second.empty() ? "syntagma does not write such files"
                                         : "--format chooses the format"));
}

}  // namespace syntagma
