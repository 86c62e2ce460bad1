#include "store/slices.hpp"

#include <algorithm>

#include "core/shared_folder.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

std::string slice_table_name(const std::string& name) { return name + "_slices"; }

}  // namespace

void SliceTable::add(std::string_view bytes, std::size_t elements) {
  cells_.insert(cells_.end(), {end() + elements, hash_bytes(bytes, end())});
}

void SliceTable::write(H5Writer& part, const std::string& name) const {
  part.write(slice_table_name(name), cells_, {cells_.size() / 2, 2});
}

bool slices_are_whole(MatrixView<const std::uint64_t> table, std::string_view bytes) {
  const std::size_t elements = table(table.rows - 1, 0) - table(0, 0);
  const std::size_t width = bytes.size() / std::max<std::size_t>(elements, 1);
  for (std::size_t i = 1; i < table.rows; ++i) {
    const std::size_t size = width * (table(i, 0) - table(i - 1, 0));
    if (hash_bytes(bytes.substr(0, size), table(i - 1, 0)) != table(i, 1)) return false;
    bytes.remove_prefix(size);
  }
  return true;
}

SlicedPart::SlicedPart(Artifact artifact, PartId id) : artifact_(std::move(artifact)), id_(id) {
  if (!exists_now(artifact_.path_of(id))) throw DamagedFile(artifact_.path_of(id));
  checking_on_failure([&] { file_.emplace(artifact_.path_of(id)); });
}

std::size_t SlicedPart::length(const std::string& name) const {
  std::size_t length = 0;
  checking_on_failure([&] { length = file_->shape(name).at(0); });
  return length;
}

void SlicedPart::read_checked(const std::string& name, std::size_t first, std::size_t count,
                              const ReadRange& read) const {
  checking_on_failure([&] {
    const auto table =
        file_->read_block<std::uint64_t>(slice_table_name(name), first, 0, count + 1, 2);
    const auto require = [&](bool whole) {
      if (!whole) throw DamagedFile(file_->path());
    };
    for (std::size_t i = 0; i < count; ++i) require(table(i, 0) <= table(i + 1, 0));
    require(table(count, 0) <= file_->shape(name).at(0));
    require(slices_are_whole(table, read(table(0, 0), table(count, 0) - table(0, 0))));
  });
}

void SlicedPart::checking_on_failure(const std::function<void()>& action) const {
  try {
    action();
  } catch (const std::runtime_error&) {
    artifact_.part(id_.index, id_.round);  // throws if the seal shows damage to be the cause
    throw;
  }
}

}  // namespace syntagma
