#include "app/captures/recorded_frames.h"

#include "app/captures/recording_container.h"

namespace loopscope {
namespace {

class RecordedFramesReader final : public FormatReader {
public:
    explicit RecordedFramesReader(CaptureBuilder& builder)
        : m_builder(builder), m_file(builder.at().file), m_clock(m_file), m_stream(builder.stream())
    {
        builder.capture().format = "recording";
    }

    void feed(std::string_view bytes) override
    {
        for (std::string_view content; !(content = m_file.unpack(bytes)).empty();) {
            for (std::size_t at = 0; at < content.size() && !m_clock.isDone(); ++at) {
                if (const auto delta =
                        m_number.add(content[at]) ? m_clock.add(m_number.value()) : std::nullopt)
                    m_builder.add(m_stream, {*delta});
            }
        }
    }

    void finish() override
    {
        m_file.finish();
        if (!m_clock.isDone())
            m_file.refuseAsCutShort();
    }

private:
    CaptureBuilder& m_builder;
    RecordingUnpacker m_file;
    ClockDecoder m_clock;
    VarintDecoder m_number;
    std::size_t m_stream;
};

} // namespace

std::optional<Nanoseconds> ClockDecoder::add(std::int64_t number)
{
    if (m_left < 0) {
        if (number < 0 || number > limits::frames)
            m_file.refuse(RecordingText::tr("the recording claims %1 frames, and the limit is %2 million")
                              .arg(number)
                              .arg(limits::frames / 1'000'000));
        m_left = number;
        return std::nullopt;
    }
    if (Nanoseconds(number) < -m_delta || Nanoseconds(number) > limits::delta - m_delta)
        m_file.refuseDamage(RecordingText::tr("a frame is not 0 to 24 hours long"));
    m_delta += Nanoseconds(number);
    m_total += m_delta;
    if (m_total > limits::runLength)
        m_file.refuseDamage(RecordingText::tr("its frames add up to more than 100 years"));
    --m_left;
    return m_delta;
}

std::unique_ptr<FormatReader> makeRecordedFramesReader(CaptureBuilder& builder)
{
    return std::make_unique<RecordedFramesReader>(builder);
}

} // namespace loopscope
