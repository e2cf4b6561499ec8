#include "app/captures/recording_container.h"

#include "core/limits.h"

#include <QIODevice>

#include <zstd.h>

namespace loopscope {

bool isRecording(std::string_view head)
{
    return head.starts_with(recordingSignature.substr(0, recordingSignature.find('\r')));
}

RecordingPacker::RecordingPacker(QIODevice& device)
    : m_device(device), m_context(ZSTD_createCCtx(), ZSTD_freeCCtx)
{
    if (!m_context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_checksumFlag, 1);
    device.write(recordingSignature.data(), std::ssize(recordingSignature));
    device.putChar(recordingVersion);
}

void RecordingPacker::write(std::string_view bytes)
{
    m_waiting += bytes;
    if (m_waiting.size() >= ZSTD_BLOCKSIZE_MAX)
        compress(Until::InputTaken);
}

void RecordingPacker::finish(std::int64_t memory)
{
    if (memory > RecordingAllowance::memoryFor(m_fileBytes)) {
        compress(Until::BlockEnded);
        const std::string emptyBlocks(3 << 10, '\0'); // to zstd, three zeros are a block that holds nothing
        while (memory > RecordingAllowance::memoryFor(m_fileBytes))
            writePacked(emptyBlocks);
    }
    compress(Until::FrameEnded);
}

void RecordingPacker::writePacked(std::string_view bytes)
{
    m_device.write(bytes.data(), std::ssize(bytes));
    m_fileBytes += std::ssize(bytes);
}

void RecordingPacker::compress(Until until)
{
    const ZSTD_EndDirective directive = until == Until::InputTaken   ? ZSTD_e_continue
                                        : until == Until::BlockEnded ? ZSTD_e_flush
                                                                     : ZSTD_e_end;
    std::vector<char> packed(ZSTD_CStreamOutSize());
    ZSTD_inBuffer input{m_waiting.data(), m_waiting.size(), 0};
    for (bool isDone = false; !isDone;) {
        ZSTD_outBuffer output{packed.data(), packed.size(), 0};
        const std::size_t left = ZSTD_compressStream2(m_context.get(), &output, &input, directive);
        if (ZSTD_isError(left) != 0)
            throw InputError(RecordingText::tr("cannot compress the recording: %1")
                                 .arg(ZSTD_getErrorName(left))
                                 .toStdString());
        writePacked({packed.data(), output.pos});
        isDone = until == Until::InputTaken ? input.pos == input.size : left == 0;
    }
    m_waiting.clear();
}

RecordingUnpacker::RecordingUnpacker(std::string name)
    : m_name(std::move(name)), m_context(ZSTD_createDCtx(), ZSTD_freeDCtx), m_content(ZSTD_DStreamOutSize())
{
    if (!m_context)
        throw std::bad_alloc();
    ZSTD_DCtx_setParameter(m_context.get(), ZSTD_d_windowLogMax, 24);
}

void RecordingUnpacker::readHeader(std::string_view& input)
{
    for (; !input.empty() && m_headerRead <= recordingSignature.size();
         ++m_headerRead, input.remove_prefix(1)) {
        const bool isVersion = m_headerRead == recordingSignature.size();
        if (!isVersion && input.front() != recordingSignature[m_headerRead])
            refuse(RecordingText::tr("this is not a recording, or it was copied as text"));
        if (isVersion && input.front() == 0)
            refuseDamage(RecordingText::tr("it has no version"));
        m_version = static_cast<unsigned char>(input.front());
        if (isVersion && m_version > recordingVersion)
            refuse(RecordingText::tr("the recording is of version %1, and this Loopscope reads up to version "
                                     "%2; use a newer one")
                       .arg(m_version)
                       .arg(int{recordingVersion}));
    }
}

std::string_view RecordingUnpacker::unpack(std::string_view& input)
{
    readHeader(input);
    ZSTD_outBuffer output{m_content.data(), m_content.size(), 0};
    // With no input left, zstd may still hold output; it is asked until it neither takes nor gives.
    for (bool took = true; took && output.pos == 0 && !m_ended && !(input.empty() && m_contentRead == 0);) {
        ZSTD_inBuffer packed{input.data(), input.size(), 0};
        const std::size_t left = ZSTD_decompressStream(m_context.get(), &output, &packed);
        if (ZSTD_isError(left) != 0)
            refuseDamage(ZSTD_getErrorName(left));
        input.remove_prefix(packed.pos);
        took = packed.pos > 0 && !input.empty();
        m_ended = left == 0;
    }
    if (m_ended && !input.empty())
        refuseTrailingBytes();
    m_contentRead += static_cast<std::int64_t>(output.pos);
    if (m_contentRead > limits::runBytes)
        refuse(RecordingText::tr("the recording unpacks to more than the limit of %1 GiB")
                   .arg(limits::runBytes >> 30));
    return {m_content.data(), output.pos};
}

void RecordingUnpacker::finish() const
{
    if (!m_ended)
        refuseAsCutShort();
}

void RecordingUnpacker::refuse(const QString& cause) const
{
    throw InputError({m_name}, cause.toStdString());
}

void RecordingUnpacker::refuseDamage(const QString& detail) const
{
    refuse(RecordingText::tr("the recording is damaged (%1); use another copy").arg(detail));
}

void RecordingUnpacker::refuseAsCutShort() const
{
    refuseDamage(RecordingText::tr("it is cut short"));
}

void RecordingUnpacker::refuseTrailingBytes() const
{
    refuseDamage(RecordingText::tr("bytes follow its end"));
}

} // namespace loopscope
