#pragma once

#include <loopscope/error.h>

#include <QCoreApplication>

#include <memory>
#include <vector>

class QIODevice;
struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

// What surrounds a recording's content: a signature, a version, and one zstd frame with a checksum.
namespace loopscope {

struct RecordingText {
    Q_DECLARE_TR_FUNCTIONS(RecordingText)
};

/// Like PNG's signature, this is changed by a copy that converts line ends, so such damage is noticed at
/// once.
inline constexpr std::string_view recordingSignature = "\x89LOOPSCOPE\r\n\x1A\n";
/// The one that is written. Every earlier one is read too.
inline constexpr char recordingVersion = 2;

/// Whether a file that starts with these bytes (16 are enough) is a recording.
bool isRecording(std::string_view head);

/// The memory that a recording's content may claim, for the size of its file. The floor holds the longest
/// clock. So a tiny file cannot be a bomb, and the writer pads one that would look like it.
struct RecordingAllowance {
    static constexpr std::int64_t floor = std::int64_t{256} << 20;
    static constexpr std::int64_t perFileByte = 256;

    static constexpr std::int64_t memoryFor(std::int64_t fileBytes)
    {
        return floor + perFileByte * fileBytes;
    }
};

class RecordingPacker {
public:
    explicit RecordingPacker(QIODevice& device);

    void write(std::string_view bytes);
    /// `memory` is what reading the content back will claim.
    void finish(std::int64_t memory = 0);

private:
    enum class Until { InputTaken, BlockEnded, FrameEnded };

    void compress(Until until);
    void writePacked(std::string_view bytes);

    QIODevice& m_device;
    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> m_context;
    std::string m_waiting;
    std::int64_t m_fileBytes = 0;
};

/// Gives the content a little at a time, so that a small file cannot claim much memory.
class RecordingUnpacker {
public:
    explicit RecordingUnpacker(std::string name);

    /// Takes from the front of `input`. The result lasts until the next call, and is empty only when more
    /// input is needed.
    std::string_view unpack(std::string_view& input);
    /// Known once there has been any content.
    int version() const { return m_version; }
    /// Call at the end of the file: refuses one that stops before its checksum.
    void finish() const;

    [[noreturn]] void refuse(const QString& cause) const;
    [[noreturn]] void refuseDamage(const QString& detail) const;
    [[noreturn]] void refuseAsCutShort() const;
    [[noreturn]] void refuseTrailingBytes() const;

private:
    void readHeader(std::string_view& input);

    std::string m_name;
    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> m_context;
    std::vector<char> m_content;
    std::size_t m_headerRead = 0;
    int m_version = 0;
    std::int64_t m_contentRead = 0;
    bool m_ended = false;
};

/// Small numbers of either sign become small unsigned ones.
constexpr std::uint64_t toZigzag(std::int64_t value)
{
    return static_cast<std::uint64_t>(value) << 1U ^ static_cast<std::uint64_t>(value >> 63);
}

/// A zigzag number, seven bits a byte, the lowest first.
class VarintDecoder {
public:
    /// True when that was the number's last byte. Bits beyond 64 are lost; range checks catch the result.
    bool add(char byte)
    {
        if (m_shift == 0)
            m_bits = 0;
        const auto bits = static_cast<std::uint8_t>(byte);
        m_bits |= std::uint64_t{bits & 0x7FU} << m_shift;
        m_shift = bits >= 0x80 && m_shift < 63 ? m_shift + 7 : 0;
        return m_shift == 0;
    }
    std::int64_t value() const
    {
        return static_cast<std::int64_t>(m_bits >> 1U) ^ -static_cast<std::int64_t>(m_bits & 1U);
    }

private:
    std::uint64_t m_bits = 0;
    unsigned m_shift = 0;
};

} // namespace loopscope
