#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <thread>

#include "support/support.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/store/artifact.hpp"
#include "syntagma/store/records.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

void overwrite(const fs::path& file, std::size_t at, std::string_view bytes) {
  write_file(file, read_file(file).replace(at, bytes.size(), bytes));
}

Artifact finished_artifact(const test::Scratch& scratch) {
  Artifact artifact(scratch.path() / "toy-0123456789abcdef");
  for (const PartId id : {PartId{0, 0}, PartId{1, 0}, PartId{1, 1}}) {
    artifact.write_part(id, id.round + 1,
                        [](H5Writer& part) { part.write("x", Numbers(100, 1.5)); });
  }
  artifact.complete({.stage = "toy", .settings = {{"a.b", "\"tab\there\""}}},
                    [](std::size_t round) { return round == 1; });
  return artifact;
}

TEST(H5, KeepsAMatrixThatIsNotSquareInRowMajorOrder) {
  const test::Scratch scratch;
  const fs::path path = scratch.path() / "m.h5";
  write_h5(path, [](H5Writer& file) {
    file.write_matrix("deep/m", Matrix(2, 3, {1, 2, 3, 4, 5, 6}));
    file.write_block("deep/m", 1, 1, Matrix(1, 2, {8, 9}));
    file.write_strings("words", Texts{"a", "é"});
    file.label_axis("deep/m", 0, "words");
  });
  const H5Reader file(path);
  EXPECT_EQ(file.shape("deep/m"), (Shape{2, 3}));
  EXPECT_EQ(file.read<double>("deep/m"), (Numbers{1, 2, 3, 4, 8, 9}));
  EXPECT_EQ(file.read_block("deep/m", 0, 2, 2, 1), Matrix(2, 1, {3, 9}));
  EXPECT_FALSE(file.has("shallow/m"));
  EXPECT_THROW(file.read_block("deep/m", 0, 2, 2, 2), std::runtime_error);
}

TEST(H5, KeepsStringsTablesAndAttributes) {
  const test::Scratch scratch;
  const fs::path path = scratch.path() / "t.h5";
  const Texts uneven{"", "日本", std::string(2000, 'x')}, many(20000, "run");
  write_h5(path, [&](H5Writer& file) {
    file.write_table("t", ResultTable().add("z.key", uneven).add("a", Integers{1, -2, 3}));
    file.write_table("many", ResultTable().add("run", many));
    file.write_table("none", ResultTable().add("run", Texts{}).add("value", Numbers{}));
    file.write_string("job", std::string(100000, 'j'));
    file.set_text("format", "toy");
    file.set_integer("n", -7);
  });
  const H5Reader file(path);
  const ResultTable table = file.read_table("t");
  EXPECT_EQ(table.columns().front().name, "z.key");
  EXPECT_EQ(table.texts("z.key"), uneven);
  EXPECT_EQ(table.integers("a"), (Integers{1, -2, 3}));
  EXPECT_EQ(file.read_table("many").texts("run"), many);
  EXPECT_EQ(file.read_table("none").columns().size(), 2U);
  EXPECT_EQ(file.read_strings("job").at(0).size(), 100000U);
  EXPECT_EQ(file.text("format"), "toy");
  EXPECT_EQ(file.integer("n"), -7);
}

TEST(H5, TheSameContentGivesTheSameBytesAtAnotherTime) {
  const test::Scratch scratch;
  const auto bytes = [&] {
    write_h5(scratch.path() / "f.h5", [](H5Writer& file) {
      file.write("a/b/x", Numbers{1});
      file.write_table("c/t", ResultTable().add("x", Texts{"y"}));
    });
    return read_file(scratch.path() / "f.h5");
  };
  const std::string first = bytes();
  std::this_thread::sleep_for(std::chrono::milliseconds(1100));  // HDF5's times are in seconds
  EXPECT_TRUE(bytes() == first);
}

TEST(H5, TextIsKeptWholeOrRefused) {
  const test::Scratch scratch;
  H5Writer file = H5Writer::create(scratch.path() / "f.h5");
  const std::string cut("a\0b", 3), hosts(200000, 'n');
  EXPECT_THROW(file.write_strings("a", Texts{cut}), std::runtime_error);
  EXPECT_THROW(file.write_string("b", cut), std::runtime_error);
  EXPECT_THROW(file.set_text("c", cut), std::runtime_error);
  file.set_text("hosts", hosts);
  EXPECT_TRUE(file.text("hosts") == hosts);
}

TEST(H5, AWriteThatRunsOutOfRoomThrowsAndLeavesNothing) {
  const test::Scratch scratch;
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  for (const rlim_t room : {0, 600, 3000, 100000}) {
    const rlimit small{room, before.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    bool threw = false;
    try {
      Artifact(scratch.path()).write_part({}, 1, [](H5Writer& part) {
        part.write("x", Numbers(20000, 1));
      });
    } catch (const std::runtime_error&) {
      threw = true;
    }
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_TRUE(threw) << room;
    EXPECT_TRUE(fs::is_empty(scratch.path()));
  }
}

TEST(ResultTable, AppendingFillsMissingColumnsAndWidensTypes) {
  ResultTable table = ResultTable().add("gold", Numbers{0.5}).add("n", Integers{2});
  table.append(ResultTable().add("gold", Texts{"YES"}).add("decision", Integers{3}));
  EXPECT_EQ(table.texts("gold"), (Texts{"0.5", "YES"}));
  EXPECT_EQ(table.numbers("n")[0], 2);
  EXPECT_TRUE(std::isnan(table.numbers("n")[1]));
  EXPECT_TRUE(std::isnan(table.numbers("decision")[0]));
  EXPECT_EQ(table.numbers("decision")[1], 3);
}

TEST(Records, KeepTabsLineEndsAndBackslashes) {
  const std::string text = to_record({"a\tb", "", "c\\n\n"}) + "unfinished";
  EXPECT_EQ(parse_records(text), (std::vector<Texts>{{"a\tb", "", "c\\n\n"}}));
}

TEST(Artifact, KeepsOnlyTheRoundsAskedFor) {
  const test::Scratch scratch;
  const Artifact artifact = finished_artifact(scratch);
  EXPECT_EQ(artifact.stage(), "toy");
  EXPECT_EQ(artifact.parts(0), 0U);
  EXPECT_EQ(artifact.parts(1), 2U);
  EXPECT_EQ(artifact.part(1, 1).read<double>("x", 99, 1), Numbers{1.5});
  EXPECT_EQ(artifact.manifest()->settings.at(0).second, "\"tab\there\"");
}

TEST(Artifact, ALostPartIsNotTakenForAShorterRound) {
  const test::Scratch scratch;
  const Artifact artifact(scratch.path());
  artifact.write_part({0, 0}, 2, [](H5Writer&) {});
  EXPECT_EQ(artifact.parts(), 2U);
  EXPECT_THROW(artifact.part(1), DamagedFile);
  EXPECT_THROW(artifact.complete({}, [](std::size_t) { return true; }), DamagedFile);
  EXPECT_FALSE(artifact.manifest());
}

TEST(Artifact, AFolderThatCannotBeListedIsNotTakenForAnEmptyOne) {
  const test::Scratch scratch;
  EXPECT_THROW(Artifact(scratch.write("file", "x")).existing_parts(), std::system_error);
}

TEST(Artifact, ACopyOfAPartUnderAnotherNameIsNoPart) {
  const test::Scratch scratch;
  const Artifact artifact(scratch.path());
  artifact.write_part({0, 0}, 1, [](H5Writer&) {});
  fs::copy_file(artifact.path_of({0, 0}), scratch.path() / "part-0-0.h5.bak");
  artifact.complete({}, [](std::size_t) { return true; });
  EXPECT_EQ(artifact.parts(), 1U);
}

TEST(Artifact, OneChangedByteOfAPartOrTheManifestIsDetected) {
  const test::Scratch scratch;
  const Artifact artifact = finished_artifact(scratch);
  const fs::path part = artifact.path_of({1, 0});
  overwrite(part, fs::file_size(part) - 1, "!");
  EXPECT_THROW(artifact.part(0, 1), DamagedFile);
  overwrite(artifact.folder() / "manifest.tsv", 26, "j");
  EXPECT_THROW(artifact.manifest(), DamagedFile);
}

TEST(Artifact, ANewerFormatIsRefusedByName) {
  const test::Scratch scratch;
  const Artifact artifact = finished_artifact(scratch);
  overwrite(artifact.path_of({1, 0}), 9, "2");
  EXPECT_TRUE(test::refuses([&] { artifact.part(0, 1); }, {"part-1-0.h5", "format version 2"}));
  overwrite(artifact.folder() / "manifest.tsv", 18, "2");
  EXPECT_TRUE(test::refuses([&] { artifact.manifest(); }, {"manifest.tsv", "format version 2"}));
}

}  // namespace
}  // namespace syntagma
