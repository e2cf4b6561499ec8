#include "app/files/capture/followed_capture.h"

#include <utility>

namespace loopscope {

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

/// Once chosen, a stream is kept: frames of two would make nonsense.
void FollowedCapture::chooseStream()
{
    constexpr std::size_t patience = 300;
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const auto best = m_builder.bestStream();
    const bool isAsked = !m_builder.options().process.isEmpty() || !m_builder.options().stream.isEmpty();
    if (best && (!streams[*best].isCompositor() || isAsked || m_isFinished ||
                 streams[*best].deltas.size() >= patience)) {
        m_stream = best;
        if (!streams[*best].pid.isEmpty() && !isAsked)
            warn((m_builder.namesFlags()
                      ? CaptureText::tr("following %1; --process or --stream chooses another")
                      : CaptureText::tr("following %1"))
                     .arg(streams[*best].label()));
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

std::vector<Nanoseconds> FollowedCapture::takeFrames()
{
    // A header that turns up after a few bare numbers overrules them.
    if (const QString& format = m_builder.capture().format; std::exchange(m_format, format) != format)
        m_stream.reset();
    if (!m_stream)
        chooseStream();
    if (!m_stream)
        return {};
    std::vector<Nanoseconds> deltas = m_builder.drain(*m_stream);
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
