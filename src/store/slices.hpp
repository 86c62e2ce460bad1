// Arrays that a task writes for many others, each of which reads only its own slice. A part's seal
// covers the whole file, so checking it would make every reader read everything. Instead each slice
// has a checksum, and HDF5 checks its own structures.
#pragma once

#include "syntagma/store/artifact.hpp"

namespace syntagma {

template <class T>
std::string_view bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// Where each slice of an array ends, and its checksum: the dataset NAME_slices.
class SliceTable {
 public:
  void add(std::string_view bytes, std::size_t elements);
  void write(H5Writer& part, const std::string& name) const;
  std::size_t end() const { return cells_[cells_.size() - 2]; }

 private:
  std::vector<std::uint64_t> cells_{0, 0};
};

/// Whether the slices between some rows of that dataset, whose ends ascend, have these bytes.
bool slices_are_whole(MatrixView<const std::uint64_t> table, std::string_view bytes);

/// Writes `values`, of which slice i has those from starts[i] to starts[i + 1].
template <class T>
void write_slices(H5Writer& part, const std::string& name, std::span<const T> values,
                  std::span<const std::size_t> starts) {
  SliceTable table;
  for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
    const auto slice = values.subspan(starts[i], starts[i + 1] - starts[i]);
    table.add(bytes_of(slice), slice.size());
  }
  part.write(name, values);
  table.write(part, name);
}

/// Writes an array as one slice.
template <class Range>
void write_slice(H5Writer& part, const std::string& name, const Range& values) {
  const std::size_t starts[] = {0, values.size()};
  write_slices<typename Range::value_type>(part, name, values, starts);
}

/// Writes an array of `size` elements a slice at a time.
template <class T>
class SliceWriter {
 public:
  SliceWriter(H5Writer& part, std::string name, std::size_t size)
      : part_(part), name_(std::move(name)) {
    part.create_array<T>(name_, {size});
  }
  void add(std::span<const T> slice) {
    part_.write_slab(name_, slice, {table_.end()}, {slice.size()});
    table_.add(bytes_of(slice), slice.size());
  }
  void finish() { table_.write(part_, name_); }

 private:
  H5Writer& part_;
  std::string name_;
  SliceTable table_;
};

/// A part that is open for its slices. Every call throws DamagedFile if what it reads is damaged.
class SlicedPart {
 public:
  SlicedPart(Artifact artifact, PartId id);

  /// For a reader that checks the slices itself.
  const H5Reader& file() const { return *file_; }

  /// The length of the first axis of any array.
  std::size_t length(const std::string& name) const;

  /// So many slices, from `first` on, as one array.
  template <class T>
  std::vector<T> read(const std::string& name, std::size_t first = 0, std::size_t count = 1) const {
    std::vector<T> values;
    read_checked(name, first, count, [&](std::size_t begin, std::size_t size) {
      values = file_->read<T>(name, begin, size);
      return bytes_of<T>(values);
    });
    return values;
  }

 private:
  using ReadRange = std::function<std::string_view(std::size_t begin, std::size_t size)>;
  void read_checked(const std::string& name, std::size_t first, std::size_t count,
                    const ReadRange& read) const;
  void checking_on_failure(const std::function<void()>& action) const;

  Artifact artifact_;
  PartId id_;
  std::optional<H5Reader> file_;
};

/// The attribute of a part that need not reach the disk before it gets its name.
inline constexpr const char* kUnsynced = "unsynced";

/// For scratch that is soon removed and is quick to make again. If its node loses power, the seal
/// tells, and it is made again.
inline void skip_sync(H5Writer& part) { part.set_integer(kUnsynced, 1); }

}  // namespace syntagma
