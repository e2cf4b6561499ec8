#include "app/captures/capture_builder.h"

#include "app/captures/table_cells.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace loopscope {
namespace {

/// Whether `deltas`, which were read in `unit`, make more sense in another, or as timestamps.
UnitDoubt doubtAboutUnit(const std::vector<Nanoseconds>& deltas, TimeUnit unit, bool namesFlags,
                         bool areTimestamps)
{
    if (deltas.empty())
        return {};
    std::vector<Nanoseconds> head(deltas.begin(),
                                  deltas.begin() + std::min<std::ptrdiff_t>(999, std::ssize(deltas)));
    // Frame times can rise too, as in a spiral, but not so high, nor for so long without a dip.
    const bool rises =
        head.size() >= 3 && std::ranges::adjacent_find(head, std::greater_equal()) == head.end();
    std::ranges::sort(head);
    const double medianMs = toMs(head[(head.size() - 1) / 2]);
    if (rises && !areTimestamps &&
        ((medianMs > 250 && head.size() >= 5) || medianMs > 1000 || head.size() >= 100))
        return {namesFlags
                    ? CaptureText::tr("the numbers only rise, like timestamps; if they are, add --timestamps")
                    : CaptureText::tr("the numbers only rise, like timestamps"),
                std::nullopt, true};
    if (medianMs <= 0 || (medianMs >= 0.11 && medianMs <= 1000))
        return {};
    const double number = medianMs * 1e6 / nanosecondsIn(unit);
    const TimeUnit likely = number < 0.5       ? TimeUnit::Second
                            : number < 500     ? TimeUnit::Millisecond
                            : number < 500'000 ? TimeUnit::Microsecond
                                               : TimeUnit::Nanosecond;
    if (likely == unit)
        return {};
    if (!namesFlags) {
        const std::array advice{
            CaptureText::tr("the frame rate is unlikely; the numbers look like seconds"),
            CaptureText::tr("the frame rate is unlikely; the numbers look like milliseconds"),
            CaptureText::tr("the frame rate is unlikely; the numbers look like microseconds"),
            CaptureText::tr("the frame rate is unlikely; the numbers look like nanoseconds")};
        return {advice[static_cast<std::size_t>(likely)], likely};
    }
    return {CaptureText::tr("read in %1, these frames come at %2 fps; if they are in %3, add --unit %3")
                .arg(timeUnitSymbol(unit),
                     QString::fromStdString(formatRounded(1000 / medianMs, medianMs < 1 ? 0 : 6)),
                     timeUnitSymbol(likely)),
            likely};
}

/// Frame generation shows as presents that follow a real frame almost at once, again and again.
bool hasPairedPresents(const std::vector<Nanoseconds>& deltas)
{
    std::size_t pairs = 0;
    for (std::size_t index = 3; index < deltas.size(); ++index) {
        const Nanoseconds brief = std::max(deltas[index], deltas[index - 2]);
        pairs += brief * 20 < std::min(deltas[index - 1], deltas[index - 3]) ? 1 : 0;
    }
    return pairs >= 10 && pairs * 50 > deltas.size();
}

constexpr std::size_t mostCaptureStreams = 10'000;
/// Any further ones get only their frame times.
constexpr std::size_t mostStreamsInFull = 200;

} // namespace

QString shortList(const QStringList& names)
{
    constexpr qsizetype shown = 24;
    QStringList head = names.mid(0, shown);
    for (QString& name : head)
        name.truncate(100);
    if (names.size() > shown)
        head << CaptureText::tr("and %1 more").arg(names.size() - shown);
    return head.join(", ");
}

QString frameGenerationWarning(const Measurements& frames)
{
    return frames.times.size() > 0 && hasPairedPresents(frames.deltas)
               ? CaptureText::tr("very short and long frames alternate, as with frame generation; the game's "
                                 "loop may have run only half of them")
               : QString();
}

QString displayTimesWarning(const DisplayTimes& times)
{
    if (times.isSound() || times.size() < 3)
        return {};
    if (times.shownFrames() < 2)
        return CaptureText::tr(
            "its display columns are empty, or the game was never on the screen, so they are not used");
    return CaptureText::tr("its display times are unsound, since %1 of %2 go backwards, so they are not used")
        .arg(times.backwardFrames())
        .arg(times.shownFrames());
}

QString stepLengthWarning(const LoggedLoop& loop)
{
    return loop.hasSteps() && !loop.isComplete() && !loop.isTable
               ? CaptureText::tr("it logs steps, but not how long they are, so the game's loop is not "
                                 "judged; log step_ms or sim_time_ms too")
               : QString();
}

CaptureBuilder::CaptureBuilder(std::string name, CaptureOptions options, bool followed)
    : m_name(std::move(name)),
      m_options(std::move(options)),
      m_followed(followed),
      m_keep(m_options.keepsAllChannels || m_options.skip || m_options.until
                 ? RowCollector::Keep::AllValues
                 : RowCollector::Keep::ValuesWithARole)
{
}

std::size_t CaptureBuilder::stream(std::string_view process, std::string_view pid, std::string_view chain)
{
    m_key.assign(pid).append(1, '\n').append(chain);
    if (pid.empty())
        m_key.append(1, '\n').append(process);
    const auto [entry, isNew] = m_streamByKey.try_emplace(m_key, m_capture.streams.size());
    if (isNew) {
        if (entry->second == mostCaptureStreams)
            refuse(CaptureText::tr("the file is over the limit of %1 streams").arg(mostCaptureStreams));
        if (m_key.size() > 1000)
            refuse(CaptureText::tr("a process id or swap chain is over the limit of 1000 characters"));
        m_capture.streams.push_back({{}, cellText(process.substr(0, 260)), cellText(pid), cellText(chain)});
        const bool isInFull = isWanted(m_capture.streams.back()) ? m_wantedStreams++ < mostStreamsInFull
                                                                 : entry->second < mostStreamsInFull;
        m_collectors.push_back(isInFull ? std::optional(RowCollector()) : std::nullopt);
    }
    return entry->second;
}

void CaptureBuilder::add(std::size_t stream, const FrameRow& row)
{
    m_total += row.delta;
    if (++m_frames > limits::frames || m_total > limits::runLength) [[unlikely]]
        refuseLength();
    CaptureStream& to = m_capture.streams[stream];
    const std::optional<LoggedFrame> logged = m_loopColumns.frameIn(row.values, m_isLogOfLines);
    if (m_followed) {
        to.deltas.push_back(row.delta);
        const auto values = isWanted(to) ? row.values : std::span<const double>();
        m_arrivals.push_back({stream,
                              row.delta,
                              row.presentation,
                              {values.begin(), values.end()},
                              logged,
                              std::exchange(m_words, {})});
    } else if (m_collectors[stream]) {
        m_collectors[stream]->add(row, m_columns, m_keep, to);
        if (logged)
            to.loop.set(to.deltas.size() - 1, *logged);
        if (!m_words.marks.empty() || !m_words.printed.empty())
            std::exchange(m_words, {}).addTo(to);
        if (m_frames % 4096 == 0)
            keepChannelsWithinLimit();
    } else {
        to.deltas.push_back(row.delta);
    }
}

void CaptureBuilder::addMark(std::string_view text)
{
    if (++m_marks <= limits::marks)
        m_words.marks.push_back(wordsToShow(text));
    else if (m_marks == limits::marks + 1)
        warn(CaptureText::tr("only the first %1 marks are kept").arg(limits::marks));
}

void CaptureBuilder::addPrinted(std::string_view line)
{
    constexpr std::size_t mostInAFrame = 200;
    if (m_words.printed.size() == mostInAFrame)
        return;
    if (std::string text = wordsToShow(line); !text.empty())
        m_words.printed.push_back(std::move(text));
}

void CaptureBuilder::describe(Measurements& frames) const
{
    std::erase_if(frames.channels, [this](const Channel& channel) {
        return channel.count == 0 || channel.name.empty() || m_loopColumns.takes(channel.name);
    });
    frames.isSampled = frames.isSampled || m_isSampled;
    frames.isGameLog = frames.isGameLog || m_capture.format == "log" || m_capture.column == "raw_dt_ms";
    frames.loop.isTable = frames.loop.isTable || m_capture.format == "csv";
}

void CaptureBuilder::keepChannelsWithinLimit()
{
    using enum RowCollector::Keep;
    std::vector<CaptureStream>& streams = m_capture.streams;
    std::int64_t bytes = 0;
    for (const CaptureStream& each : streams) {
        for (const Channel& channel : each.channels)
            bytes += channel.values.bytesUsed();
    }
    if (bytes <= limits::channelBytes)
        return;
    m_keep = m_keep == AllValues ? ValuesWithARole : Sums;
    for (CaptureStream& each : streams) {
        for (Channel& channel : each.channels) {
            if (m_keep == Sums || channel.role == Channel::Role::Other)
                channel.values = {};
        }
    }
    warn((m_keep == Sums
              ? CaptureText::tr(
                    "its channels are over the limit of %1 MiB, so none can be graphed or named as a cause")
              : CaptureText::tr("its channels are over the limit of %1 MiB, so only those of the CPU, the "
                                "GPU and the game's costs can be graphed"))
             .arg(limits::channelBytes >> 20));
}

void CaptureBuilder::nameColumn(std::size_t index, std::string_view name, std::optional<Channel> like)
{
    if (index >= limits::channels) {
        if (index == limits::channels)
            warn(CaptureText::tr("only the first %1 columns are read as channels").arg(limits::channels));
        return;
    }
    m_columns.resize(std::max(m_columns.size(), index + 1));
    m_columns[index].name.clear();
    std::string text = cellText(name).left(200).toStdString();
    if (!text.empty() && std::ranges::count(m_columns, text, &Channel::name) > 0)
        text += " (" + std::to_string(index + 1) + ')';
    m_loopColumns.name(index, text);
    m_isLogOfLines = m_capture.format == "log";
    m_columns[index] =
        like ? Channel{text, like->unit, like->role} : channelNamed(text, m_capture.format.toStdString());
}

void CaptureBuilder::markAsSampled(const QString& warning)
{
    m_isSampled = true;
    warn(warning);
}

void CaptureBuilder::skip(std::int64_t line)
{
    if (m_skipped++ == 0)
        m_firstSkippedLine = line;
}

void CaptureBuilder::refuse(const QString& cause, std::int64_t line, std::int64_t column) const
{
    throw InputError(at(line, column), cause.toStdString());
}

void CaptureBuilder::refuseLongFrame(std::string_view cell, std::int64_t line, std::int64_t column) const
{
    const QString cause =
        namesFlags() && !m_options.timestamps
            ? CaptureText::tr("%1 is over the limit of 24 hours for one frame; check the unit, or add "
                              "--timestamps if these are times")
            : CaptureText::tr("%1 is over the limit of 24 hours for one frame; check the unit");
    throw FrameTooLong(at(line, column), cause.arg(quotedCell(cell)).toStdString());
}

void CaptureBuilder::refuseLength() const
{
    if (m_frames > limits::frames)
        refuse(CaptureText::tr("the capture is over the limit of %1 million frames; cut it into parts")
                   .arg(limits::frames / 1'000'000));
    refuse(CaptureText::tr("the frames add up to more than the limit of 100 years; check the unit"));
}

bool CaptureBuilder::isWanted(const CaptureStream& stream) const
{
    const auto same = [](const QString& a, const QString& b) {
        return a.compare(b, Qt::CaseInsensitive) == 0;
    };
    if (stream.process.isEmpty() && stream.pid.isEmpty() && stream.chain.isEmpty())
        return true;
    const QString& process = m_options.process;
    return (process.isEmpty() || same(stream.process, process) || same(stream.process, process + ".exe")) &&
           (m_options.stream.isEmpty() || same(stream.id(), m_options.stream));
}

std::optional<std::size_t> CaptureBuilder::bestStream() const
{
    const auto rank = [&](std::size_t index) {
        return std::pair(!m_capture.streams[index].isCompositor(), m_capture.streams[index].deltas.size());
    };
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < m_capture.streams.size(); ++index) {
        const CaptureStream& candidate = m_capture.streams[index];
        if (!candidate.deltas.empty() && isWanted(candidate) && (!best || rank(index) > rank(*best)))
            best = index;
    }
    return best;
}

std::vector<CaptureBuilder::Arrival> CaptureBuilder::drain()
{
    for (CaptureStream& each : m_capture.streams)
        each.deltas.clear();
    m_frames = 0;
    m_total = {};
    return std::exchange(m_arrivals, {});
}

UnitDoubt CaptureBuilder::unitDoubt(const std::vector<Nanoseconds>& deltas) const
{
    const bool mayBeWrong = m_capture.format == "list" || m_capture.format == "csv" || m_options.unit;
    if (!mayBeWrong && m_capture.format == "log" &&
        doubtAboutUnit(deltas, TimeUnit::Millisecond, false, true).likelyUnit == TimeUnit::Second &&
        std::ranges::count(m_columns, Channel::Role::Running, &Channel::role) == 0)
        return {CaptureText::tr(
            "the frame rate is unlikely; raw_dt_ms is in milliseconds, and these look like seconds")};
    return mayBeWrong ? doubtAboutUnit(deltas, m_capture.unit, namesFlags(), m_options.timestamps)
                      : UnitDoubt();
}

QString CaptureBuilder::skippedRowsWarning() const
{
    if (m_firstSkippedLine == 0)
        return m_skipped == 1 ? CaptureText::tr("skipped 1 row with no usable frame time")
                              : CaptureText::tr("skipped %1 rows with no usable frame time").arg(m_skipped);
    if (m_skipped == 1)
        return CaptureText::tr("skipped 1 row with no usable frame time, starting at line %1")
            .arg(m_firstSkippedLine);
    return CaptureText::tr("skipped %1 rows with no usable frame time, starting at line %2")
        .arg(m_skipped)
        .arg(m_firstSkippedLine);
}

void CaptureBuilder::keepOnlyRange(CaptureStream& stream) const
{
    // The gaps between samples are not in their deltas. MangoHud says when it took each, in nanoseconds.
    const auto elapsed = std::ranges::find(stream.channels, "elapsed", &Channel::name);
    if (stream.isSampled && (elapsed == stream.channels.end() || elapsed->values.size() == 0))
        refuse(CaptureText::tr("it holds samples, whose times are not known, so it cannot be cut by time; "
                               "delete the rows that you do not want"));
    std::int64_t begin = 0;
    std::int64_t end = 0;
    Nanoseconds clock{};
    for (std::int64_t index = 0; const Nanoseconds delta : stream.deltas) {
        if (stream.isSampled) {
            const double since = elapsed->values[index++] - elapsed->values[0];
            clock = since > 0 ? fromSeconds(std::min(since / 1e9, toSeconds(limits::runLength))) : clock;
        }
        begin += clock < m_options.skip.value_or(Nanoseconds(0)) ? 1 : 0;
        clock += delta;
        end += clock <= m_options.until.value_or(Nanoseconds::max()) ? 1 : 0;
    }
    if (begin >= end && &stream == &m_capture.stream())
        refuse(CaptureText::tr("no frame lies in that part of the capture, which lasts %1 s")
                   .arg(QString::fromStdString(formatRounded(toSeconds(clock), 3))));

    static_cast<Measurements&>(stream) = stream.slice(begin, std::max(begin, end));
    if (begin > 0)
        stream.warnings.push_back(
            CaptureText::tr("its first %1 frames are left out, and frames and times are counted from there")
                .arg(begin)
                .toStdString());
}

void CaptureBuilder::finishStream(CaptureStream& stream) const
{
    // A column may have been named only after its values were read.
    for (std::size_t index = 0; index < std::min(stream.channels.size(), m_columns.size()); ++index) {
        Channel& channel = stream.channels[index];
        std::tie(channel.name, channel.unit, channel.role) =
            std::tie(m_columns[index].name, m_columns[index].unit, m_columns[index].role);
    }
    describe(stream);
    if (m_options.readsStarts == true)
        stream.deltas = stream.startDeltas();
    if (m_options.skip || m_options.until)
        keepOnlyRange(stream);

    QStringList warnings = m_warnings;
    if (m_options.readsStarts == true && stream.times.size() == 0)
        warnings << CaptureText::tr("it does not say when its frames started, so --deltas has no effect");
    if (m_expectsDisplayTimes)
        warnings << displayTimesWarning(stream.times);
    if (stream.times.size() == 0 && stream.channels.empty() && m_collectors.size() > mostStreamsInFull)
        warnings << CaptureText::tr("of over %1 streams, only the first have their display times and "
                                    "channels read; --process or --stream reads this one's")
                        .arg(mostStreamsInFull);
    warnings << frameGenerationWarning(stream) << stepLengthWarning(stream.loop);
    for (const QString& warning : std::as_const(warnings)) {
        if (!warning.isEmpty() && std::ranges::count(stream.warnings, warning.toStdString()) == 0)
            stream.warnings.push_back(warning.toStdString());
    }
}

Capture CaptureBuilder::finish()
{
    std::erase_if(m_capture.streams, [](const CaptureStream& stream) { return stream.deltas.empty(); });
    if (m_capture.streams.empty() && m_skipped > 0)
        refuse(namesFlags()
                   ? CaptureText::tr(
                         "no row has a frame time in the column that was read; name another with --column")
                   : CaptureText::tr("no row has a frame time in the column that was read"),
               m_firstSkippedLine);
    if (m_capture.streams.empty())
        refuse(CaptureText::tr("it holds no frames; record for longer"));
    const auto best = bestStream();
    if (!best) {
        QStringList labels;
        for (const CaptureStream& stream : m_capture.streams)
            labels << stream.label();
        refuse(CaptureText::tr("no stream matches '%1'; there are: %2")
                   .arg((m_options.process + ' ' + m_options.stream).trimmed(), shortList(labels)));
    }
    m_capture.chosen = *best;
    m_words.addTo(m_capture.streams[*best]);
    const CaptureStream& chosen = m_capture.streams[*best];
    if (chosen.process.isEmpty() && chosen.id() == ":" && !(m_options.process + m_options.stream).isEmpty())
        warn(namesFlags() ? CaptureText::tr("it names no processes, so --process and --stream have no effect")
                          : CaptureText::tr("it names no processes, so there is none to choose"));
    if (m_skipped > 0)
        warn(skippedRowsWarning());
    if (const UnitDoubt doubt = unitDoubt(chosen.deltas); !doubt.warning.isEmpty()) {
        warn(doubt.warning);
        m_capture.isUnitInDoubt = true;
        m_capture.likelyUnit = doubt.likelyUnit;
        m_capture.looksLikeTimestamps = doubt.looksLikeTimestamps;
    }
    for (CaptureStream& each : m_capture.streams)
        finishStream(each);
    const auto isEmpty = [](const CaptureStream& stream) { return stream.deltas.empty(); };
    m_capture.chosen -= std::ranges::count_if(std::span(m_capture.streams).first(*best), isEmpty);
    std::erase_if(m_capture.streams, isEmpty);
    return std::move(m_capture);
}

} // namespace loopscope
