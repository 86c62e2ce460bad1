// What is written, however people save it, is read back as it was.
#include <fmt/core.h>
#include <iconv.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "properties/property.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/formats/compress.hpp"
#include "syntagma/formats/conllu.hpp"
#include "syntagma/formats/table.hpp"
#include "syntagma/formats/word_vectors.hpp"
#include "syntagma/job/job.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/store/records.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma::test {
namespace {

namespace fs = std::filesystem;

const Key<std::string> kDrawnText{"drawn.text", "", ""};
const Key<double> kDrawnNumber{"drawn.number", 0, ""};
const Key<std::size_t> kDrawnCount{"drawn.count", 0, ""};
const Key<Texts> kDrawnList{"drawn.list", {}, ""};
const Key<NamedNumbers> kDrawnWeights{"drawn.weights", {}, ""};

constexpr std::string_view kAwkward = " \t\n\r\"\\,;#=[{$%/";

/// Any finite number, the very large and the subnormal included.
template <class Number, class Bits>
Number any_number(Random& random) {
  for (;;) {
    const auto number = std::bit_cast<Number>(static_cast<Bits>(random.next()));
    if (std::isfinite(number)) return number;
  }
}

Matrix draw_matrix(std::size_t rows, std::size_t cols) {
  Random random(draw_seed(), "matrix");
  Matrix matrix(rows, cols);
  const bool ordinary = draw_flag();
  for (float& x : matrix.values())
    x = ordinary ? static_cast<float>(random.normal()) : any_number<float, std::uint32_t>(random);
  return matrix;
}

std::string encoded(std::string text, const std::string& encoding) {
  std::string bytes(4 * text.size(), '\0');
  char *from = text.data(), *to = bytes.data();
  std::size_t left = text.size(), room = bytes.size();
  iconv_t converter = iconv_open(encoding.c_str(), "UTF-8");
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  bytes.resize(bytes.size() - room);
  return bytes;
}

/// Plain, or as gzip or zstd in several members that are cut anywhere.
fs::path stored_somehow(const Scratch& scratch, const std::string& bytes) {
  const std::size_t kind = draw(0, 2);
  const std::vector<std::size_t> cuts = draw_cuts(bytes.size());
  fs::path path = scratch.path() / "stored";
  fs::remove(path);
  for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
    std::string member = bytes.substr(cuts[i], cuts[i + 1] - cuts[i]);
    if (kind == 2) member = compress_zstd(member);
    gzFile file = gzopen(path.c_str(), kind == 1 ? "ab1" : "abT");  // T: as it is
    gzwrite(file, member.data(), static_cast<unsigned>(member.size()));
    gzclose(file);
  }
  return path;
}

/// With any line end, and perhaps as Unicode with a byte-order mark.
fs::path saved_somehow(const Scratch& scratch, const std::string& text) {
  const auto line_end = draw_from<std::string>({"\n", "\r\n", "\r"});
  const auto encoding = draw_from<std::string>({"", "UTF-8", "UTF-16LE", "UTF-16BE"});
  std::string bytes;
  for (const char c : text) c == '\n' ? bytes += line_end : bytes += c;
  return stored_somehow(scratch, encoding.empty() ? bytes : encoded("\uFEFF" + bytes, encoding));
}

TEST(RoundTrip, TextInAnyEncodingLineEndAndCompression) {
  const Scratch scratch;
  for_all(60, [&] {
    std::string lines = "first\n", text;
    for (std::size_t n = draw(1, 4); n > 0; --n) lines += draw_text(0, 9, " \t") + "\n";
    // Often over several of the reader's blocks, whose ends then fall anywhere.
    for (const std::size_t size = draw(1, 300'000); text.size() < size;) text += lines;
    LineReader reader(saved_somehow(scratch, text));
    std::string back;
    for (std::string_view line; reader.next(line);) back.append(line).push_back('\n');
    require_equal(back == text, true, "repeats of\n" + lines);
  });
}

TEST(RoundTrip, WordVectorsInEachFormat) {
  const Scratch scratch;
  for_all(60, [&] {
    Space space;
    for (std::size_t n = draw(1, 8); n > 0; --n) space.labels.intern("w" + draw_text(0, 5, ":\"#"));
    space.vectors = draw_matrix(space.labels.size(), draw(2, 9));
    const auto format = draw_from<VectorFormat>(
        {VectorFormat::word2vec_text, VectorFormat::word2vec_binary, VectorFormat::tsv});
    write_word_vectors(scratch.path() / "vectors", space, format);
    const std::string bytes = read_file(scratch.path() / "vectors");
    const Space back =
        read_word_vectors(format == VectorFormat::word2vec_binary ? stored_somehow(scratch, bytes)
                                                                  : saved_somehow(scratch, bytes));
    require_equal(back.labels.strings(), space.labels.strings(), bytes);
    require_equal(back.vectors == space.vectors, true, bytes);
  });
}

TEST(RoundTrip, TablesAsSpreadsheetsQuoteThem) {
  const Scratch scratch;
  for_all(100, [&] {
    const char separator = draw_from<char>({',', ';', '\t'});
    const bool quote_all = draw_flag();
    // Another table's separator in the cells can make a table of a few rows ambiguous.
    const std::string awkward = " \"\n" + (separator != '\t' ? std::string(1, separator) : ",;");
    const Texts header{"id", "first", "second"};
    std::vector<Texts> rows{header};
    for (std::size_t n = draw(1, 5); n > 0; --n) {
      Texts& row = rows.emplace_back();
      while (row.size() < header.size()) row.push_back("x" + draw_text(0, 6, awkward) + "y");
    }
    std::string text;
    for (const Texts& row : rows) {
      for (const std::string& cell : row) {
        const bool quoted = quote_all || cell.find_first_of({separator, '"', '\n'}) < cell.size();
        if (quoted) text += '"';
        for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
        if (quoted) text += '"';
        text += &cell == &row.back() ? '\n' : separator;
      }
    }
    Table table(read_text_file(saved_somehow(scratch, text)));
    table.require_header(header);
    std::vector<Texts> back{header};
    for (const TableRow& row : table.rows()) back.push_back(row.cells);
    for (Texts& row : rows) {
      for (std::string& cell : row) std::ranges::replace(cell, '\n', ' ');  // a text is one line
    }
    require_equal(back, rows, text);
  });
}

TEST(RoundTrip, ConlluWithRangesEmptyNodesAndComments) {
  const Scratch scratch;
  const auto describe = [](std::string_view form, std::string_view lemma, std::size_t head) {
    return fmt::format("{}|{}|{}", form, lemma, head);
  };
  for_all(60, [&] {
    std::string text;
    std::vector<Texts> sentences(draw(1, 4)), back;
    for (Texts& words : sentences) {
      if (draw_flag()) text += "# note = " + draw_text(1, 5, " =\t") + "\n";
      for (std::size_t id = 1, last = draw(1, 6); id <= last; ++id) {
        if (id % 2 == 1 && id < last && draw_flag())
          text += fmt::format("{}-{}\tboth\t_\t_\t_\t_\t_\t_\t_\t_\n", id, id + 1);
        const std::string form = draw_text(1, 4, "#\""), lemma = draw_text(1, 2) + " c";
        const std::size_t head = id == 1 ? 0 : draw(1, id - 1);
        text += fmt::format("{}\t{}\t{}\tNOUN\tNN\t_\t{}\t{}\t_\t_\n", id, form, lemma, head,
                            head == 0 ? "root" : "dep");
        if (draw(0, 4) == 4) text += fmt::format("{}.1\tx\tx\tVERB\t_\t_\t_\t_\t1:conj\t_\n", id);
        words.push_back(describe(form, lemma, head));
      }
      text += "\n";
    }
    text.resize(text.size() - draw(0, 2));
    ConlluReader reader(saved_somehow(scratch, text));
    for (ConlluSentence sentence; reader.next(sentence);) {
      Texts& words = back.emplace_back();
      for (const ConlluToken& t : sentence.tokens)
        words.push_back(describe(t.form, t.lemma, t.head));
    }
    require_equal(back, sentences, text);
  });
}

TEST(RoundTrip, TreesThroughBracketsAndHdf5) {
  const Scratch scratch;
  for_all(50, [&] {
    const TreeSettings settings{.heads = draw_from<HeadRule>({HeadRule::collins, HeadRule::right})};
    std::vector<Tree> trees(draw(1, 3));
    for (Tree& tree : trees) {
      const std::string text = draw_brackets();
      tree = parse_brackets(text, settings);
      require_equal(to_brackets(tree), text, "without heads");
      if (draw_flag()) tree.append(parse_brackets(draw_brackets(), settings));
      // The marks must overrule the reader's own choice of heads.
      const std::string marked = to_brackets(tree, true);
      require_equal(to_brackets(parse_brackets(marked, {.heads = HeadRule::left}), true), marked,
                    "with heads");
    }
    trees.insert(trees.begin() + static_cast<long>(draw(0, trees.size())), Tree());
    write_h5(scratch.path() / "trees.h5", [&](H5Writer& file) { write_trees(file, trees); });
    require_equal(read_trees(H5Reader(scratch.path() / "trees.h5")) == trees, true, "stored");
  });
}

TEST(RoundTrip, Hdf5MatricesInBlocks) {
  const Scratch scratch;
  for_all(40, [&] {
    const std::size_t rows = draw(0, 9), cols = draw(0, 9);
    const Matrix matrix = draw_matrix(rows, cols);
    const auto block = [&](std::size_t r, std::size_t c, std::size_t height, std::size_t width) {
      Matrix part(height, width);
      for (std::size_t i = 0; i < height * width; ++i)
        part.values()[i] = matrix(r + i / width, c + i % width);
      return part;
    };
    const auto bands = draw_cuts(cols), slices = draw_cuts(rows);
    write_h5(scratch.path() / "m.h5", [&](H5Writer& file) {
      file.create_array<float>("a/é/m", {rows, cols});
      for (std::size_t i = 0; i + 1 < bands.size(); ++i)
        file.write_block("a/é/m", 0, bands[i], block(0, bands[i], rows, bands[i + 1] - bands[i]));
    });
    const H5Reader file(scratch.path() / "m.h5");
    require_equal(file.read_matrix<double>("a/é/m") == matrix_cast<double>(matrix), true, "whole");
    const std::size_t height = slices[2] - slices[1], width = cols - bands[1];
    require_equal(file.read_block("a/é/m", slices[1], bands[1], height, width) ==
                      block(slices[1], bands[1], height, width),
                  true, "a block");
  });
}

TEST(RoundTrip, Hdf5TablesAndRecords) {
  const Scratch scratch;
  for_all(40, [&] {
    Random random(draw_seed(), "table");
    Texts texts(draw(0, 6));
    Numbers numbers;
    Integers integers;
    for (std::string& text : texts) {
      text = draw_text(0, 5, kAwkward);
      text.append(draw(0, 3) == 3 ? 500 : 0, ' ');  // uneven strings are stored in another way
      numbers.push_back(any_number<double, std::uint64_t>(random));
      integers.push_back(static_cast<std::int64_t>(random.next()));
      require_equal(parse_records(to_record({text, "", text})),
                    std::vector<Texts>{{text, "", text}}, "a record");
    }
    write_h5(scratch.path() / "t.h5", [&](H5Writer& file) {
      file.write_table("t", ResultTable().add("z", texts).add("a.b", numbers).add("m", integers));
    });
    const ResultTable back = H5Reader(scratch.path() / "t.h5").read_table("t");
    require_equal(std::get<Texts>(back.columns().at(0).values), texts, "texts");
    require_equal(std::get<Numbers>(back.columns().at(1).values), numbers, "numbers");
    require_equal(std::get<Integers>(back.columns().at(2).values), integers, "integers");
  });
}

TEST(RoundTrip, JobsThroughToml) {
  for_all(100, [&] {
    Random random(draw_seed(), "job");
    const auto number = [&] {
      return draw_flag() ? static_cast<double>(draw(0, 9))
                         : any_number<double, std::uint64_t>(random);
    };
    Job job{.sections = {"drawn"}};
    job.settings.set(kDrawnText, draw_text(0, 8, std::string(kAwkward) + "\x01\x7f"));
    job.settings.set(kDrawnCount, random.next() >> draw(1, 63));
    job.settings.set(kDrawnList, Texts{draw_text(0, 3, kAwkward), draw_text(0, 3, kAwkward)});
    job.settings.set(kDrawnWeights, NamedNumbers{{draw_text(1, 3, kAwkward), number()}});
    const double first = number(), second = first == 0.5 ? 1 : 0.5;
    job.sweep.axes = {{{make_setting(kDrawnNumber, first)}, {make_setting(kDrawnNumber, second)}}};

    const std::string text = to_toml(job);
    const Job back = parse_job(text, "job.toml");
    for (const SettingRef& setting : job.settings.all())
      require_equal(back.settings.find(*setting->key)->value == setting->value, true, text);
    require_equal(std::get<double>(back.sweep.axes.at(0).at(0).at(0)->value), first, text);
    require_equal(to_toml(back), text, "written again");
  });
}

}  // namespace
}  // namespace syntagma::test
