#include "app/captures/capture_formats.h"

#include "core/text/text.h"

#include <QRegularExpression>
#include <QTime>

#include <algorithm>
#include <numeric>

namespace loopscope {
namespace {

using MaybeLayout = std::optional<TableLayout>;

/// Ignores case and spaces.
bool isSameHeading(std::string_view a, std::string_view b)
{
    for (;; a.remove_prefix(1), b.remove_prefix(1)) {
        a = trimmed(a);
        b = trimmed(b);
        if (a.empty() || b.empty() || !equalsIgnoringCase(a.substr(0, 1), b.substr(0, 1)))
            return a.empty() && b.empty();
    }
}

std::optional<double> valueInRow(const Cells& row, int column)
{
    const auto number = numberInRow(row, column);
    return number ? std::optional(number->value) : std::nullopt;
}

double middleOf(std::vector<double> values)
{
    std::ranges::sort(values);
    return values.empty() ? 0 : values[values.size() / 2];
}

MaybeLayout presentMonLayout(const TableHeader& header)
{
    TableLayout layout{.time = header.find({"MsBetweenPresents", "MsBetweenAppPresents"}),
                       .process = header.find({"Application"}),
                       .pid = header.find({"ProcessID"}),
                       .chain = header.find({"SwapChainAddress"}),
                       .frameType = header.find({"FrameType"})};
    if (layout.time < 0 && layout.chain >= 0)
        layout.time = header.find({"FrameTime", "MsBetweenAppStart"});
    if (layout.time < 0 && header.has("CPUWait")) {
        layout.time = header.find({"CPUBusy"});
        layout.addedTime = header.find({"CPUWait"});
    }
    if (header.has("MsBetweenPresents"))
        layout.display = {false, header.find({"MsInPresentAPI"}), -1, header.find({"MsUntilDisplayed"}),
                          header.find({"Dropped"})};
    else if (!header.has("MsBetweenAppPresents"))
        layout.display = {true, header.find({"CPUBusy", "MsCPUBusy"}), header.find({"CPUWait", "MsCPUWait"}),
                          header.find({"DisplayLatency", "MsDisplayLatency"}), header.find({"Dropped"})};
    return layout.time >= 0 ? MaybeLayout(layout) : std::nullopt;
}

MaybeLayout capFrameXLayout(const TableHeader& header)
{
    return header.followsSlashes ? presentMonLayout(header) : std::nullopt;
}

MaybeLayout frameViewLayout(const TableHeader& header)
{
    return header.has("GPU") && header.has("CPU") && header.has("Resolution") ? presentMonLayout(header)
                                                                              : std::nullopt;
}

MaybeLayout ocatLayout(const TableHeader& header)
{
    return header.has("Motherboard") || header.has("MsBetweenAppPresents") ? presentMonLayout(header)
                                                                           : std::nullopt;
}

/// Works out from the rows what the header does not say: the unit, which changed from microseconds to
/// milliseconds in version 0.6.9, and whether the log is sampled.
void calibrateMangoHud(TableLayout& layout, const TableHeader& header, std::span<const Cells> rows,
                       CaptureBuilder& builder)
{
    const int timeColumn = header.find({"frametime"});
    std::vector<double> times;
    std::vector<double> products;
    std::vector<double> gapsMs;
    std::optional<double> before;
    for (const Cells& row : rows) {
        const auto time = valueInRow(row, timeColumn);
        const auto fps = valueInRow(row, header.find({"fps"}));
        const auto elapsed = valueInRow(row, header.find({"elapsed"}));
        if (time)
            times.push_back(*time);
        if (time && fps && *fps > 0)
            products.push_back(*time * *fps);
        if (elapsed && before)
            gapsMs.push_back((*elapsed - *before) / 1e6);
        before = elapsed;
    }
    const bool microseconds = products.empty() ? middleOf(times) > 1000 : middleOf(products) > 30'000;
    if (microseconds && layout.time == timeColumn && !header.has("swap_used"))
        layout.unit = TimeUnit::Microsecond;

    const double frameMs = middleOf(times) * nanosecondsIn(layout.unit) / 1e6;
    const double gapMs = middleOf(gapsMs);
    // In a log of every frame, the rows are as far apart as their frames are long, to a fraction of a
    // percent.
    const auto differ = [](double one, double other, double ratio) {
        return one > ratio * other || other > ratio * one;
    };
    const auto meanOf = [](const std::vector<double>& values) {
        return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
    };
    const bool isSampled = gapsMs.size() >= 2 && gapMs > 0.1 && !times.empty() &&
                           (differ(gapMs, frameMs, 1.3) ||
                            (differ(gapMs, frameMs, 1.03) &&
                             differ(meanOf(gapsMs), meanOf(times) * nanosecondsIn(layout.unit) / 1e6, 1.03)));
    if (isSampled)
        builder.markAsSampled(
            CaptureText::tr("this log is sampled every %1 ms, not per frame, so its hitches and its "
                            "duration cannot be trusted; record with log_interval=0")
                .arg(QString::fromStdString(formatRounded(gapMs, 0))));
}

MaybeLayout mangoHudLayout(const TableHeader& header)
{
    const int time = header.find({"frametime"});
    const int fps = header.find({"fps"});
    if (time < 0 || fps < 0 || !((fps == 0 && time == 1) || header.has("cpu_load")))
        return std::nullopt;
    return TableLayout{.time = time, .calibrate = calibrateMangoHud};
}

/// FRAPS writes a running total. Other programs borrow its header for plain frame times.
void calibrateFraps(TableLayout& layout, const TableHeader& header, std::span<const Cells> rows,
                    CaptureBuilder&)
{
    if (layout.time != header.find({"Time (ms)"}))
        return;
    std::vector<double> times;
    std::vector<double> rises;
    for (const Cells& row : rows) {
        const auto time = valueInRow(row, layout.time);
        if (time && !times.empty() && *time > times.back())
            rises.push_back(*time - times.back());
        if (time)
            times.push_back(*time);
    }
    if (times.size() < 2) {
        layout.runningTotal = true;
        return;
    }
    const bool keepsRising = rises.size() * 10 >= (times.size() - 1) * 8;
    const bool onlySlowsDown = times.front() < 100 && middleOf(rises) < times.front() / 10;
    layout.runningTotal = keepsRising && !onlySlowsDown;
}

MaybeLayout frapsLayout(const TableHeader& header)
{
    if (!header.has("Frame") || !header.has("Time (ms)"))
        return std::nullopt;
    return TableLayout{.time = header.find({"Time (ms)"}), .calibrate = calibrateFraps};
}

MaybeLayout unrealLayout(const TableHeader& header)
{
    if (!header.has("EVENTS") || !header.has("FrameTime"))
        return std::nullopt;
    return TableLayout{
        .time = header.find({"FrameTime"}), .rowsGrow = true, .trailer = "[HasHeaderRowAtEnd]"};
}

void calibrateAfterburner(TableLayout&, const TableHeader&, std::span<const Cells> rows,
                          CaptureBuilder& builder)
{
    const auto timeOf = [](const Cells& row) {
        return QTime::fromString(row.size() > 1 ? cellText(row[1]).right(8) : QString(), "HH:mm:ss");
    };
    const double seconds = rows.size() < 2 ? 1
                                           : timeOf(rows.front()).secsTo(timeOf(rows.back())) /
                                                 static_cast<double>(rows.size() - 1);
    const QString every =
        seconds <= 0 || std::abs(seconds - 1) < 0.1
            ? CaptureText::tr("second")
            : CaptureText::tr("%1 s").arg(QString::fromStdString(formatRounded(seconds, 1)));
    builder.markAsSampled(
        CaptureText::tr(
            "this log is sampled every %1, not per frame, so its hitches and its duration cannot be "
            "trusted; record with PresentMon or CapFrameX")
            .arg(every));
}

bool isAfterburnerHeader(const TableHeader& header)
{
    static const QRegularExpression moment(R"(^\d+-\d+-\d+ \d+:\d+:\d+$)");
    return header.names.size() > 2 && valueInRow(header.names, 0) == 2 &&
           cellText(header.names[1]).contains(moment);
}

MaybeLayout afterburnerLayout(const TableHeader& header)
{
    if (!isAfterburnerHeader(header) || !header.has("Frametime"))
        return std::nullopt;
    return TableLayout{
        .time = header.find({"Frametime"}), .frameRowType = 80, .calibrate = calibrateAfterburner};
}

/// What `run` prints.
MaybeLayout ownCsvLayout(const TableHeader& header)
{
    if (!header.has("raw_dt_ms") || !header.has("sim_time_ms"))
        return std::nullopt;
    return TableLayout{.time = header.find({"raw_dt_ms"})};
}

constexpr std::array knownCaptureFormats{
    CaptureFormat{"capframex", "CapFrameX", capFrameXLayout},
    CaptureFormat{"frameview", "FrameView", frameViewLayout},
    CaptureFormat{"ocat", "OCAT", ocatLayout},
    CaptureFormat{"presentmon", "PresentMon", presentMonLayout},
    CaptureFormat{"mangohud", "MangoHud", mangoHudLayout},
    CaptureFormat{"fraps", "FRAPS", frapsLayout},
    CaptureFormat{"unreal", "Unreal CSV profiler", unrealLayout},
    CaptureFormat{"afterburner", "MSI Afterburner", afterburnerLayout},
    CaptureFormat{"android", "Android", nullptr},
    CaptureFormat{"chrome", QT_TRANSLATE_NOOP("CaptureText", "Chrome trace"), nullptr},
    CaptureFormat{"csv", QT_TRANSLATE_NOOP("CaptureText", "Table"), ownCsvLayout},
    CaptureFormat{"log", QT_TRANSLATE_NOOP("CaptureText", "Game log"), nullptr},
    CaptureFormat{"list", QT_TRANSLATE_NOOP("CaptureText", "List of frame times"), nullptr},
    CaptureFormat{"recording", QT_TRANSLATE_NOOP("CaptureText", "Loopscope recording"), nullptr},
};

} // namespace

int TableHeader::find(std::initializer_list<std::string_view> wanted) const
{
    for (const std::string_view name : wanted) {
        const auto found = std::ranges::find_if(names, [&](auto one) { return isSameHeading(one, name); });
        if (found != names.end())
            return static_cast<int>(found - names.begin());
    }
    return -1;
}

std::span<const CaptureFormat> captureFormats()
{
    return knownCaptureFormats;
}

QString captureFormatName(const QString& id)
{
    const auto found =
        std::ranges::find_if(knownCaptureFormats, [&](const auto& one) { return id == one.id; });
    return found == knownCaptureFormats.end() ? id : CaptureText::tr(found->name);
}

QString whyNoFrames(const TableHeader& header)
{
    if (isAfterburnerHeader(header))
        return CaptureText::tr("this Afterburner log has no Frametime column; tick Frametime under "
                               "Monitoring, and record again");
    if (header.has("0.1% Min FPS"))
        return CaptureText::tr("this is MangoHud's summary, which holds no frames; open the log beside it");
    if (header.has("Log Name") && header.has("Avg FPS"))
        return CaptureText::tr(
            "this is FrameView's summary, which holds no frames; open the _Log.csv beside it");
    if (header.has("Frames") && header.has("Min") && header.has("Avg"))
        return CaptureText::tr(
            "this is FRAPS's summary, which holds no frames; open the frametimes.csv beside it");
    if (header.names.size() == 1 && header.has("FPS"))
        return CaptureText::tr("this lists frame rates, not frame times; from FRAPS, open frametimes.csv");
    if (header.has("os") && header.has("kernel") && header.has("driver"))
        return CaptureText::tr(
            "this MangoHud log has no frametime column; record with MangoHud 0.6 or later");
    return {};
}

} // namespace loopscope
