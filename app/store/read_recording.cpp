#include "app/captures/recorded_frames.h"
#include "app/captures/recording_container.h"
#include "app/store/recorded_fields.h"
#include "app/store/recording.h"
#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"

#include <QtEndian>

#include <bit>
#include <cmath>
#include <utility>

namespace loopscope {
namespace {

/// Claims the memory for each count before it builds anything, and refuses what the file's size does not
/// allow.
class RecordingReader {
    Q_DECLARE_TR_FUNCTIONS(RecordingReader)

public:
    /// `more` gives the file's next piece, and an empty one at its end.
    RecordingReader(std::string name, std::int64_t fileBytes, std::function<std::string_view()> more)
        : m_file(std::move(name)), m_fileBytes(fileBytes), m_more(std::move(more))
    {
    }

    RunLog readLog()
    {
        RunLog log;
        get(m_shared);
        log.clocks = {m_shared};
        get(log.scenario.lanes);
        get(log.scenario.frames);
        get(log.scenario.boxSpeed);
        if (m_file.version() > 1)
            get(log.scenario.roundsToPixels);
        get(log.opening);
        while (log.clocks.size() < log.scenario.lanes.size()) {
            Clock& own = log.clocks.emplace_back();
            get(own);
            // Version 1 ended with the shared frames, but kept any frames of a lane's own that were still to
            // come.
            if (m_file.version() == 1)
                own.truncate(m_shared.empty() ? 0 : own.upperBound(m_shared.back()));
        }
        get(log.events);
        if (refill())
            m_file.refuseTrailingBytes();
        m_file.finish();
        return log;
    }

private:
    /// False at the end of the file.
    bool refill()
    {
        while (m_content.empty()) {
            m_content = m_file.unpack(m_packed);
            if (!m_content.empty())
                break;
            m_packed = m_more();
            if (m_packed.empty())
                return false;
        }
        return true;
    }

    char getByte()
    {
        if (!refill())
            m_file.refuseAsCutShort();
        const char byte = m_content.front();
        m_content.remove_prefix(1);
        return byte;
    }

    std::int64_t getNumber()
    {
        VarintDecoder number;
        for (bool isWhole = false; !isWhole;)
            isWhole = number.add(getByte());
        return number.value();
    }

    std::int64_t getNumber(std::int64_t least, std::int64_t most)
    {
        const std::int64_t number = getNumber();
        checkRange(number, least, most);
        return number;
    }

    void checkRange(std::int64_t number, std::int64_t least, std::int64_t most) const
    {
        if (number < least || number > most)
            m_file.refuseDamage(tr("%1 is outside the limits, %2 to %3").arg(number).arg(least).arg(most));
    }

    void claim(std::int64_t bytes)
    {
        m_memory += bytes;
        if (m_memory > limits::runBytes)
            m_file.refuse(
                tr("the recording needs more than the limit of %1 GiB").arg(limits::runBytes >> 30));
        if (m_memory > RecordingAllowance::memoryFor(m_fileBytes))
            m_file.refuseDamage(
                tr("it claims %1 MiB, more than a file of its size can hold").arg(m_memory >> 20));
    }

    template <typename T>
    std::int64_t getCount(std::int64_t most)
    {
        const std::int64_t count = getNumber(0, most);
        claim(memoryOf<T>(count));
        return count;
    }

    void get(bool& value) { value = getNumber(0, 1) != 0; }
    void get(int& value)
    {
        value = static_cast<int>(getNumber(-limits::levelsPerFile, limits::levelsPerFile));
    }
    void get(PlayMode& mode)
    {
        mode = static_cast<PlayMode>(getNumber(0, static_cast<int>(PlayMode::OneLife)));
    }
    void get(Goal& goal) { goal = static_cast<Goal>(getNumber(0, std::ssize(goalKeywords) - 1)); }
    void get(Nanoseconds& time) { time = Nanoseconds(getNumber(0, limits::runLength.count())); }

    double getAnyDouble()
    {
        std::array<char, 8> bytes{};
        std::ranges::generate(bytes, [this] { return getByte(); });
        return std::bit_cast<double>(qFromLittleEndian(std::bit_cast<quint64>(bytes)));
    }

    void get(double& value)
    {
        value = getAnyDouble();
        if (!(std::abs(value) <= 1e9))
            m_file.refuseDamage(tr("a speed or a rate is out of range"));
    }

    void get(std::string& text)
    {
        text.clear();
        for (std::int64_t left = getCount<char>(1 << 20); left > 0; --left)
            text += getByte();
    }

    void get(Frames& frames)
    {
        frames = {.kind = Frames::Captured};
        get(frames.name);
        get(frames.recordedHz.emplace());
        get(frames.givenDisplayHz.emplace());
        if (m_file.version() == 1) {
            frames.isDisplayGuessed = true; // it does not say
            return;
        }
        const std::int64_t basis = getNumber(LaneDisplay::Assumed, LaneDisplay::Measured);
        frames.isDisplayGuessed = basis == LaneDisplay::Assumed;
        get(frames.longestScored);
        get(frames.budget);
        get(frames.measured);
        if (basis == LaneDisplay::Measured)
            frames.useMeasuredDisplay();
    }

    /// Adds the next number to `time`, which must stay from `least` to `most`.
    Nanoseconds getChangeOf(Nanoseconds& time, Nanoseconds least, Nanoseconds most)
    {
        return time += Nanoseconds(getNumber((least - time).count(), (most - time).count()));
    }

    void get(Measurements& capture)
    {
        Nanoseconds delta{};
        Nanoseconds total{};
        for (std::int64_t left = getCount<Nanoseconds>(limits::frames); left > 0; --left) {
            capture.deltas.push_back(
                getChangeOf(delta, {}, std::min(limits::delta, limits::runLength - total)));
            total += delta;
        }
        Nanoseconds time{};
        for (std::int64_t left = getCount<FrameTimes>(std::ssize(capture.deltas)); left > 0; --left) {
            FrameTimes frame;
            for (Nanoseconds* part : {&frame.start, &frame.shown}) {
                if (getNumber(0, 1) != 0)
                    *part = getChangeOf(time, -2 * limits::delta, limits::runLength + limits::delta);
            }
            capture.times.append(frame);
        }
        for (std::int64_t left = getCount<Channel>(limits::channels); left > 0; --left)
            capture.channels.push_back(getChannel(std::ssize(capture.deltas)));
        get(capture.warnings);
        get(capture.isSampled);
        get(capture.isGameLog);
        get(capture.loop.isTable);
        for (std::int64_t index = 0, count = getCount<LoggedFrame>(std::ssize(capture.deltas)); index < count;
             ++index)
            capture.loop.set(static_cast<std::size_t>(index), getLoggedFrame());
        capture.marks = getTexts(limits::marks, std::ssize(capture.deltas));
        capture.printed = getTexts(limits::printedLines, std::ssize(capture.deltas));
    }

    LoggedFrame getLoggedFrame()
    {
        LoggedFrame frame;
        for (const auto& [key, field] : loggedFields) {
            frame.*field = getNumber(0, 1) != 0 ? getAnyDouble() : NAN;
            if (std::isinf(frame.*field))
                m_file.refuseDamage(tr("a logged value is infinite"));
        }
        return frame;
    }

    std::vector<FrameText> getTexts(std::int64_t most, std::int64_t frames)
    {
        std::vector<FrameText> texts;
        for (std::int64_t left = getCount<FrameText>(most); left > 0; --left) {
            texts.push_back({getNumber(texts.empty() ? 0 : texts.back().frame, frames - 1)});
            get(texts.back().text);
        }
        return texts;
    }

    Channel getChannel(std::int64_t frames)
    {
        Channel channel;
        get(channel.name);
        get(channel.unit);
        channel.role = static_cast<Channel::Role>(getNumber(0, static_cast<int>(Channel::lastRole)));
        for (std::int64_t at = 0, length = 0; (length = getNumber(0, frames - at)) > 0; at += length) {
            claim(memoryOfRun(length));
            const auto value =
                std::bit_cast<float>(static_cast<std::int32_t>(getNumber(INT32_MIN, INT32_MAX)));
            for (std::int64_t index = at; index < at + length && std::isfinite(value); ++index) {
                channel.values.set(index, value);
                channel.tally(value);
            }
        }
        return channel;
    }

    void get(event::FramesChanged& change)
    {
        claim(memoryOfShared<Frames>);
        Frames frames;
        get(change.lane);
        get(frames);
        change.frames = std::make_shared<const Frames>(std::move(frames));
    }

    void get(LaneChoice& lane)
    {
        get(lane.loop);
        get(lane.ownFrames);
        if (m_file.version() == 1)
            return;
        get(lane.hasScene);
        get(lane.givenSteps);
    }

    void get(GivenSteps& steps)
    {
        get(steps.name);
        StepperTraits traits;
        get(traits);
        steps.traitsSoFar.append(traits);
        for (std::int64_t left = getCount<GivenFrame>(limits::frames); left > 0; --left) {
            GivenFrame frame;
            get(frame.stepping);
            get(frame.unlogged);
            frame.drawnAfter = static_cast<int>(getNumber(GivenFrame::never, limits::stepsPerFrame));
            std::vector<double> lengths;
            get(lengths);
            if (!lengths.empty()) {
                claim(memoryOfShared<std::vector<double>>);
                frame.lengths = std::make_shared<const std::vector<double>>(std::move(lengths));
            }
            steps.frames.append(frame);
        }
        get(steps.watched);
    }

    void get(Clock& clock)
    {
        ClockDecoder decoder(m_file);
        const std::int64_t count = getNumber();
        decoder.add(count);
        claim(memoryOf<Nanoseconds>(count));
        for (Nanoseconds time{}; !decoder.isDone();)
            clock.append(time += *decoder.add(getNumber()));
    }

    void get(LoggedEvent& logged)
    {
        const std::int64_t frames = m_lastEventFrame = getNumber(m_lastEventFrame, m_shared.size());
        logged.moment = {frames > 0 ? m_shared[frames - 1] : Nanoseconds(0), frames};
        if (m_file.version() > 1) // time can pass between two events only once the shared frames are over
            logged.moment.time +=
                Nanoseconds(getNumber(0, frames == m_shared.size() ? limits::runLength.count() : 0));
        getKind<0>(logged.event, static_cast<std::size_t>(getNumber(0, std::variant_size_v<Event> - 1)));
    }

    template <std::size_t Index>
    void getKind(Event& event, std::size_t kind)
    {
        if (kind == Index)
            get(event.emplace<Index>());
        else if constexpr (Index + 1 < std::variant_size_v<Event>)
            getKind<Index + 1>(event, kind);
    }

    void get(HasRecordedFields auto& value)
    {
        std::apply([&](auto&... fields) { (this->getIfStored(fields), ...); }, recordedFields(value));
    }

    template <typename Field>
    void getIfStored(Field& field)
    {
        if (m_file.version() > 1 || !OneOf<Field, Mechanics, std::optional<event::HeadStart>>)
            get(field);
    }

    template <typename T>
    void get(std::optional<T>& value)
    {
        value.reset();
        if (getNumber(0, 1) != 0)
            get(value.emplace());
    }

    template <typename T>
    void get(std::vector<T>& items)
    {
        constexpr std::int64_t most = OneOf<T, LaneChoice> ? limits::lanes
                                      : OneOf<T, LevelPtr> ? limits::levelsPerFile
                                      : OneOf<T, double>   ? limits::stepsPerFrame
                                                           : limits::frames;
        const std::int64_t count = getCount<T>(most);
        // Room is made as items turn up, and never for more than were claimed.
        for (items.clear(); std::ssize(items) < count; get(items.emplace_back())) {
            if (items.size() == items.capacity())
                items.reserve(std::min(4 * items.size() + 16, static_cast<std::size_t>(count)));
        }
    }

    template <typename T>
    void get(std::shared_ptr<const T>& object)
    {
        auto& known = std::get<std::vector<std::shared_ptr<const T>>>(m_known);
        const std::int64_t reference = getNumber(0, FirstKnownObject + std::ssize(known) - 1);
        if (reference != NewObject) {
            object = reference == NoObject ? nullptr : known[reference - FirstKnownObject];
            return;
        }
        claim(memoryOfShared<T>);
        if constexpr (OneOf<T, Level>) {
            object = getLevel();
        } else {
            T value;
            get(value);
            object = std::make_shared<const T>(std::move(value));
        }
        known.push_back(object);
    }

    LevelPtr getLevel()
    {
        const auto width = static_cast<int>(getNumber(1, limits::levelSide));
        const auto height = static_cast<int>(getNumber(1, limits::levelSide));
        Rules rules;
        get(rules);
        const auto seed = static_cast<std::uint64_t>(getNumber());
        claim(memoryOf<Kind>(std::int64_t{width} * height));
        std::vector<Kind> cells(static_cast<std::size_t>(width) * height);
        for (Kind& cell : cells) {
            const auto kind = kindOfLetter(static_cast<char>(getByte()));
            if (!kind)
                m_file.refuseDamage(tr("a level has an unknown cell"));
            cell = *kind;
        }
        LevelPtr level;
        try {
            level = std::make_shared<const Level>(width, height, std::move(cells), rules, seed);
        } catch (const InputError& error) {
            m_file.refuseDamage(QString::fromStdString(error.cause()));
        }
        claim(memoryOfActors(*level));
        return level;
    }

    RecordingUnpacker m_file;
    std::int64_t m_fileBytes;
    std::function<std::string_view()> m_more;
    std::string_view m_packed;
    std::string_view m_content;
    std::int64_t m_memory = 0;
    Clock m_shared;
    std::int64_t m_lastEventFrame = 0;
    std::tuple<std::vector<LevelPtr>, std::vector<PlaylistPtr>, std::vector<ScriptPtr>,
               std::vector<std::shared_ptr<const GivenSteps>>,
               std::vector<std::shared_ptr<const Measurements>>>
        m_known;
};

} // namespace

RunLog readRecording(const QString& path, const ReadProgress& progress)
{
    ByteSource source(path);
    return RecordingReader(nameInMessages(path), source.size(), [&] { return source.next(progress); })
        .readLog();
}

RunLog parseRecording(std::string_view bytes, const std::string& name)
{
    return RecordingReader(name, std::ssize(bytes), [&] { return std::exchange(bytes, {}); }).readLog();
}

} // namespace loopscope
