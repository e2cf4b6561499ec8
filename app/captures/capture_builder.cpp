#include "app/captures/capture_builder.h"

#include "app/captures/table_cells.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

constexpr std::size_t mostCaptureStreams = 10'000;

} // namespace

CaptureBuilder::CaptureBuilder(std::string name, CaptureOptions options, bool followed)
    : m_name(std::move(name)), m_options(std::move(options)), m_followed(followed)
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
        m_capture.streams.push_back({cellText(process.substr(0, 260)), cellText(pid), cellText(chain), {}});
    }
    return entry->second;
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
    const auto merit = [&](std::size_t index) {
        return std::pair(!m_capture.streams[index].isCompositor(), m_capture.streams[index].deltas.size());
    };
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < m_capture.streams.size(); ++index) {
        const CaptureStream& candidate = m_capture.streams[index];
        if (!candidate.deltas.empty() && isWanted(candidate) && (!best || merit(index) > merit(*best)))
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
    return mayBeWrong ? doubtAboutUnit(deltas, m_capture.unit, namesFlags()) : UnitDoubt();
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
    }
    if (!chosen.pid.isEmpty() && hasPairedPresents(chosen.deltas))
        warn(
            CaptureText::tr("very short and long frames alternate, as with frame generation; the game's loop "
                            "may have run only half of them"));
    return std::move(m_capture);
}

} // namespace loopscope
