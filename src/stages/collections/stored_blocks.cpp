// In "postings" a feature is 32-bit words: the halves of its key, the length of its list, the list.
#include "stages/collections/stored_blocks.hpp"

#include <algorithm>
#include <cstring>

#include "store/slices.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kKeysPerSlice = 256, kFeatureHead = 3;

/// Each of the slices has an equal range of keys.
std::size_t slice_of_key(std::uint64_t key, std::size_t slices) {
  return static_cast<std::size_t>((static_cast<__uint128_t>(key) * slices) >> 64);
}

void decode_features(std::span<const std::uint32_t> words, FeatureIndex& index,
                     const auto& wanted) {
  std::size_t used = index.postings.size();
  index.postings.resize(used + words.size());
  for (std::size_t at = 0; at < words.size(); at += kFeatureHead + words[at + 2]) {
    const std::uint64_t key = std::uint64_t{words[at]} << 32 | words[at + 1];
    if (!wanted(key)) continue;
    std::memcpy(&index.postings[used], &words[at + kFeatureHead],
                words[at + 2] * sizeof(std::uint32_t));
    used += words[at + 2];
    index.keys.push_back(key);
    index.starts.push_back(static_cast<std::uint32_t>(used));
  }
  index.postings.resize(used);
}

/// What HDF5 cannot read is damaged too.
auto or_damaged(const H5Reader& file, const auto& read) {
  try {
    return read();
  } catch (const std::runtime_error&) {
    throw DamagedFile(file.path());
  }
}

}  // namespace

void write_feature_block(H5Writer& file, const std::string& name, const FeatureIndex& index,
                         const std::vector<TreeRecord>& records) {
  const std::size_t slices = index.keys.size() / kKeysPerSlice + 1;
  std::vector<std::uint32_t> words(kFeatureHead * index.keys.size() + index.postings.size());
  std::vector<std::size_t> starts;
  for (std::size_t k = 0, at = 0; k < index.keys.size(); ++k) {
    const std::uint64_t key = index.keys[k];
    const auto list = index.list(k);
    starts.resize(slice_of_key(key, slices) + 1, at);
    words[at++] = static_cast<std::uint32_t>(key >> 32);
    words[at++] = static_cast<std::uint32_t>(key);
    words[at++] = static_cast<std::uint32_t>(list.size());
    std::memcpy(&words[at], list.data(), list.size_bytes());
    at += list.size();
  }
  starts.resize(slices + 1, words.size());
  write_slices<std::uint32_t>(file, name + "/postings", words, starts);
  write_slice(file, name + "/scales", index.scales);
  if (records.empty()) return;

  std::string bytes;
  starts = {0};
  for (const TreeRecord& record : records) {
    bytes.append(record.id)
        .append(1, '\0')
        .append(record.text)
        .append(1, '\0')
        .append(record.skeleton);
    starts.push_back(bytes.size());
  }
  write_slices<char>(file, name + "/records", bytes, starts);
}

const BasicMatrix<std::uint64_t>& StoredBlock::table(const std::string& array) {
  auto& table = tables_[array];
  if (table.rows() > 0) return table;
  table = or_damaged(
      file_, [&] { return file_.read_matrix<std::uint64_t>(name_ + "/" + array + "_slices"); });
  const std::size_t size =
      or_damaged(file_, [&] { return file_.shape(name_ + "/" + array).at(0); });
  bool whole = table.rows() >= 2 && table.cols() == 2 && table(table.rows() - 1, 0) == size;
  for (std::size_t s = 1; whole && s < table.rows(); ++s) whole = table(s - 1, 0) <= table(s, 0);
  if (!whole) throw DamagedFile(file_.path());
  return table;
}

template <class T>
std::vector<T> StoredBlock::read(const std::string& array, std::size_t first, std::size_t end) {
  const auto& ends = table(array);
  if (end >= ends.rows()) throw DamagedFile(file_.path());
  const std::size_t begin = ends(first, 0);
  auto values = or_damaged(
      file_, [&] { return file_.read<T>(name_ + "/" + array, begin, ends(end, 0) - begin); });
  if (!slices_are_whole(ends.view().block(first, 0, end - first + 1, 2), bytes_of<T>(values)))
    throw DamagedFile(file_.path());
  return values;
}

void copy_feature_block(const H5Reader& from, const std::string& name, H5Writer& to,
                        const std::string& new_name) {
  StoredBlock block(from, name);
  const auto copy = [&]<class T>(const std::string& array, T) {
    to.write(new_name + "/" + array, block.read<T>(array, 0, block.table(array).rows() - 1));
    to.write_matrix(new_name + "/" + array + "_slices", block.table(array));
  };
  copy("postings", std::uint32_t());
  copy("scales", double());
  copy("records", char());
}

std::size_t StoredBlock::slice_of(std::uint64_t key) {
  return slice_of_key(key, table("postings").rows() - 1);
}

FeatureIndex StoredBlock::between(std::uint64_t low, std::uint64_t high) {
  FeatureIndex index{.scales = read<double>("scales", 0, 1)};
  decode_features(read<std::uint32_t>("postings", slice_of(low), slice_of(high) + 1), index,
                  [&](std::uint64_t key) { return low <= key && key <= high; });
  return index;
}

FeatureIndex StoredBlock::among(std::span<const std::uint64_t> keys) {
  constexpr std::size_t kBridged = 3;  // slices that cost less to read than another call does
  FeatureIndex index{.scales = read<double>("scales", 0, 1)};
  const std::size_t slices = table("postings").rows() - 1;
  for (std::size_t k = 0, next = 0; k < keys.size();) {
    const std::size_t first = slice_of_key(keys[k], slices);
    std::size_t last = first;
    for (; k < keys.size() && slice_of_key(keys[k], slices) <= last + kBridged; ++k)
      last = slice_of_key(keys[k], slices);
    decode_features(read<std::uint32_t>("postings", first, last + 1), index,
                    [&](std::uint64_t key) {
                      while (next + 1 < k && keys[next] < key) ++next;
                      return keys[next] == key;
                    });
  }
  return index;
}

TreeRecord StoredBlock::record(std::size_t tree) {
  const std::vector<char> stored = read<char>("records", tree, tree + 1);
  const std::string bytes(stored.data(), stored.size());
  const std::size_t text = bytes.find('\0') + 1, skeleton = bytes.find('\0', text) + 1;
  return {bytes.substr(0, text - 1), bytes.substr(text, skeleton - 1 - text),
          bytes.substr(skeleton)};
}

}  // namespace syntagma
