// `diversity`, `search` and `distance`, against the library in memory.
#include <fmt/core.h>

#include "support/program.hpp"
#include "support/random_trees.hpp"
#include "syntagma/collections/diversity.hpp"
#include "syntagma/collections/search.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/kernels/weisfeiler_lehman.hpp"
#include "syntagma/store/h5.hpp"
#include "syntagma/syntax/edit_distance.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma::test {
namespace {

class Collections : public ::testing::Test {
 protected:
  std::string write(const std::string& name, std::size_t count, int depth) {
    std::string text;
    while (count-- > 0) text += random_brackets(random, depth) + "\n";
    return scratch.write(name, text);
  }
  std::string path(const std::string& name) const { return scratch.path() / name; }

  static std::string output(const Words& arguments, int ranks = 0) {
    const Finished done = syntagma(arguments, ranks);
    EXPECT_EQ(done.status, 0) << done.err;
    return done.out;
  }
  static bool fails(const Words& arguments, std::string_view cause) {
    const Finished done = syntagma(arguments);
    return done.status == 2 && done.out.empty() && occurrences(done.err, cause) == 1;
  }
  Texts column(const std::string& csv, const char* name) const {
    Table table(read_text_file(scratch.write("table.csv", csv)));
    table.require_header(Texts{name});
    Texts cells;
    for (const TableRow& row : table.rows()) cells.push_back(row.cells.at(table.column(name)));
    return cells;
  }

  Scratch scratch;
  Random random{1, "collections"};
};

TEST_F(Collections, DiversityEqualsTheLibrarysOnAnyRanks) {
  auto a = read_tree_file(write("a1.trees", 700, 2));
  for (Tree& tree : read_tree_file(write("a2.trees", 400, 2))) a.push_back(std::move(tree));
  const auto b = read_tree_file(write("b.trees", 90, 3));
  for (const char* kind : {"wl", "tk"}) {
    const Words command{"diversity",    path("a*"), path("b.trees"),   "--kernel",       kind,
                        "--dimensions", "32",       "--match-lengths", "--permutations", "99"};
    const std::string csv = output(command);
    EXPECT_EQ(output(command, 2), csv);
    const auto report =
        measure_diversity(std::vector<Trees>{a, b}, {{.kind = kind, .dimensions = 32}, true, 99});
    for (const std::size_t c : {0, 1}) {
      EXPECT_EQ(std::stoul(column(csv, "n").at(c)), report.collections[c].trees);
      EXPECT_NEAR(std::stod(column(csv, "diversity")[c]), report.collections[c].value, 1e-6);
      EXPECT_NEAR(std::stod(column(csv, "ci_low")[c]), report.collections[c].low, 1e-6);
    }
    EXPECT_NEAR(std::stod(column(csv, "mmd_squared")[0]), report.discrepancy->mmd_squared, 1e-6);
    EXPECT_EQ(std::stod(column(csv, "p_value")[0]), report.discrepancy->p_value);
    const Fragment& heaviest = report.discrepancy->fragments.at(0);
    EXPECT_TRUE(column(csv, "fragments")[heaviest.weight > 0 ? 0 : 1].starts_with(heaviest.text));
  }
  EXPECT_TRUE(fails({"diversity", write("one.trees", 1, 2)}, "one.trees: has one tree"));
}

TEST_F(Collections, SearchGivesTheExactRankingWithAndWithoutAnIndex) {
  const std::string queries = write("queries.trees", 5, 3), index = path("index.h5");
  // More trees than one block of an index has.
  const std::string large = write("large.trees", 17'000, 1), deep = write("deep.trees", 900, 3);
  for (const auto& [kind, file] : {std::pair("wl", large), std::pair("tk", deep)}) {
    const std::string csv = output({"search", queries, file, "--kernel", kind, "-n", "4"}, 2);
    Texts ids;
    for (const TreeMatch& match :
         nearest_trees(*make_kernel({kind}), read_tree_file(queries), read_tree_file(file), 4))
      ids.push_back(std::to_string(match.tree + 1));
    EXPECT_EQ(column(csv, "id"), ids);
    EXPECT_EQ(output({"search", queries, file, "--kernel", kind, "-n", "4", "--index", index}, 2),
              csv);
    EXPECT_EQ(output({"search", queries, "--index", index, "-n", "4"}), csv);
  }
  EXPECT_TRUE(
      fails({"search", queries, "--index", index, "--kernel", "wl"}, "is for the kernel tk"));
  EXPECT_TRUE(
      fails({"search", queries, "--index", index, "--lambda", "0.9"}, "another value of lambda"));
  EXPECT_TRUE(fails({"search", queries, deep, "--index", large}, "not an index"));

  // An index follows its files, and notices damage.
  scratch.write("deep.trees", "# id = new\n(NN w0)\n");
  EXPECT_EQ(column(output({"search", queries, deep, "--index", index}), "id"), Texts(5, "new"));
  H5Writer::modify(index).write_slab("blocks/0/scales", Numbers{7}, {0}, {1});
  EXPECT_TRUE(fails({"search", queries, "--index", index}, "damaged"));
}

TEST_F(Collections, AnIndexThatWasCutShortResumesOnOtherRanks) {
  for (const char* name : {"c1", "c2", "c3", "c4"}) write(name, 400, 3);
  const std::string index = path("index.h5");
  const Words search{"search", write("queries", 3, 3), path("c?"), "--index", index};
  const std::string whole = output(search);
  // Each file's blocks fit under this limit, and the index does not.
  Words limited{"bash", "-c",
                fmt::format("ulimit -f {}; exec \"$@\"", std::filesystem::file_size(index) / 2048),
                "test"};
  std::ranges::copy(command_of(search), std::back_inserter(limited));
  std::filesystem::remove(index);
  EXPECT_EQ(occurrences(Process(limited).wait().err, "finished work is kept"), 1);
  EXPECT_FALSE(std::filesystem::exists(index));
  EXPECT_EQ(output(search, 2), whole);
}

TEST_F(Collections, PairsAndGramFilesNameTheirTrees) {
  const auto sentence = [](const char* id, const char* noun) {
    return fmt::format(
        "# sent_id = "
        "{}\n1\t{}\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\tnap\t_\tVERB\tVB\t_\t0\troot\t_\t_\n"
        "3\tnow\t_\tADV\tRB\t_\t2\tadvmod\t_\t_\n\n",
        id, noun);
  };
  const std::string file =
      scratch.write("s.conllu", sentence("s1", "=cats") + sentence("s2", "dogs"));
  EXPECT_EQ(output({"search", "--pairs", file, "--projection", "dependency"}),
            fmt::format("rank,score,file,id,text,file2,id2,text2\n1,1,{0},s1,'=cats nap "
                        "now,{0},s2,dogs nap now\n",
                        file));
  output({"gram", file, "--kernel", "wl", "-o", path("gram.h5")});
  EXPECT_EQ(H5Reader(path("gram.h5")).read_strings("column_ids"), (Texts{"s1", "s2"}));
  EXPECT_EQ(H5Reader(path("gram.h5")).read_strings("row_files"), Texts(2, file));
}

TEST_F(Collections, EncodeWritesTheSparseFeaturesOfWl) {
  const std::string test = write("test.trees", 9, 2), train = write("train.trees", 9, 2);
  output({"encode", test, "--train", train, "--kernel", "wl", "--normalize", "-o", path("f.h5")});
  const SparseFeatures rows =
      wl_features(read_tree_file(test), {"wl"}, wl_feature_keys(read_tree_file(train), {"wl"}));
  const H5Reader file(path("f.h5"));
  EXPECT_EQ(file.read<double>("features/data"), rows.values);
  EXPECT_EQ(file.read<std::uint32_t>("features/indices"), rows.columns);
  EXPECT_EQ(file.read<std::size_t>("features/indptr"), rows.starts);
  EXPECT_EQ(output({"encode", scratch.write("one.trees", "(a a)"), "--kernel", "wl", "--iterations",
                    "0", "--node-labels", "verbatim", "--format", "libsvm", "-o", "-"}),
            "0 1:2\n");
}

TEST_F(Collections, DistancesEqualTheLibrarysAcrossTiles) {
  const std::string file = write("a.trees", 1030, 1), out = path("d.h5");
  const auto trees = read_tree_file(file);
  output({"distance", file, "-o", out}, 2);
  EXPECT_TRUE(H5Reader(out).read_matrix<double>("distances") == edit_distances(trees, trees));

  const std::string few = write("b.trees", 7, 2),
                    costs = scratch.write("costs.csv", "from,to,cost\nNN,VB,0.25\nNP,,3\n");
  output({"distance", few, file, "--insert", "0.5", "--costs", costs, "-o", out});
  const EditCosts given{.insertion = 0.5, .labels = {{"NN", "VB", 0.25}, {"NP", "", 3}}};
  EXPECT_TRUE(H5Reader(out).read_matrix<double>("distances") ==
              edit_distances(read_tree_file(few), trees, given));
  EXPECT_EQ(H5Reader(out).read_strings("row_ids").back(), "7");
  EXPECT_TRUE(fails({"distance", few, "--costs", costs, "-o", costs}, "replace an input"));
  scratch.write("costs.csv", "from,to,cost\nNN,VB,-1\n");
  EXPECT_TRUE(fails({"distance", few, "--costs", costs, "-o", out}, "costs.csv:2"));
}

}  // namespace
}  // namespace syntagma::test
