#include "syntagma/formats/compress.hpp"

#include <zstd.h>

#include <memory>
#include <stdexcept>

namespace syntagma {
namespace {

std::string zstd_frame(std::string_view bytes, int level, bool checksum) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, checksum ? 1 : 0);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

}  // namespace

std::string compress_zstd(std::string_view bytes) {
  return zstd_frame(bytes, ZSTD_CLEVEL_DEFAULT, true);
}

std::string compress_quickly(std::string_view bytes) { return zstd_frame(bytes, -5, false); }

}  // namespace syntagma
