#include "app/captures/frame_row.h"

#include "app/captures/time_unit.h"
#include "core/limits.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <cmath>

namespace loopscope {

void GameWords::addTo(Measurements& to) const
{
    for (const std::string& text : marks)
        to.addMark(text);
    for (const std::string& text : printed)
        to.addPrinted(text);
}

void LoopColumns::name(std::size_t column, std::string_view name)
{
    if (const LoggedField field = loggedField(name); field != nullptr) {
        m_fields[column] = field;
        m_hasSteps = m_hasSteps || field == &LoggedFrame::steps;
    }
}

std::optional<LoggedFrame> LoopColumns::frameIn(std::span<const double> values, bool mayGainColumns) const
{
    if (!m_hasSteps && (m_fields.empty() || !mayGainColumns))
        return std::nullopt;
    LoggedFrame frame;
    for (const auto& [column, field] : m_fields) {
        if (column < values.size())
            frame.*field = values[column];
    }
    return frame;
}

bool LoopColumns::takes(std::string_view name) const
{
    return m_hasSteps && (loggedField(name) != nullptr || name == "frame" || name == "time_ms");
}

FrameTimes RowCollector::timesOf(Nanoseconds delta, const Presentation& presentation)
{
    const auto isUsable = [](double ms) { return std::abs(ms) <= toMs(limits::delta); };
    m_present = std::min(m_present + delta, limits::runLength);
    if (presentation.countsFromStart && m_nextStart == FrameTimes::none)
        m_nextStart = {};
    const Nanoseconds origin = presentation.countsFromStart ? m_nextStart : m_present;
    FrameTimes times{.start = m_nextStart};
    if (presentation.msUntilShown != 0 && isUsable(presentation.msUntilShown))
        times.shown = origin + fromMs(presentation.msUntilShown);
    const Nanoseconds otherwise = presentation.countsFromStart ? delta : Nanoseconds(0);
    m_nextStart =
        std::clamp(origin + (isUsable(presentation.msUntilNextStart) ? fromMs(presentation.msUntilNextStart)
                                                                     : otherwise),
                   -limits::delta, limits::runLength);
    return times;
}

void RowCollector::add(const FrameRow& row, const std::vector<Channel>& columns, Keep keep, Measurements& to)
{
    const std::int64_t index = std::ssize(to.deltas);
    to.deltas.push_back(row.delta);
    if (row.presentation) {
        while (to.times.size() < index)
            to.times.append({});
        to.times.append(timesOf(row.delta, *row.presentation));
    }
    while (to.channels.size() < std::min(row.values.size(), columns.size()))
        to.channels.push_back(columns[to.channels.size()]);
    Channel* channel = to.channels.data();
    for (const double value : row.values.first(std::min(row.values.size(), columns.size()))) {
        constexpr double largest = 1e30; // so that it fits a float, and its sum a double
        if (std::abs(value) <= largest) {
            channel->tally(value);
            if (keep == Keep::AllValues ||
                (keep == Keep::ValuesWithARole && channel->role != Channel::Role::Other))
                channel->values.set(index, static_cast<float>(value));
        }
        ++channel;
    }
}

namespace {

struct KnownChannel {
    const char* name;
    Channel::Role role;
};

constexpr std::array knownChannels = [] {
    using enum Channel::Role;
    return std::to_array<KnownChannel>({
        // PresentMon and the tools that are built on it
        {"MsCPUBusy", CpuBusy},
        {"CPUBusy", CpuBusy},
        {"CpuActive", CpuBusy},
        {"MsGPUBusy", GpuBusy},
        {"GPUBusy", GpuBusy},
        {"MsGPUActive", GpuBusy},
        {"GpuActive", GpuBusy},
        {"MsInPresentAPI", Wait},
        {"CPUWait", Wait},
        {"GPUUtilization", GpuLoad},
        {"GPU0Util(%)", GpuLoad},
        {"GPU1Util(%)", GpuLoad},
        {"CPUUtilization", CpuLoad},
        {"CPUUtil(%)", CpuLoad},
        // MangoHud and Afterburner
        {"gpu_load", GpuLoad},
        {"GPU usage", GpuLoad},
        {"GPU1 usage", GpuLoad},
        {"GPU2 usage", GpuLoad},
        {"cpu_load", CpuLoad},
        {"CPU usage", CpuLoad},
        // Unreal, and names that people give
        {"GameThreadTime", GameThread},
        {"RenderThreadTime", RenderThread},
        {"cpu_ms", GameThread},
        {"gpu_ms", GpuBusy},
        // record
        {"thread_running_ms", Running},
        {"thread_blocked_ms", Blocked},
        {"thread_preempted_ms", Preempted},
        {"thread_present_ms", Presenting},
        {"page_faults", PageFaults},
        {"disk_read_kb", DiskRead},
    });
}();

const char* unitOf(Channel::Role role)
{
    using enum Channel::Role;
    return role == CpuLoad || role == GpuLoad ? "%"
           : role == DiskRead                 ? "kB"
           : role == PageFaults               ? ""
                                              : "ms";
}

} // namespace

Channel channelNamed(std::string name, std::string_view format)
{
    using enum Channel::Role;
    const auto known = std::ranges::find_if(
        knownChannels, [&](const KnownChannel& one) { return equalsIgnoringCase(name, one.name); });
    if (known != knownChannels.end())
        return {std::move(name), unitOf(known->role), known->role};

    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression unrealTime("^(Exclusive|GPU)/|ThreadTime$");
    static const QRegularExpression notSpent(
        "stamp|clock|since|from|latency|budget|accumulator|dropped|^(sim_)?time|^(raw_)?dt", anyCase);
    static const QRegularExpression waiting("wait|idle|sleep|swap|present", anyCase);
    static const QRegularExpression presentMonTime(
        "^[Mm]s[A-Z]|^(GPU|Display|Displayed|Animation|Video)(Time|Latency|Wait|Error|Busy)$|PhotonLatency$");
    const QString text = QString::fromStdString(name);
    if (format == "unreal" && text == "GPUTime")
        return {std::move(name), "ms", GpuBusy};
    const bool isUsers = format == "csv" || format == "list" || format == "log";
    const std::optional<TimeUnit> named = isUsers ? timeUnitInHeading(text) : std::nullopt;
    const bool isUsersTime = named && named != TimeUnit::Second; // seconds are mostly a clock's
    const std::string unit = isUsersTime ? QString(timeUnitSymbol(*named)).toStdString() : "ms";
    const bool isSpent = format == "log"
                             ? name.ends_with("_ms") && loggedField(name) == nullptr && name != "time_ms"
                         : format == "unreal" ? text.contains(unrealTime)
                                              : isUsersTime && !text.contains(notSpent);
    if (isSpent)
        return {std::move(name), unit, text.contains(waiting) ? Wait : Cost};
    return {std::move(name), isUsersTime || text.contains(presentMonTime) ? unit : ""};
}

} // namespace loopscope
