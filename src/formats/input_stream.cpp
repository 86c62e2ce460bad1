#include "syntagma/formats/input_stream.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>
#include <vector>

#include "formats/blocks.hpp"
#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

using namespace std::string_view_literals;

/// The bytes as they are stored, a buffer at a time.
class StoredBytes {
 public:
  StoredBytes(const std::filesystem::path& path, ByteRange range)
      : name_(path.native()), unread_(range.copy) {
    if (!unread_.empty()) return;
    fd_ = path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                      : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (fd_ < 0) refuse(fmt::format("cannot open the file: {}", reason()), "check the path");
    if (range.offset > 0) ::lseek(fd_, static_cast<off_t>(range.offset), SEEK_SET);
    left_ = range.length;
  }
  ~StoredBytes() {
    if (fd_ >= 0) ::close(fd_);
  }
  StoredBytes(const StoredBytes&) = delete;
  StoredBytes& operator=(const StoredBytes&) = delete;

  /// The bytes not yet consumed; empty only at the end.
  std::string_view peek() {
    if (unread_.empty()) refill();
    return unread_;
  }
  void consume(std::size_t n) { unread_.remove_prefix(n); }

  [[noreturn]] void refuse(std::string_view cause, std::string_view remedy) const {
    throw InputError({name_}, cause, remedy);
  }

 private:
  static std::string reason() { return std::generic_category().message(errno); }

  void refill() {
    std::size_t size = 0;
    while (size < buffer_.size() && left_ > 0) {
      const ssize_t n =
          ::read(fd_, buffer_.data() + size, std::min<std::uint64_t>(buffer_.size() - size, left_));
      if (n > 0) {
        size += static_cast<std::size_t>(n);
        left_ -= static_cast<std::size_t>(n);
      } else if (n == 0) {
        left_ = 0;
      } else if (errno == EISDIR) {
        refuse("this is a folder", "name the files in it");
      } else if (errno != EINTR) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + name_);
      }
    }
    unread_ = {buffer_.data(), size};
  }

  std::string name_;
  std::vector<char> buffer_ = std::vector<char>(kReadBlockBytes);
  int fd_ = -1;
  std::uint64_t left_ = 0;
  std::string_view unread_;
};

/// What one call of a decompressor did.
struct CodecStep {
  std::size_t consumed = 0, produced = 0;
  bool member_ended = false;
  const char* damage = nullptr;
};

class Codec {
 public:
  Codec() = default;
  Codec(const Codec&) = delete;
  Codec& operator=(const Codec&) = delete;
  virtual ~Codec() = default;
  virtual CodecStep step(std::string_view in, std::span<char> out) = 0;
};

class PlainCodec : public Codec {
 public:
  CodecStep step(std::string_view in, std::span<char> out) override {
    const std::size_t n = in.copy(out.data(), out.size());
    return {n, n, true};
  }
};

class GzipCodec : public Codec {
 public:
  GzipCodec() {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~GzipCodec() override { inflateEnd(&stream_); }

  CodecStep step(std::string_view in, std::span<char> out) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(out.size(), 1 << 30));
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
    stream_.avail_in = static_cast<uInt>(in.size());
    stream_.next_out = reinterpret_cast<Bytef*>(out.data());
    stream_.avail_out = room;
    const int code = inflate(&stream_, Z_NO_FLUSH);
    CodecStep done{in.size() - stream_.avail_in, room - stream_.avail_out, code == Z_STREAM_END};
    if (done.member_ended) {
      inflateReset(&stream_);
    } else if (code != Z_OK && code != Z_BUF_ERROR) {
      done.damage = stream_.msg != nullptr ? stream_.msg : zError(code);
    }
    return done;
  }

 private:
  z_stream stream_{};
};

class ZstdCodec : public Codec {
 public:
  ZstdCodec() {
    if (context_ == nullptr) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_, ZSTD_d_windowLogMax, 31);  // as `zstd --long=31` writes
  }
  ~ZstdCodec() override { ZSTD_freeDCtx(context_); }

  CodecStep step(std::string_view in, std::span<char> out) override {
    ZSTD_inBuffer source{in.data(), in.size(), 0};
    ZSTD_outBuffer target{out.data(), out.size(), 0};
    const std::size_t code = ZSTD_decompressStream(context_, &target, &source);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) {
      return {.damage = "or its header asks for a larger window than there is memory for"};
    }
    return {source.pos, target.pos, code == 0,
            ZSTD_isError(code) != 0 ? ZSTD_getErrorName(code) : nullptr};
  }

 private:
  ZSTD_DCtx* context_ = ZSTD_createDCtx();
};

bool is_zstd(std::string_view start) {
  const bool skippable_frame =
      start.size() >= 4 && (start[0] & 0xf0) == 0x50 && start.substr(1).starts_with("\x2a\x4d\x18");
  return skippable_frame || start.starts_with("\x28\xb5\x2f\xfd");
}

/// The name of an archive format that is not read; empty for anything else.
std::string_view other_archive(std::string_view start) {
  if (start.starts_with("PK\3\4")) return "zip";
  if (start.starts_with("\3757zXZ\0"sv)) return "xz";
  if (start.starts_with("7z\xbc\xaf")) return "7z";
  if (start.starts_with("BZh") && start.size() > 10 && start.substr(4, 6) == "1AY&SY") {
    return "bzip2";
  }
  return {};
}

}  // namespace

class InputStream::State {
 public:
  State(const std::filesystem::path& path, ByteRange range) : stored_(path, range) {
    // Only plain text is entered in the middle, whatever the bytes there look like.
    const std::string_view start = range.offset > 0 && range.copy.empty() ? "" : stored_.peek();
    if (start.starts_with("\x1f\x8b")) {
      codec_ = std::make_unique<GzipCodec>();
    } else if (is_zstd(start)) {
      codec_ = std::make_unique<ZstdCodec>();
    } else if (const std::string_view kind = other_archive(start); !kind.empty()) {
      stored_.refuse(fmt::format("this is a {} archive", kind),
                     "unpack it; gzip and zstd files are read as they are");
    } else {
      codec_ = std::make_unique<PlainCodec>();
      compressed_ = false;
    }
  }

  std::size_t read(std::span<char> buffer) {
    std::size_t size = 0;
    while (size < buffer.size()) {
      const std::string_view in = stored_.peek();
      if (in.empty() && between_members_) break;
      const CodecStep step = codec_->step(in, buffer.subspan(size));
      if (step.damage != nullptr) {
        stored_.refuse(fmt::format("the compressed data is damaged ({})", step.damage),
                       "copy or download the file again");
      }
      if (in.empty() && step.produced == 0 && !step.member_ended) {
        stored_.refuse("the compressed data is cut short", "copy or download the file again");
      }
      stored_.consume(step.consumed);
      size += step.produced;
      between_members_ = step.member_ended;
    }
    return size;
  }

  bool compressed() const { return compressed_; }

 private:
  StoredBytes stored_;
  std::unique_ptr<Codec> codec_;
  bool compressed_ = true;
  bool between_members_ = true;
};

InputStream::InputStream(const std::filesystem::path& path, ByteRange range)
    : state_(std::make_unique<State>(path, range)) {}

InputStream::~InputStream() = default;

InputStream::InputStream(InputStream&&) noexcept = default;

std::string_view InputStream::peek(std::size_t count) {
  if (ahead_.size() - taken_ < count) {
    ahead_.erase(0, std::exchange(taken_, 0));
    const std::size_t kept = ahead_.size();
    ahead_.resize(count + kReadBlockBytes);
    ahead_.resize(kept + state_->read(std::span(ahead_).subspan(kept)));
  }
  return std::string_view(ahead_).substr(taken_, count);
}

std::size_t InputStream::read(std::span<char> buffer) {
  const std::size_t early = ahead_.copy(buffer.data(), buffer.size(), taken_);
  taken_ += early;
  return early + state_->read(buffer.subspan(early));
}

bool InputStream::compressed() const { return state_->compressed(); }

}  // namespace syntagma
