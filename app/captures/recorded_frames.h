#pragma once

#include "app/captures/capture_builder.h"
#include "app/captures/capture_parser.h"

#include <memory>

namespace loopscope {

class RecordingUnpacker;

/// One clock of a recording: a count, then how each delta differs from the one before.
class ClockDecoder {
public:
    explicit ClockDecoder(const RecordingUnpacker& file) : m_file(file) {}

    bool isDone() const { return m_left == 0; }
    /// Takes the clock's next number, and returns a delta for all but the count. Throws InputError.
    std::optional<Nanoseconds> add(std::int64_t number);

private:
    const RecordingUnpacker& m_file;
    std::int64_t m_left = -1;
    Nanoseconds m_delta{};
    Nanoseconds m_total{};
};

/// Reads a recording as a capture: the first lane's frames, which come first. The rest is only checked.
std::unique_ptr<FormatReader> makeRecordedFramesReader(CaptureBuilder& builder);

} // namespace loopscope
