#include "app/captures/recording_container.h"
#include "app/store/recorded_fields.h"
#include "app/store/recording.h"
#include "core/limits.h"
#include "core/qt/file_io.h"

#include <QBuffer>
#include <QtEndian>

#include <bit>
#include <map>

namespace loopscope {
namespace {

class RecordingWriter {
public:
    explicit RecordingWriter(QIODevice& device) : m_file(device) {}

    void writeLog(const RunLog& log)
    {
        const Scenario& scenario = log.scenario;
        m_shared = log.clocks.front();
        const Nanoseconds end = log.end.value_or(limits::runLength);
        put(m_shared);
        put(scenario.lanes);
        put(scenario.frames);
        put(scenario.boxSpeed);
        put(scenario.roundsToPixels);
        put(log.opening);
        for (std::size_t lane = 1; lane < scenario.lanes.size(); ++lane) {
            Clock own = lane < log.clocks.size() ? log.clocks[lane] : Clock();
            own.truncate(own.upperBound(end));
            put(own);
        }
        put(log.events);
        m_file.finish(m_memory);
    }

private:
    void putNumber(std::int64_t number)
    {
        std::array<char, 10> bytes{};
        std::size_t count = 0;
        std::uint64_t bits = toZigzag(number);
        for (; bits >= 0x80; bits >>= 7U)
            bytes[count++] = static_cast<char>(bits | 0x80U);
        bytes[count++] = static_cast<char>(bits);
        m_file.write({bytes.data(), count});
    }

    template <typename T>
    void putCount(std::int64_t count)
    {
        putNumber(count);
        m_memory += memoryOf<T>(count);
    }

    void put(OneOf<bool, int, std::int64_t, PlayMode, Goal> auto value)
    {
        putNumber(static_cast<std::int64_t>(value));
    }
    void put(Nanoseconds time) { putNumber(time.count()); }

    void put(double value)
    {
        const auto bytes = std::bit_cast<std::array<char, 8>>(qToLittleEndian(std::bit_cast<quint64>(value)));
        m_file.write({bytes.data(), bytes.size()});
    }

    void put(const std::string& text)
    {
        putCount<char>(std::ssize(text));
        m_file.write(text);
    }

    /// Only a description. The frames themselves are in the clocks.
    void put(const Frames& frames)
    {
        put(frames.label());
        put(frames.nominalHz());
        put(frames.displayHz());
        const LaneDisplay display = frames.shownOn();
        put(static_cast<int>(display.basis));
        put(frames.longestScored);
        put(frames.budget);
        put(frames.measured);
    }

    void put(const Measurements& capture)
    {
        putCount<Nanoseconds>(std::ssize(capture.deltas));
        Nanoseconds before{};
        for (const Nanoseconds delta : capture.deltas)
            put(delta - std::exchange(before, delta));
        putCount<FrameTimes>(capture.times.size());
        before = {};
        for (std::int64_t index = 0; index < capture.times.size(); ++index) {
            for (const Nanoseconds time : {capture.times[index].start, capture.times[index].shown})
                put(time != FrameTimes::none ? std::optional(time - std::exchange(before, time))
                                             : std::nullopt);
        }
        put(capture.channels);
        put(capture.warnings);
        put(capture.isSampled);
        put(capture.isGameLog);
        put(capture.loop.isTable);
        put(capture.loop.frames());
        put(capture.marks);
        put(capture.printed);
    }

    void put(const LoggedFrame& frame)
    {
        for (const auto& [key, field] : loggedFields)
            put(std::isnan(frame.*field) ? std::nullopt : std::optional(frame.*field));
    }

    void put(const FrameText& line)
    {
        put(line.frame);
        put(line.text);
    }

    void put(const Channel& channel)
    {
        put(channel.name);
        put(channel.unit);
        put(static_cast<int>(channel.role));
        const auto bitsAt = [&](std::int64_t index) {
            return std::bit_cast<std::int32_t>(channel.values[index]);
        };
        for (std::int64_t begin = 0, end = 0; begin < channel.values.size(); begin = end) {
            while (end < channel.values.size() && bitsAt(end) == bitsAt(begin))
                ++end;
            put(end - begin);
            put(bitsAt(begin));
            m_memory += memoryOfRun(end - begin);
        }
        put(0);
    }

    void put(const event::FramesChanged& change)
    {
        put(change.lane);
        put(*change.frames);
        m_memory += memoryOfShared<Frames>;
    }

    void put(const LaneChoice& lane)
    {
        const auto& [loop, ownFrames, hasScene, givenSteps] = lane;
        put(loop);
        put(ownFrames);
        put(hasScene);
        put(givenSteps);
    }

    void put(const LoggedEvent& logged)
    {
        const auto [time, frames] = logged.moment;
        put(frames);
        put(time - (frames > 0 && frames <= m_shared.size() ? m_shared[frames - 1] : Nanoseconds(0)));
        put(logged.event);
    }

    /// Without its script, so that opening a recording runs nobody's code.
    void put(const GivenSteps& steps)
    {
        put(steps.name);
        put(steps.traits());
        putCount<GivenFrame>(steps.frames.size());
        for (std::int64_t index = 0; index < steps.frames.size(); ++index) {
            const auto [stepping, unlogged, drawnAfter, lengths] = steps.frames[index];
            put(stepping);
            put(unlogged);
            put(drawnAfter);
            put(lengths ? *lengths : std::vector<double>());
            m_memory += lengths ? memoryOfShared<std::vector<double>> : 0;
        }
        put(steps.watched);
    }

    void put(const Clock& clock)
    {
        putCount<Nanoseconds>(clock.size());
        Nanoseconds time{};
        Nanoseconds delta{};
        for (std::int64_t index = 0; index < clock.size(); ++index) {
            put(clock[index] - time - delta);
            delta = clock[index] - time;
            time = clock[index];
        }
    }

    void put(const Level& level)
    {
        put(level.width());
        put(level.height());
        put(level.rules());
        putNumber(static_cast<std::int64_t>(level.seed()));
        std::string cells(level.cells().size(), 0);
        std::ranges::transform(level.cells(), cells.begin(), [](Kind kind) { return infoOf(kind).letter; });
        m_file.write(cells);
        m_memory += memoryOf<Kind>(std::ssize(cells)) + memoryOfActors(level);
    }

    void put(const Event& event)
    {
        putNumber(static_cast<std::int64_t>(event.index()));
        std::visit([this](const auto& kind) { this->put(kind); }, event);
    }

    void put(const HasRecordedFields auto& value)
    {
        std::apply([&](const auto&... fields) { (this->put(fields), ...); }, recordedFields(value));
    }

    template <typename T>
    void put(const std::optional<T>& value)
    {
        put(value.has_value());
        if (value)
            put(*value);
    }

    template <typename T>
    void put(const std::vector<T>& items)
    {
        putCount<T>(std::ssize(items));
        for (const T& item : items)
            put(item);
    }

    /// By identity, not by content: a run tells an edited level from the same one by its address.
    template <typename T>
    void put(const std::shared_ptr<const T>& object)
    {
        if (!object) {
            putNumber(NoObject);
            return;
        }
        auto& known = std::get<Known<T>>(m_known);
        const auto [entry, isNew] = known.try_emplace(object.get(), FirstKnownObject + std::ssize(known));
        putNumber(isNew ? std::int64_t{NewObject} : entry->second);
        if (!isNew)
            return;
        m_memory += memoryOfShared<T>;
        put(*object);
    }

    template <typename T>
    using Known = std::map<const T*, std::int64_t>;

    RecordingPacker m_file;
    std::int64_t m_memory = 0; ///< what the reader will claim
    std::tuple<Known<Level>, Known<Playlist>, Known<KeyScript>, Known<GivenSteps>, Known<Measurements>>
        m_known;
    Clock m_shared;
};

void refuseUnrecordable(const RunLog& log, const std::string& name)
{
    const auto refuse = [&](const QString& cause) { throw InputError({name}, cause.toStdString()); };
    if (!log.isWhole)
        refuse(RecordingText::tr(
            "the run's oldest frames have been dropped, so it cannot be replayed; export it as CSV"));
    if (std::ranges::any_of(log.clocks, [](const auto& clock) { return clock.size() > limits::frames; }))
        refuse(RecordingText::tr("the run is over a recording's limit of %1 million frames; export it as CSV")
                   .arg(limits::frames / 1'000'000));
}

} // namespace

void writeRecording(const QString& path, const RunLog& log)
{
    refuseUnrecordable(log, path.toStdString());
    writeAtomically(path, [&](QIODevice& device) { RecordingWriter(device).writeLog(log); });
}

QByteArray recordingBytes(const RunLog& log)
{
    refuseUnrecordable(log, {});
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    RecordingWriter(buffer).writeLog(log);
    return buffer.data();
}

} // namespace loopscope
