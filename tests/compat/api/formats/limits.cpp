#include "syntagma/formats/limits.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_formats_limits() {
  is<std::size_t>(kMaxLineBytes);
  is<std::size_t>(kMaxHeldBytes);
  is<std::size_t>(kMaxHeldLines);
  is<std::size_t>(kMaxTableColumns);
  is<std::size_t>(kMaxTableCells);
  is<std::size_t>(kMaxWordBytes);
  is<std::size_t>(kMaxSentenceTokens);
  is<std::size_t>(kMaxPartitionTokens);
  is<std::size_t>(kMaxTreeNodes);
  is<std::size_t>(kMaxWordVectorDimensions);
  is<std::size_t>(kMaxClasses);
  is<std::size_t>(kMaxRuns);
  is<std::size_t>(kMaxRangeValues);
}

}  // namespace api
