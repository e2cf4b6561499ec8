#include "app/store/chrome_trace.h"

#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "core/text/text.h"

#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>

namespace loopscope {
namespace {

std::string asJsonString(const std::string& text)
{
    const QByteArray array =
        QJsonDocument(QJsonArray{QString::fromStdString(text)}).toJson(QJsonDocument::Compact);
    return array.mid(1, array.size() - 2).toStdString();
}

/// Exact, so that one slice ends where the next begins however long the run is.
std::string asMicroseconds(Nanoseconds time)
{
    return std::to_string(time.count() / 1000) + '.' + std::to_string(1000 + time.count() % 1000).substr(1);
}

/// What to mark on the timeline, and on which lane. Keys and the view's size would only be clutter.
std::optional<std::pair<int, std::string>> traceMarkFor(const Event& event)
{
    if (const auto* change = std::get_if<event::LoopChanged>(&event))
        return std::pair(change->lane, "loop: " + change->loop);
    if (const auto* change = std::get_if<event::FramesChanged>(&event))
        return std::pair(change->lane, "frames: " + change->frames->label());
    if (const auto* note = std::get_if<event::Noted>(&event))
        return std::pair(0, note->text);
    if (std::holds_alternative<event::Restarted>(event))
        return std::pair(0, "restart");
    if (std::holds_alternative<event::LevelsEdited>(event))
        return std::pair(0, "level edited");
    return std::nullopt;
}

/// Written event by event: a QJsonDocument of an hour's run would take gigabytes.
class TraceEventWriter {
public:
    explicit TraceEventWriter(QIODevice& device) : m_device(device) {}

    void nameLane(int lane, const std::string& name)
    {
        add('M', "\"process_name\"", lane, {}, R"("args":{"name":)" + asJsonString(name) + '}');
        add('M', "\"thread_name\"", lane, {}, R"("args":{"name":"frames"})");
    }

    void frame(int lane, const FrameRecord& record, bool hasLoop)
    {
        const FrameSteps& stepping = record.stepping;
        const Nanoseconds start = record.time - stepping.raw;
        const Unlogged unlogged = hasLoop ? record.unlogged : Unlogged{true, true, true, true, true};
        add('X', "\"frame\"", lane, start,
            "\"dur\":" + asMicroseconds(stepping.raw) + R"(,"args":{"frame":)" +
                std::to_string(record.number) +
                (unlogged.steps ? "" : ",\"steps\":" + std::to_string(stepping.steps)) +
                (unlogged.alpha ? "" : ",\"alpha\":" + formatRounded(stepping.alpha, 6)) + '}');
        counter("\"raw dt\"", lane, start, "ms", toMs(stepping.raw));
        counter("\"dt\"", lane, start, "ms", unlogged.dt ? NAN : stepping.dt * 1000);
        counter("\"accumulator\"", lane, start, "ms",
                unlogged.accumulator ? NAN : stepping.accumulator * 1000);
        counter("\"steps\"", lane, start, "count", unlogged.steps ? std::nan("") : stepping.steps);
        counter("\"dropped\"", lane, start, "ms", unlogged.dropped ? NAN : stepping.dropped * 1000);
    }

    /// What a game's own log has for that frame.
    void logged(int lane, const FrameRecord& record, const Measurements& log)
    {
        const std::int64_t index = record.number - 1;
        const Nanoseconds start = record.time - record.stepping.raw;
        for (const Channel& channel : log.channels) {
            if (const float value = channel.values[index]; !std::isnan(value))
                counter(asJsonString(channel.name), lane, start, channel.unit == "ms" ? "ms" : "value",
                        value);
        }
        for (const FrameText& line : textsIn(log.marks, index, index + 1))
            mark(lane, start, line.text);
    }

    void cost(std::string_view name, const Series& series, const FrameRecord& record)
    {
        if (const std::int64_t index = record.number - 1; index >= series.first() && index < series.size())
            counter(name, 0, record.time - record.stepping.raw, "ms", series[index]);
    }

    void mark(int lane, Nanoseconds time, const std::string& text)
    {
        add('i', asJsonString(text), lane, time, R"("s":"t")");
    }

    void finish()
    {
        m_text += "\n]}\n";
        flush();
    }

private:
    void counter(std::string_view name, int lane, Nanoseconds time, const std::string& unit, double value)
    {
        if (std::isfinite(value))
            add('C', name, lane, time, R"("args":{")" + unit + "\":" + formatRounded(value, 6) + '}');
    }

    /// `name` and `rest` are JSON already. Counters belong to a process, so each lane is one.
    void add(char phase, std::string_view name, int lane, Nanoseconds time, const std::string& rest)
    {
        const std::string id = std::to_string(lane + 1);
        m_text.append(std::exchange(m_isFirst, false) ? "\n" : ",\n").append(R"({"ph":")").append(1, phase);
        m_text.append(R"(","name":)")
            .append(name)
            .append(",\"pid\":")
            .append(id)
            .append(",\"tid\":")
            .append(id);
        m_text.append(",\"ts\":").append(asMicroseconds(time)).append(1, ',').append(rest).append(1, '}');
        if (m_text.size() > 1 << 16)
            flush();
    }

    void flush()
    {
        m_device.write(m_text.data(), std::ssize(m_text));
        m_text.clear();
    }

    QIODevice& m_device;
    std::string m_text = R"({"traceEvents":[)";
    bool m_isFirst = true;
};

} // namespace

void writeChromeTrace(QIODevice& device, const Run& run)
{
    TraceEventWriter writer(device);
    for (int index = 0; index < run.laneCount(); ++index) {
        const Lane& lane = run.now().lanes()[index];
        const std::string frames = lane.frames().label();
        writer.nameLane(index, lane.loopName() + (frames.empty() ? "" : " on " + frames));
    }
    run.replay([&](const World& world, int lane) {
        const FrameRecord& record = world.lanes()[lane].lastFrame();
        writer.frame(lane, record, world.lanes()[lane].hasLoop());
        if (const auto& log = world.lanes()[lane].frames().measured;
            log && log->isGameLog && (lane == 0 || world.lanes()[lane].hasOwnFrames()))
            writer.logged(lane, record, *log);
        if (lane == 0) {
            writer.cost("\"update\"", run.trace(0)[seriesName::updateCost], record);
            writer.cost("\"stage drawing\"", run.trace(0)[seriesName::stageCost], record);
            writer.cost("\"tool drawing\"", run.trace(0)[seriesName::toolCost], record);
        }
    });
    for (const LoggedEvent& logged : run.log().events) {
        if (const auto mark = traceMarkFor(logged.event))
            writer.mark(mark->first, logged.moment.time, mark->second);
    }
    writer.finish();
}

void writeChromeTrace(const QString& path, const Run& run)
{
    writeAtomically(path, [&](QIODevice& device) { writeChromeTrace(device, run); });
}

} // namespace loopscope
