#include "syntagma/formats/input_stream.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>
#include <vector>

#include "formats/archive.hpp"
#include "formats/blocks.hpp"
#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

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
  /// As peek(), but consumes them.
  std::string_view take() {
    peek();
    return std::exchange(unread_, {});
  }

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

/// gzip and zstd do not go through libarchive, which does not verify gzip's checksum, and refuses
/// the large windows of `zstd --long`.
using Codec = std::function<CodecStep(std::string_view in, std::span<char> out)>;

Codec gzip_codec() {
  const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* ended) {
    inflateEnd(ended);
    delete ended;
  });
  if (inflateInit2(stream.get(), MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  return [stream](std::string_view in, std::span<char> out) {
    const auto room = static_cast<uInt>(std::min<std::size_t>(out.size(), 1 << 30));
    stream->next_in = reinterpret_cast<Bytef*>(const_cast<char*>(in.data()));
    stream->avail_in = static_cast<uInt>(in.size());
    stream->next_out = reinterpret_cast<Bytef*>(out.data());
    stream->avail_out = room;
    const int code = inflate(stream.get(), Z_NO_FLUSH);
    CodecStep done{in.size() - stream->avail_in, room - stream->avail_out, code == Z_STREAM_END};
    if (done.member_ended) {
      inflateReset(stream.get());
    } else if (code != Z_OK && code != Z_BUF_ERROR) {
      done.damage = stream->msg != nullptr ? stream->msg : zError(code);
    }
    return done;
  };
}

Codec zstd_codec() {
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, 31);  // as `zstd --long=31` writes
  return [context](std::string_view in, std::span<char> out) -> CodecStep {
    ZSTD_inBuffer source{in.data(), in.size(), 0};
    ZSTD_outBuffer target{out.data(), out.size(), 0};
    const std::size_t code = ZSTD_decompressStream(context.get(), &target, &source);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) {
      return {.damage = "or its header asks for a larger window than there is memory for"};
    }
    return {source.pos, target.pos, code == 0,
            ZSTD_isError(code) != 0 ? ZSTD_getErrorName(code) : nullptr};
  };
}

CodecStep copy_plain(std::string_view in, std::span<char> out) {
  const std::size_t size = in.copy(out.data(), out.size());
  return {size, size, true};
}

bool is_zstd(std::string_view start) {
  const bool skippable_frame =
      start.size() >= 4 && (start[0] & 0xf0) == 0x50 && start.substr(1).starts_with("\x2a\x4d\x18");
  return skippable_frame || start.starts_with("\x28\xb5\x2f\xfd");
}

}  // namespace

class InputStream::State {
 public:
  State(const std::filesystem::path& path, ByteRange range) : stored_(path, range) {
    // Only plain text is entered in the middle, whatever the bytes there look like.
    const std::string_view start = range.offset > 0 && range.copy.empty() ? "" : stored_.peek();
    if (start.starts_with("\x1f\x8b")) {
      codec_ = gzip_codec();
    } else if (is_zstd(start)) {
      codec_ = zstd_codec();
    } else if (is_archive(start)) {
      archive_.emplace(path, stored_.take(), [this] { return stored_.take(); });
      const auto name = archive_->next_file();
      if (!name) stored_.refuse("the zip archive has no file", "check the path");
      name_in_archive = *name;
    } else if (start.starts_with("7z\xbc\xaf")) {
      stored_.refuse("this is a 7z archive", "unpack it");
    } else {
      compressed = false;
    }
  }

  std::size_t read(std::span<char> buffer) {
    return archive_ ? read_archive(buffer) : read_codec(buffer);
  }

  bool compressed = true;
  std::string name_in_archive;

 private:
  std::size_t read_archive(std::span<char> buffer) {
    std::size_t size = 0;
    while (size < buffer.size() && !archive_ended_) {
      const std::size_t more = archive_->read(buffer.subspan(size));
      size += more;
      archive_ended_ = more == 0;
      if (const auto other = archive_ended_ ? archive_->next_file() : std::nullopt) {
        stored_.refuse(fmt::format("the zip archive has several files, such as {} and {}",
                                   name_in_archive, *other),
                       "unpack it, and name the files that you want");
      }
    }
    return size;
  }

  std::size_t read_codec(std::span<char> buffer) {
    std::size_t size = 0;
    while (size < buffer.size()) {
      const std::string_view in = stored_.peek();
      if (in.empty() && between_members_) break;
      const CodecStep step = codec_(in, buffer.subspan(size));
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

  StoredBytes stored_;
  Codec codec_ = copy_plain;
  std::optional<ArchiveReader> archive_;
  bool between_members_ = true, archive_ended_ = false;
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

bool InputStream::compressed() const { return state_->compressed; }

const std::string& InputStream::name_in_archive() const { return state_->name_in_archive; }

}  // namespace syntagma
