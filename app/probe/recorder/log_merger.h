#pragma once

#include "app/probe/recorder/presented_frames.h"
#include "core/frames/game_log_line.h"

#include <deque>
#include <string>
#include <variant>

namespace loopscope::probe {

struct PrintedLine {
    Nanoseconds time{};
    std::string text;
};

/// Makes one game log of the frames that were presented and the lines that the game printed. While the game
/// logs frames of its own, those are the frames, since its steps belong to its own deltas. Each then gets the
/// thread's split from the presented frame that it measured.
class LogMerger {
public:
    /// Each list is in order of time.
    void add(const std::vector<PresentedFrame>& frames, std::vector<PrintedLine> lines);
    void remark(const std::string& text);
    /// Writes what was waiting for a line of the game's that will not come now.
    void finish() { stopWaitingForGame(); }

    std::string takeText();
    std::int64_t frames() const { return m_frames; }
    bool hadLateLines() const { return m_repeatedLines >= 10; }
    /// The game's latest line that was not meant for us.
    const std::string& lastPrinted() const { return m_lastPrinted; }

private:
    void addFrame(const PresentedFrame& frame);
    void addLine(PrintedLine line);
    void addGamesFrame(const PrintedLine& line, const GameLogLine::Value& delta);
    bool repeatsPresents(Nanoseconds length, Nanoseconds now);
    std::optional<ThreadSplit> takeSplitOf(Nanoseconds length);
    void stopWaitingForGame();
    void write(const PresentedFrame& frame);

    std::string m_text;
    std::string m_lastPrinted;
    std::int64_t m_frames = 0;
    GameLogLine m_line;
    /// The time of the game's latest frame line, for as long as more are expected.
    std::optional<Nanoseconds> m_gameLoggedAt;
    std::vector<std::variant<PresentedFrame, std::string>> m_sinceGameLogged;
    int m_framesSinceGameLogged = 0;
    std::deque<PresentedFrame> m_unmatched;
    Nanoseconds m_loggedUntil{};
    Nanoseconds m_presentedAlone{}; ///< written since the game last logged a frame of its own
    std::int64_t m_repeatedLines = 0;
};

} // namespace loopscope::probe
