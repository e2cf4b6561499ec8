#include "app/probe/recorder/log_merger.h"

#include "core/limits.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loopscope::probe {
namespace {

std::string keysOf(const std::optional<ThreadSplit>& split)
{
    if (!split)
        return {};
    const auto ms = [](Nanoseconds time) { return formatRounded(toMs(time), 4); };
    return " thread_running_ms=" + ms(split->running) + " thread_blocked_ms=" + ms(split->blocked) +
           " thread_preempted_ms=" + ms(split->preempted) + " thread_present_ms=" + ms(split->presenting) +
           " page_faults=" + std::to_string(split->pageFaults) +
           " disk_read_kb=" + formatRounded(static_cast<double>(split->diskBytes) / 1000, 1);
}

/// A game's frame begins elsewhere in its loop than at the present. What differs is mostly which of two
/// sleeps it has, so the blocked time takes up the difference.
ThreadSplit fittedTo(Nanoseconds length, ThreadSplit split)
{
    const Nanoseconds awake = split.running + split.preempted + split.presenting;
    for (Nanoseconds* part : {&split.running, &split.preempted, &split.presenting}) {
        if (awake > length)
            *part = fromSeconds(toSeconds(*part) * toSeconds(length) / toSeconds(awake));
    }
    split.blocked = std::max(length - awake, Nanoseconds(0));
    return split;
}

} // namespace

void LogMerger::add(const std::vector<PresentedFrame>& frames, std::vector<PrintedLine> lines)
{
    auto frame = frames.begin();
    for (PrintedLine& line : lines) {
        for (; frame != frames.end() && frame->end <= line.time; ++frame)
            addFrame(*frame);
        addLine(std::move(line));
    }
    for (; frame != frames.end(); ++frame)
        addFrame(*frame);
}

void LogMerger::addFrame(const PresentedFrame& frame)
{
    if (!m_gameLoggedAt) {
        write(frame);
        return;
    }
    // A line comes a frame or two after the time that it measured, and never later.
    constexpr std::size_t mostBehind = 2;
    while (m_unmatched.size() > mostBehind)
        m_unmatched.pop_front();
    m_sinceGameLogged.emplace_back(frame);
    if (++m_framesSinceGameLogged >= 30 && frame.end - *m_gameLoggedAt >= std::chrono::seconds(3))
        stopWaitingForGame();
}

void LogMerger::addLine(PrintedLine line)
{
    constexpr std::size_t mostHeld = 100'000;
    if (!m_line.read(line.text))
        m_lastPrinted = line.text;
    if (const GameLogLine::Value* delta = m_line.delta(); delta != nullptr && delta->number) {
        addGamesFrame(line, *delta);
    } else if (m_framesSinceGameLogged > 0 && m_sinceGameLogged.size() < mostHeld) {
        m_sinceGameLogged.emplace_back(std::move(line.text));
    } else {
        m_text.append(line.text) += '\n';
    }
}

void LogMerger::addGamesFrame(const PrintedLine& line, const GameLogLine::Value& delta)
{
    for (const auto& held : std::exchange(m_sinceGameLogged, {})) {
        if (const auto* frame = std::get_if<PresentedFrame>(&held))
            m_unmatched.push_back(*frame);
        else
            m_text.append(std::get<std::string>(held)) += '\n';
    }
    m_gameLoggedAt = line.time;
    m_framesSinceGameLogged = 0;
    const Nanoseconds length = fromMs(std::clamp(*delta.number, 0.0, toMs(limits::delta)));
    if (repeatsPresents(length, line.time))
        return;
    m_loggedUntil = std::min(m_loggedUntil + length, line.time);
    const auto afterDelta =
        static_cast<std::size_t>(delta.text.data() - line.text.data()) + delta.text.size();
    m_text.append(line.text, 0, afterDelta).append(keysOf(takeSplitOf(length)));
    m_text.append(line.text, afterDelta) += '\n';
    ++m_frames;
}

/// A game that holds its output back prints, in one burst, frames that have been written already as presents.
/// They show by running ahead of the clock.
bool LogMerger::repeatsPresents(Nanoseconds length, Nanoseconds now)
{
    const bool repeats = m_presentedAlone >= length && m_loggedUntil + length > now + length / 2;
    m_presentedAlone = repeats ? m_presentedAlone - length : Nanoseconds(0);
    m_repeatedLines += repeats ? 1 : 0;
    return repeats;
}

/// Games differ in how long after a frame they log it, so the frame is known by its length: it is the oldest
/// that is about as long. If that is ever the wrong one, it was a frame much like the right one.
std::optional<ThreadSplit> LogMerger::takeSplitOf(Nanoseconds length)
{
    const auto firstWithin = [&](double share) {
        return std::ranges::find_if(m_unmatched, [&](const PresentedFrame& frame) {
            return std::abs(toMs(frame.length - length)) <=
                   std::max(share * toMs(std::max(frame.length, length)), 2.0);
        });
    };
    const auto found = firstWithin(0.35) != m_unmatched.end() ? firstWithin(0.35) : firstWithin(0.6);
    if (found == m_unmatched.end())
        return std::nullopt;
    const std::optional<ThreadSplit> split = found->split;
    m_unmatched.erase(m_unmatched.begin(), found + 1);
    return split ? std::optional(fittedTo(length, *split)) : std::nullopt;
}

void LogMerger::stopWaitingForGame()
{
    for (const auto& held : std::exchange(m_sinceGameLogged, {})) {
        if (const auto* frame = std::get_if<PresentedFrame>(&held))
            write(*frame);
        else
            m_text.append(std::get<std::string>(held)) += '\n';
    }
    m_gameLoggedAt.reset();
    m_framesSinceGameLogged = 0;
    m_unmatched.clear();
}

void LogMerger::write(const PresentedFrame& frame)
{
    m_text += "loopscope raw_dt_ms=" + formatRounded(toMs(frame.length), 6) + keysOf(frame.split) + '\n';
    m_presentedAlone += frame.length;
    m_loggedUntil = frame.end;
    ++m_frames;
}

void LogMerger::remark(const std::string& text)
{
    std::string line = text;
    std::ranges::replace_if(line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    m_text.append(GameLogLine::remarkPrefix).append(line.empty() ? "" : " ").append(line) += '\n';
}

std::string LogMerger::takeText()
{
    return std::exchange(m_text, {});
}

} // namespace loopscope::probe
