#include "stages/collections/search_index.hpp"

#include "model_files/tree_settings.hpp"
#include "syntagma/model_files/kernels.hpp"

namespace syntagma {
namespace {

constexpr const char* kIndexMark = "search_index";

InputError damaged_index(const std::filesystem::path& path) {
  return {{path}, "this index is damaged", "remove it, and give TREES to make it again"};
}

auto reading_index(const std::filesystem::path& path, const auto& read) {
  try {
    return read();
  } catch (const InputError&) {
    throw;
  } catch (const std::runtime_error&) {
    throw damaged_index(path);
  }
}

H5Reader open_index(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path))
    throw InputError({path}, "there is no such index", "give TREES after QUERIES to make it");
  if (is_regular_file(path) && H5Reader::recognises(path)) {
    H5Reader file = reading_index(path, [&] { return H5Reader(path); });
    if (file.has_attribute(kIndexMark)) return file;
  }
  throw InputError({path}, "this is not an index of `syntagma search`",
                   "give --index another name");
}

/// Of what an index holds outside its blocks, which check themselves.
std::int64_t index_checksum(const KernelSettings& kernel, const std::vector<std::uint64_t>& starts,
                            const Texts& files) {
  std::uint64_t hash = hash_bytes(fmt::format("{} {} {} {}", kernel.kind, kernel.lambda,
                                              kernel.tags_as_leaves, kernel.iterations));
  for (const std::uint64_t start : starts) hash = combine(hash, start);
  for (const std::string& file : files) hash = hash_bytes(file, hash);
  return static_cast<std::int64_t>(hash);
}

}  // namespace

std::uint64_t index_stamp(const TreeFiles& files, const KernelSettings& kernel) {
  std::uint64_t stamp = combine(files.digest(), HashedKernel{kernel}.digest());
  for (const auto& path : files.paths) {
    if (path == "-" || !is_regular_file(path)) return 0;
    stamp = combine(stamp, file_stamp(path));
  }
  return stamp;
}

void save_search_index(const std::filesystem::path& path, const FeatureBlocksStage& blocks,
                       const TreeFiles& files, const KernelSettings& kernel, std::uint64_t stamp) {
  std::vector<std::uint64_t> starts{0};
  for (const std::uint64_t trees : blocks.artifact().result().read<std::uint64_t>("trees"))
    starts.push_back(starts.back() + trees);
  write_h5(path, [&](H5Writer& index) {
    Texts names;
    blocks.for_each_block([&](const H5Reader& part, const std::string& name, std::size_t file) {
      copy_feature_block(part, name, index, fmt::format("blocks/{}", names.size()));
      names.push_back(files.paths[file]);
    });
    index.write("starts", starts);
    index.write_strings("files", names);
    write_kernel_model(index, {kernel});
    write_tree_settings(index, files.settings);
    index.set_integer("stamp", static_cast<std::int64_t>(stamp));
    index.set_integer("checksum", index_checksum(kernel, starts, names));
    index.set_integer(kIndexMark, kFormatVersion);
  });
}

SearchIndex::SearchIndex(const std::filesystem::path& path) : file_(open_index(path)) {
  reading_index(path, [&] {
    require_known_format(path, file_.integer(kIndexMark));
    kernel = read_kernel_model(file_).settings;
    tree_settings = read_tree_settings(file_);
    stamp = static_cast<std::uint64_t>(file_.integer("stamp"));
    starts = file_.read<std::uint64_t>("starts");
    files_ = file_.read_strings("files");
    if (file_.integer("checksum") != index_checksum(kernel, starts, files_))
      throw damaged_index(path);
  });
  for (std::size_t b = 0; b < blocks(); ++b)
    blocks_.emplace_back(file_, fmt::format("blocks/{}", b));
}

FeatureIndex SearchIndex::features(std::size_t block, std::span<const std::uint64_t> keys) {
  return reading_index(file_.path(), [&] { return blocks_[block].among(keys); });
}

std::size_t SearchIndex::block_of(std::size_t tree) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(starts, tree) - starts.begin()) - 1;
}

TreeRecord SearchIndex::record(std::size_t tree) {
  const std::size_t block = block_of(tree);
  return reading_index(file_.path(), [&] { return blocks_[block].record(tree - starts[block]); });
}

TreeOrigin SearchIndex::origin(std::size_t tree) {
  TreeRecord own = record(tree);
  return {files_[block_of(tree)], std::move(own.id), std::move(own.text)};
}

}  // namespace syntagma
