// Verb models as files, bulk composition, and training from other sources than the corpus.
#include <fmt/core.h>

#include "support/parsed.hpp"
#include "support/shell.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma::test {
namespace {

class KeptModels : public ShellSession {
 protected:
  void SetUp() override {
    ShellSession::SetUp();
    scratch.write("job.toml", R"(
      corpus.files = "data/corpus-*.conllu"
      triples = {patterns = "rich", per_verb = 40, min_count = 1, min_noun_count = 3}
      vectors = {weighting = "ppmi", dimensions = 8}
      verbs = {model = "full", linear_terms = 0.1}
      benchmark = {name = "pairs", test = "data/pairs.txt"})");
    scratch.write("stored.toml",
                  "verbs.path = 'model.h5'\nbenchmark = {name = 'pairs', test = 'data/pairs.txt'}");
  }

  H5Reader file(const std::string& name) const { return H5Reader(scratch.path() / name); }
  Numbers predicted(const std::string& folder) const {
    return table_of(scratch.path() / folder, "predictions").numbers("predicted");
  }
  double score(const std::string& folder, const std::string& metric) const {
    const ResultTable scores = table_of(scratch.path() / folder, "scores");
    const Texts& metrics = scores.texts("metric");
    return scores.numbers("value").at(std::ranges::find(metrics, metric) - metrics.begin());
  }
  void expect_same_predictions(const std::string& a, const std::string& b) const {
    const Numbers first = predicted(a), second = predicted(b);
    ASSERT_EQ(first.size(), second.size());
    for (std::size_t i = 0; i < first.size(); ++i) ASSERT_NEAR(first[i], second[i], 1e-4) << i;
  }

  const std::string train = "syntagma run job.toml --out out ";
  const std::string keep = "\nsyntagma export out --stage verbs -o model.h5\n";
};

TEST_F(KeptModels, AFileAnswersAndScoresAsItsRunDoes) {
  const std::string ask = " 'the young farmer raised a lamb' 'owner run agency and chef does too'";
  const std::string near = " 'owner run agency' -n 3";
  const std::string of_run =
      output_of(train +
                "--set 'verbs.model=2 cp + exemplar' --set verbs.plausibility=1 --set "
                "verbs.plausibility_odds=3 --set verbs.beta=2 "
                "--set phrases.adjectives=low-rank --set phrases.rank=2 >log" +
                keep + "syntagma similarity out" + ask + "; syntagma neighbours out" + near);
  EXPECT_EQ(output_of("mv out trained; syntagma similarity model.h5" + ask +
                      "; syntagma neighbours model.h5" + near),
            of_run);
  output_of(
      "syntagma run stored.toml --out again; syntagma run stored.toml --out other --set "
      "verbs.beta=4");
  EXPECT_EQ(predicted("again"), predicted("trained"));
  EXPECT_NE(predicted("other"), predicted("trained"));
  EXPECT_NE(output_of("syntagma similarity model.h5 'young lamb' 'lamb young'"), "1.000000\n");
  EXPECT_TRUE(
      says("syntagma run stored.toml --set verbs.model=full", 2, "not trained for the model full"));
  EXPECT_TRUE(
      says("head -c 3000 model.h5 >cut.h5; syntagma similarity cut.h5 a b", 2, "cut short"));
}

TEST_F(KeptModels, ArraysAloneOpenIfTheyOrTheUserNameTheModel) {
  // Such a file, with whole tensors or without, is what release 0.1 exported.
  const std::string arrays = "\nsyntagma export out/artifacts/verbs-* -o model.h5 ";
  const std::string ask = " 'owner run agency' 'chef beat egg'";
  const double expected =
      std::stod(output_of(train + ">log" + arrays + "\nsyntagma similarity out" + ask));
  EXPECT_EQ(std::stod(output_of("syntagma similarity model.h5" + ask)), expected);
  EXPECT_NEAR(std::stod(output_of(arrays + "--expand; syntagma similarity model.h5" + ask)),
              expected, 1e-4);
  EXPECT_TRUE(says("rm -r out/artifacts/verbs-*;" + train + "--set verbs.model=exemplar" + arrays +
                       "\nsyntagma similarity model.h5" + ask,
                   2, "does not name its model"));
  EXPECT_EQ(output_of("syntagma similarity model.h5 --model exemplar" + ask),
            output_of("syntagma similarity out" + ask));
}

TEST_F(KeptModels, EveryFormOfInputGivesTheSameRowsOnAnyRanks) {
  scratch.write("phrases.txt",
                "The owners ran a private agency.\nchef whisk egg\n\nowner juggle egg\nfarmer\n");
  scratch.write("triples.csv",
                "Count;Object;Verb;Subject\r\n2;private agency;ran;owners\r\n1;egg;whisk;chef\r\n");
  scratch.write("parsed.txt",
                parsed("owner/NN/2/nsubj run/VB/0/root private/JJ/4/amod agency/NN/2/obj") +
                    parsed("egg/NN/2/nsubjpass whisk/VBN/0/root chef/NN/2/obl:agent"));
  scratch.write("raw.txt", "chef FAIL egg\nchef whisk egg\n");
  output_of(train + "--set triples.verbs=1 --set benchmark.test=data/senses.txt" + keep +
            "for input in phrases.txt triples.csv parsed.txt; do syntagma compose model.h5 $input "
            "-o $input.h5; done\n"
            "syntagma compose out raw.txt -o raw.txt.h5 --command 'awk -f " +
            source_path("tests/support/stand_in_parser.awk").native() +
            "'\n"
            "for i in $(seq 4000); do cat phrases.txt; done >many.txt\n"
            "syntagma compose model.h5 - -o one.h5 <many.txt; mpi 3 compose model.h5 many.txt -o "
            "three.h5");
  const Matrix rows = file("phrases.txt.h5").read_matrix("vectors");
  EXPECT_EQ(file("phrases.txt.h5").read<int>("covered"), (std::vector{1, 1, 0, 0, 1}));
  EXPECT_EQ(file("raw.txt.h5").read<int>("covered"), (std::vector{0, 1}));
  ASSERT_EQ(rows.cols(), 16);  // clauses, and then the lone word
  for (const std::string name : {"triples.csv", "parsed.txt", "raw.txt"}) {
    const Matrix own = file(name + ".h5").read_matrix("vectors");
    for (std::size_t r = name == "raw.txt" ? 1 : 0; r < 2; ++r)
      EXPECT_NEAR(cosine(own.row(r), rows.row(r).first(8)), 1, 1e-6) << name;
  }
  const Matrix many = file("three.h5").read_matrix("vectors");
  EXPECT_TRUE(many == file("one.h5").read_matrix("vectors"));
  EXPECT_NEAR(cosine(many.row(19'996), rows.row(1)), 1, 1e-6);
  EXPECT_TRUE(says("syntagma compose model.h5 phrases.txt -o model.h5", 2, "model.h5"));
  EXPECT_TRUE(
      says("printf 'a\\tb\\tc\\t1\\na\\tb\\tc\\tx\\n' >bad; syntagma compose model.h5 bad -o x.h5",
           2, "bad:2"));
}

TEST_F(KeptModels, ListedTriplesAndGivenTargetsTrainAsTheCorpusDoes) {
  output_of(train +
            "\nsyntagma triples --patterns rich data/corpus-* >triples.tsv\n"
            "syntagma export out --stage triple-vectors -o targets.txt; syntagma export out "
            "--stage word-vectors -o words.txt\n"
            "syntagma run job.toml --out listed --set triples.path=triples.tsv\n"
            "sed 's/^ *corpus.*//; s/min_noun_count = 3/path = \"triples.tsv\"/; s/per_verb = "
            "40/per_verb = 0/; "
            "s/weighting.*8/method = \"file\", path = \"more.txt\", targets = \"targets.txt\"/' "
            "job.toml >own.toml\n"
            "(tail -n +2 words.txt; echo zebra 1 2 3 4 5 6 7 8) >more.txt\n"
            "syntagma run own.toml --out own; syntagma export own --stage verbs -o model.h5; rm "
            "more.txt\n"
            "syntagma similarity model.h5 'farmer raise zebra' 'farmer raise lamb'");
  expect_same_predictions("listed", "out");
  expect_same_predictions("own", "out");
}

TEST_F(KeptModels, CentredTargetsLoseWhatAllTriplesShare) {
  output_of(train + "\nsyntagma export out --stage triple-vectors --format tsv -o plain.tsv\n" + R"(
    awk -F'\t' -v OFS='\t' 'NR == FNR {for (i = 2; i <= NF; i++) sum[i] += $i; n++; next}
      {norm = 0; for (i = 2; i <= NF; i++) {$i -= sum[i] / n; norm += $i * $i}
       for (i = 2; i <= NF; i++) $i /= sqrt(norm); print}' plain.tsv plain.tsv >centred.tsv
    syntagma run job.toml --out given --set vectors.targets=centred.tsv --set verbs.penalty=0.1
    syntagma run job.toml --out out --set verbs.center_targets=true --set verbs.penalty=0.1)");
  expect_same_predictions("given", "out");
}

TEST_F(KeptModels, TrainingNeedNotDependOnTheBenchmarks) {
  scratch.write("two.tsv",
                "owner direct business\tchef mix egg\t1\nbank invest sum\tchef mix egg\t2\n");
  const std::string few = " --set triples.verbs=12 --set triples.for_benchmarks=";
  output_of(
      "sed 's/^ *benchmark.*//' job.toml >more.toml\n"
      "printf '[[benchmark]]\\ntest = \"%s\"\\n' data/pairs.txt data/senses.txt two.tsv "
      ">>more.toml\n" +
      train + few + "false; syntagma run more.toml --out more" + few + "false");
  Numbers alone = predicted("out"), among = predicted("more");
  among.resize(alone.size());
  EXPECT_EQ(alone, among);
}

TEST_F(KeptModels, MatricesPredictHeldOutPhrasesOnEveryKindOfVectors) {
  output_of(
      "cat data/corpus-* | awk -F'\\t' -v OFS='\\t' '$8 == \"obj\" {$8 = \"obl\"} 1' "
      ">oblique; mv oblique data/corpus-z.conllu");
  const std::string matrices =
      " --set phrases.adjectives=full --set phrases.intransitives=low-rank --set "
      "verbs.held_out=0.2 --set phrases.per_word=15";
  const std::string encoder = fmt::format(
      " --set 'encoder.command=[\"python3\", \"{}\", \"48\"]' --set vectors.center=true --set "
      "vectors.per_verb=20",
      source_path("tests/support/stand_in_encoder.py").native());
  for (const std::string& vectors :
       {std::string(" --set vectors.join=window"),
        std::string(" --set vectors.method=pv --set vectors.epochs=3"), encoder}) {
    output_of(train + matrices + vectors);
    EXPECT_GT(score("out", "adjective_cosine"), 0.6) << vectors;
    EXPECT_GT(score("out", "intransitive_cosine"), 0.5) << vectors;
  }

  // With the encoder, any word has a vector, and an untrained verb is added to its nouns.
  const std::string command = " --encoder-command 'python3 " +
                              source_path("tests/support/stand_in_encoder.py").native() + " 48'";
  output_of(train + matrices + encoder +
            " --set 'verbs.model=full + encoder' --set verbs.center_targets=true 2>log\n"
            "syntagma export out --stage verbs -o model.h5\n"
            "printf 'zebra run agency\\nowner juggle::v egg\\nyoung lamb\\n' | syntagma compose "
            "model.h5 - -o rows.h5" +
            command + "\nsyntagma run stored.toml --out again" + encoder);
  EXPECT_EQ(file("rows.h5").read<int>("covered"), (std::vector{1, 3, 1}));
  EXPECT_EQ(file("rows.h5").shape("vectors"), (Shape{3, 96}));
  expect_same_predictions("again", "out");
  EXPECT_TRUE(says("syntagma similarity model.h5 lamb hen", 2, "--encoder-command"));
}

}  // namespace
}  // namespace syntagma::test
