// Reading one shard of Wikipedia, from decompression alone to full encoding.
#include "folders.hpp"
#include "limits.hpp"
#include "syntagma/corpus/encoder.hpp"
#include "syntagma/corpus/triple_listing.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {
namespace {

void read_shard(benchmark::State& state, void (*read)(const std::filesystem::path&)) {
  const std::filesystem::path shard = wikipedia_shard(0);
  const auto tokens = static_cast<std::int64_t>(list_triples({&shard, 1}, false).tokens);
  while (state.KeepRunning()) read(shard);
  state.SetItemsProcessed(state.iterations() * tokens);
  report_share(state, "bytes", static_cast<double>(read_text_file(shard).text().size()),
               memory_bandwidth());
}

void decompress(const std::filesystem::path& shard) {
  InputStream input(shard);
  std::vector<char> buffer(1 << 17);
  while (input.read(buffer) > 0) benchmark::ClobberMemory();
}

void split_lines(const std::filesystem::path& shard) {
  LineReader lines(shard);
  for (std::string_view line; lines.next(line);) benchmark::DoNotOptimize(line);
}

void parse(const std::filesystem::path& shard) {
  ConlluReader reader(shard);
  for (ConlluSentence sentence; reader.next(sentence);) benchmark::DoNotOptimize(sentence);
}

void extract_triples(const std::filesystem::path& shard) {
  benchmark::DoNotOptimize(list_triples({&shard, 1}, false));
}

void encode(const std::filesystem::path& shard) {
  CorpusEncoder encoder({}, false);
  encoder.add(shard, CorpusFormat::conllu);
  benchmark::DoNotOptimize(encoder.partition());
}

BENCHMARK_CAPTURE(read_shard, decompress, decompress)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_shard, lines, split_lines)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_shard, parse, parse)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_shard, triples, extract_triples)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(read_shard, encode, encode)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace syntagma
