#include <algorithm>
#include <cmath>

#include "fuzz/fuzz.hpp"
#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/formats/table.hpp"

namespace syntagma::fuzz {
namespace {

void check_quoting(const Table& table) {
  TextFile quoted{"quoted.csv"};
  for (const TableRow& row : table.rows()) {
    std::string& line = quoted.lines.emplace_back();
    for (const std::string& cell : row.cells) {
      // Tabs, and rows of differing widths, would be evidence for another separator.
      if (cell.find('\t') != std::string::npos) return;
      line += line.empty() ? "\"" : "\t\"";
      for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
      line += '"';
    }
    line += "\tlast";
  }
  const Table again(quoted);
  const auto same = [](const TableRow& a, const TableRow& b) {
    return std::ranges::equal(a.cells, std::span(b.cells).first(b.cells.size() - 1));
  };
  require(std::ranges::equal(table.rows(), again.rows(), same), "quoted cells read back the same");
}

}  // namespace

void tables(std::string_view bytes) {
  const auto path = saved("table", bytes);
  const auto table = accepted([&] { return Table(read_text_file(path)); });
  if (!table) return;
  check_quoting(*table);

  const char* const formats[] = {"pairs", "men", "ks14", "simlex"};
  const PhraseFileOptions choices[] = {{},
                                       {.format = formats[bytes.size() % std::size(formats)]},
                                       {.columns = {{"a", "x"}, {"b", "y"}, {"label", "z"}}}};
  for (const PhraseFileOptions& options : choices) {
    const auto benchmark = accepted([&] { return read_phrase_benchmark(path, options); });
    if (!benchmark) continue;
    require(benchmark->items.size() >= 2 && benchmark->ratings.size() <= table->rows().size(),
            "a benchmark has two items, and no more ratings than rows");
    for (const RatedPair& item : benchmark->items) {
      require(!item.a.empty() && !item.b.empty() && std::isfinite(item.gold),
              "an item has two phrases and a rating");
    }
  }
}

}  // namespace syntagma::fuzz
