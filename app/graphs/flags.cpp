#include "app/graphs/flags.h"

#include "core/frames/measurements.h"

#include <QPainter>

namespace loopscope {
namespace {

/// Lanes that share their frames share their log too, so only the first of them counts.
std::vector<std::pair<int, const Measurements*>> logsByLane(const GraphSource& source)
{
    std::vector<std::pair<int, const Measurements*>> logs;
    for (int lane = 0; lane < std::ssize(source.lanes); ++lane) {
        const Trace& trace = *source.lanes[lane].trace;
        if (trace.capture() != nullptr && (lane == 0 || source.lanes[lane].hasOwnFrames))
            logs.emplace_back(lane, trace.capture());
        if (trace.watched() != nullptr)
            logs.emplace_back(lane, trace.watched());
    }
    return logs;
}

struct Flag {
    int x = 0;
    int lane = 0;
    const std::string* text = nullptr;
};

/// However many marks there are, only the first in every few pixels.
std::vector<Flag> flagsInView(const GraphContext& context)
{
    std::vector<Flag> flags;
    for (const auto& [lane, log] : logsByLane(context.source)) {
        const Trace& trace = *context.source.lanes[lane].trace;
        const FrameSpan frames = framesIn(trace, context.time.axis.range());
        for (auto marks = textsIn(log->marks, frames.begin, frames.end); !marks.empty();) {
            const FrameText& mark = marks.front();
            const int x =
                context.time.xOf(std::max(trace.startOf(mark.frame), context.time.axis.range().from));
            flags.push_back({x, lane, &mark.text});
            marks = textsIn(
                marks,
                std::max(mark.frame + 1, trace.times().upperBound(context.time.timeAt(x + 3), trace.size())),
                frames.end);
        }
    }
    std::ranges::stable_sort(flags, {}, &Flag::x);
    return flags;
}

} // namespace

bool hasFlags(const GraphSource& source)
{
    return std::ranges::any_of(logsByLane(source),
                               [](const auto& log) { return !log.second->marks.empty(); });
}

void paintFlags(QPainter& painter, const QRect& row, const QRect& plots, const GraphContext& context)
{
    const GraphStyle& style = context.style;
    painter.fillRect(row, style.window);
    const std::vector<Flag> flags = flagsInView(context);
    const int cloth = style.line / 2;
    for (std::size_t index = 0; index < flags.size(); ++index) {
        const Flag& flag = flags[index];
        const QColor colour = style.lanes[flag.lane];
        painter.fillRect(flag.x, row.top(), 1, style.line, colour);
        painter.fillRect(flag.x, row.top(), cloth, cloth, colour);
        const int left = flag.x + cloth + style.line / 4;
        const int room =
            (index + 1 < flags.size() ? flags[index + 1].x - style.line / 4 : plots.right()) - left;
        if (room >= 2 * style.line)
            style.drawText(
                painter, QPoint(left, row.top()),
                QFontMetrics(style.font).elidedText(QString::fromStdString(*flag.text), Qt::ElideRight, room),
                style.text);
    }
}

QStringList gamesWordsAt(const GraphSource& source, Nanoseconds time, TimeRange nearby)
{
    constexpr std::size_t mostListed = 4;
    QStringList lines;
    const auto list = [&](std::span<const FrameText> texts, const QString& sign) {
        for (const FrameText& line : texts.first(std::min(texts.size(), mostListed)))
            lines << sign + QString::fromStdString(line.text);
    };
    for (const auto& [lane, log] : logsByLane(source)) {
        const Trace& trace = *source.lanes[lane].trace;
        const FrameSpan frames = framesIn(trace, nearby);
        list(textsIn(log->marks, frames.begin, frames.end), "⚑ ");
        if (const auto frame = frameAt(trace, time))
            list(log->printedAround(*frame), "› ");
    }
    return lines;
}

} // namespace loopscope
