#include "store/slices.hpp"

#include <numeric>

#include "support/support.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

TEST(Slices, AreReadAloneOrInRunsAndAnyDamageToThemIsFound) {
  const test::Scratch scratch;
  const Artifact artifact(scratch.path() / "toy-1");
  std::vector<std::uint32_t> values(40);
  std::iota(values.begin(), values.end(), 1000);
  artifact.write_part({1, 0}, 1, [&](H5Writer& part) {
    write_slices<std::uint32_t>(part, "numbers", values, std::vector<std::size_t>{0, 2, 2, 5, 40});
    skip_sync(part);
  });
  const auto read = [&](std::size_t first, std::size_t count) {
    return SlicedPart(artifact, {1, 0}).read<std::uint32_t>("numbers", first, count);
  };
  EXPECT_EQ(read(1, 1).size(), 0U);
  EXPECT_EQ(read(1, 2), (std::vector<std::uint32_t>{1002, 1003, 1004}));
  EXPECT_EQ(read(0, 4), values);
  EXPECT_THROW(SlicedPart(artifact, {1, 1}), DamagedFile);

  const std::string whole = read_file(artifact.path_of({1, 0}));
  std::size_t found = 0;
  for (std::size_t at = kSealBytes; at < whole.size(); at += 11) {
    std::string damaged = whole;
    damaged[at] ^= 0x10;
    std::filesystem::remove(artifact.path_of({1, 0}));
    scratch.write("toy-1/part-1-0.h5", damaged);
    try {
      EXPECT_EQ(read(0, 4), values) << at;
    } catch (const DamagedFile&) {
      ++found;
    }
  }
  EXPECT_GT(found, sizeof(std::uint32_t) * values.size() / 11);
}

}  // namespace
}  // namespace syntagma
