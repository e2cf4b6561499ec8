#include "app/captures/trace_events.h"

#include "app/captures/json_scanner.h"
#include "app/captures/table_cells.h"
#include "core/text/text.h"

#include <algorithm>

namespace loopscope {
namespace {

constexpr const char* drawEvent = "DrawFrame";
constexpr std::size_t mostTraceNames = 10'000;

} // namespace

TraceEvents::TraceEvents(CaptureBuilder& builder)
    : m_builder(builder),
      m_wanted(builder.options().column.isEmpty() ? drawEvent : builder.options().column.toStdString())
{
}

void TraceEvents::setMember(std::string_view key, std::string_view token)
{
    if (key == "name")
        m_event.name = textOfToken(token);
    else if (key == "ph")
        m_event.phase = unquotedToken(token);
    else if (key == "pid")
        m_event.pid = unquotedToken(token);
    else if (key == "tid")
        m_event.tid = unquotedToken(token);
    else if (key == "ts")
        m_event.time = unquotedToken(token);
}

void TraceEvents::endEvent()
{
    const Event event = std::exchange(m_event, {});
    if (event.phase.size() != 1)
        return;
    m_builder.capture().format = "chrome";
    if (event.phase == "M" && event.name == "process_name" && m_processNames.size() < mostTraceNames)
        m_processNames[event.pid] = textOfToken(event.argumentName);
    if (event.name == "TracingStartedInBrowser" && m_processNames.size() < mostTraceNames)
        m_processNames[event.pid] = "Browser";

    constexpr std::string_view beginningPhases = "XBbSIinR";
    if (beginningPhases.find(event.phase) == std::string_view::npos)
        return;
    if (m_countsByName.size() < mostTraceNames || m_countsByName.contains(event.name))
        ++m_countsByName[event.name];
    const auto time = equalsIgnoringCase(event.name, m_wanted) ? parseNumber(event.time) : std::nullopt;
    if (!time)
        return;
    if (++m_count > limits::frames || m_times.size() > mostTraceNames)
        m_builder.refuse(CaptureText::tr("the trace is over the limit of %1 million frames, or of %2 threads")
                             .arg(limits::frames / 1'000'000)
                             .arg(mostTraceNames));
    m_times[{event.pid, event.tid}].push_back(*time);
}

void TraceEvents::finish()
{
    m_builder.capture().unit = TimeUnit::Microsecond;
    bool hasFrames = false;
    bool hasLongFrame = false;
    for (auto& [thread, times] : m_times) {
        const std::string& process = m_processNames[thread.first];
        if (m_wanted == drawEvent && process == "Browser") // it draws the tabs and the toolbar
            continue;
        std::ranges::sort(times);
        times.erase(std::unique(times.begin(), times.end()), times.end());
        for (std::size_t index = 1; index < times.size(); ++index) {
            const double ms = (times[index] - times[index - 1]) / 1000;
            if (!(ms <= toMs(limits::delta))) {
                m_builder.skip(0);
                continue;
            }
            m_builder.add(m_builder.stream(process, thread.first, thread.second), {fromMs(ms)});
            hasFrames = true;
            hasLongFrame = hasLongFrame || ms > 500;
        }
    }
    if (!hasFrames)
        askForEvent();
    if (hasLongFrame && m_wanted == drawEvent)
        m_builder.warn(
            CaptureText::tr("a browser draws only when something changes, so a long frame may be idle time"));
}

void TraceEvents::askForEvent() const
{
    std::vector<std::pair<std::string, std::int64_t>> counts(m_countsByName.begin(), m_countsByName.end());
    const auto rank = [](const auto& count) {
        return std::pair(QString::fromStdString(count.first).contains("frame", Qt::CaseInsensitive),
                         count.second);
    };
    std::ranges::stable_sort(counts, std::greater(), rank);
    QStringList names;
    for (const auto& [name, count] : counts) {
        if (count > 1 && name != m_wanted && !name.empty() && names.size() < 200)
            names << cellText(name);
    }
    const QString wanted = cellText(m_wanted);
    if (names.isEmpty())
        m_builder.refuse(CaptureText::tr("the trace has no frames: no page in it has two '%1' events. Record "
                                         "it in the Performance panel")
                             .arg(wanted));
    throw ColumnNeeded(m_builder.at(),
                       CaptureText::tr("no page in the trace has two '%1' events; name the event that starts "
                                       "each frame with --column. The trace has: %2")
                           .arg(wanted, shortList(names))
                           .toStdString(),
                       names);
}

} // namespace loopscope
