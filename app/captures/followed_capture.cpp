#include "app/captures/followed_capture.h"

#include <algorithm>
#include <utility>

namespace loopscope {

namespace {

constexpr Nanoseconds briefSilence = std::chrono::milliseconds(100);
constexpr Nanoseconds longSilence = std::chrono::seconds(2);

} // namespace

FollowedCapture::FollowedCapture(std::string name, CaptureOptions options)
    : m_builder(std::move(name), std::move(options), true), m_parser(m_builder)
{
}

void FollowedCapture::feed(std::string_view bytes)
{
    m_parser.feed(bytes);
    m_parser.settle();
}

void FollowedCapture::finish()
{
    m_parser.finish();
    m_isFinished = true;
}

void FollowedCapture::chooseStream()
{
    constexpr std::size_t patience = 300;
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const auto best = m_builder.bestStream();
    const bool isAsked = !m_builder.options().process.isEmpty() || !m_builder.options().stream.isEmpty();
    if (best && (!streams[*best].isCompositor() || isAsked || m_isFinished ||
                 streams[*best].deltas.size() >= patience)) {
        m_stream = best;
        return;
    }
    std::size_t passedOver = 0;
    for (const CaptureStream& stream : streams)
        passedOver += stream.deltas.size();
    if (best || (!m_isFinished && passedOver + m_builder.skipped() < patience) ||
        std::exchange(m_saidNothingFits, true))
        return;
    if (passedOver > 0) // only flags pass frames over
        warn(CaptureText::tr("no frames so far match --process or --stream"));
    else if (m_builder.namesFlags())
        warn(CaptureText::tr(
            "no frame times so far; print one number a line, or name a table's column with --column"));
    else
        warn(CaptureText::tr("no frame times so far; print one number a line"));
}

bool FollowedCapture::isSameGame(std::size_t stream)
{
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    return streams[stream].process.compare(streams[*m_stream].process, Qt::CaseInsensitive) == 0;
}

/// A file that is already long may hold earlier lives of the game, from before the best stream began.
void FollowedCapture::startAtEarliestStream(const std::vector<CaptureBuilder::Arrival>& arrivals)
{
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const auto bestBegins = std::ranges::find(arrivals, *m_stream, &CaptureBuilder::Arrival::stream);
    const auto earliest = std::find_if(arrivals.begin(), bestBegins, [&](const auto& arrival) {
        return isSameGame(arrival.stream) && m_builder.isWanted(streams[arrival.stream]);
    });
    Nanoseconds headStart{};
    for (auto arrival = earliest; arrival != bestBegins; ++arrival)
        headStart += arrival->stream == earliest->stream ? arrival->delta : Nanoseconds(0);
    if (headStart >= briefSilence || std::ranges::count(bestBegins, arrivals.end(), earliest->stream,
                                                        &CaptureBuilder::Arrival::stream) == 0)
        m_stream = earliest->stream;
    const CaptureOptions& options = m_builder.options();
    if (!streams[*m_stream].pid.isEmpty() && options.process.isEmpty() && options.stream.isEmpty())
        warn((m_builder.namesFlags() ? CaptureText::tr("following %1; --process or --stream chooses another")
                                     : CaptureText::tr("following %1"))
                 .arg(streams[*m_stream].label()));
}

/// Frames of two streams at once would make nonsense, so another takes over only once the followed one has
/// fallen silent. One that ran beside it, such as a second window, must outlast any likely stall.
void FollowedCapture::take(CaptureBuilder::Arrival arrival, std::vector<Nanoseconds>& frames)
{

    constexpr std::size_t mostHeld = 10'000;
    if (arrival.stream == *m_stream) {
        frames.push_back(arrival.delta);
        for (auto& [stream, successor] : m_successors)
            successor = {.ranBeside = true};
        m_saidStreamIsSilent = false;
        return;
    }
    if (!isSameGame(arrival.stream))
        return;
    Successor& successor = m_successors[arrival.stream];
    successor.silence += successor.frames.empty() ? Nanoseconds(0) : arrival.delta;
    successor.frames.push_back(arrival.delta);
    if (successor.silence >= (successor.ranBeside ? longSilence : briefSilence) ||
        successor.frames.size() >= mostHeld)
        handOverTo(arrival.stream, frames);
}

void FollowedCapture::handOverTo(std::size_t stream, std::vector<Nanoseconds>& frames)
{
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const Successor successor = m_successors.extract(stream).mapped();
    if (m_builder.isWanted(streams[stream])) {
        warn(CaptureText::tr("%1 has stopped; now following %2")
                 .arg(streams[*m_stream].label(), streams[stream].label()));
        frames.insert(frames.end(), successor.frames.begin(), successor.frames.end());
        m_stream = stream;
        m_successors.clear();
    } else if (!std::exchange(m_saidStreamIsSilent, true)) {
        warn(CaptureText::tr("%1 has stopped, and %2 goes on; without --stream, that would be followed")
                 .arg(streams[*m_stream].label(), streams[stream].label()));
    }
}

std::vector<Nanoseconds> FollowedCapture::takeFrames()
{
    // A header that turns up after a few bare numbers overrules them.
    if (const QString& format = m_builder.capture().format; std::exchange(m_format, format) != format) {
        m_stream.reset();
        m_successors.clear();
    }
    const bool isChoosing = !m_stream;
    if (isChoosing)
        chooseStream();
    if (!m_stream)
        return {};
    const std::vector<CaptureBuilder::Arrival> arrivals = m_builder.drain();
    if (isChoosing)
        startAtEarliestStream(arrivals);
    std::vector<Nanoseconds> deltas;
    for (const CaptureBuilder::Arrival arrival : arrivals)
        take(arrival, deltas);
    const auto isNew = [](const auto& entry) { return !entry.second.ranBeside; };
    if (const auto last = std::ranges::find_if(m_successors, isNew);
        m_isFinished && last != m_successors.end())
        handOverTo(last->first, deltas);
    constexpr std::size_t enoughToJudge = 20;
    if (m_firstFrames.size() < enoughToJudge) {
        m_firstFrames.insert(m_firstFrames.end(), deltas.begin(), deltas.end());
        if (const QString warning = m_builder.unitDoubt(m_firstFrames).warning;
            m_firstFrames.size() >= enoughToJudge && !warning.isEmpty())
            warn(warning);
    }
    return deltas;
}

QStringList FollowedCapture::takeWarnings()
{
    return std::exchange(m_builder.capture().warnings, {});
}

} // namespace loopscope
