#pragma once

#include "app/captures/capture.h"
#include "app/captures/frame_row.h"
#include "core/limits.h"

#include <QCoreApplication>

#include <map>
#include <utility>
#include <vector>

namespace loopscope {

struct CaptureText {
    Q_DECLARE_TR_FUNCTIONS(CaptureText)
};

/// Joins the first 24 names with commas, and says how many more there are.
QString shortList(const QStringList& names);

/// Empty unless the frames come as unmarked generated ones do.
QString frameGenerationWarning(const Measurements& frames);
/// Empty if `times` are sound, or too few to tell.
QString displayTimesWarning(const DisplayTimes& times);

/// Empty unless a log counts its steps, and says no more of them.
QString stepLengthWarning(const LoggedLoop& loop);

struct UnitDoubt {
    QString warning;                    ///< empty if there is no doubt
    std::optional<TimeUnit> likelyUnit; ///< none for what look like timestamps
    bool looksLikeTimestamps = false;
};

/// Collects what a format's reader finds, holds it to the limits, and chooses the stream.
class CaptureBuilder {
public:
    struct Arrival {
        std::size_t stream = 0;
        Nanoseconds delta{};
        std::optional<Presentation> presentation;
        std::vector<double> values;
        std::optional<LoggedFrame> logged;
        GameWords words;
    };

    /// A capture that is `followed` is still being written, and may have the game's other output among its
    /// lines.
    CaptureBuilder(std::string name, CaptureOptions options, bool followed = false);

    const CaptureOptions& options() const { return m_options; }
    bool namesFlags() const { return m_options.namesFlags; }
    bool followed() const { return m_followed; }
    Capture& capture() { return m_capture; }

    /// The index of that stream, which is added if it is new.
    std::size_t stream(std::string_view process = {}, std::string_view pid = {}, std::string_view chain = {});

    void add(std::size_t stream, const FrameRow& row);
    /// Names the value at this index of each row. An empty name is for a column that is no channel.
    void nameColumn(std::size_t index, std::string_view name, std::optional<Channel> like = {});
    void forgetColumns()
    {
        m_columns.clear();
        m_loopColumns = {};
    }
    const std::vector<Channel>& columns() const { return m_columns; }
    /// These two are for the next frame, or for the last if none follows.
    void addMark(std::string_view text);
    void addPrinted(std::string_view line);
    /// Forgets all that was read, since it has turned out to be something else.
    void startAfresh() { *this = CaptureBuilder(m_name, m_options, m_followed); }
    /// Says what the columns make of `frames`, and takes away the channels that are none.
    void describe(Measurements& frames) const;
    void markAsSampled(const QString& warning);

    /// The file has a column of display times, so there is a warning if they cannot be used.
    void expectDisplayTimes() { m_expectsDisplayTimes = true; }
    /// Counts a row without a frame time. `line` is 0 in a file that has no lines.
    void skip(std::int64_t line);
    std::int64_t skipped() const { return m_skipped; }
    void warn(const QString& text) { m_warnings << text; }
    QStringList takeWarnings() { return std::exchange(m_warnings, {}); }

    Location at(std::int64_t line = 0, std::int64_t column = 0) const { return {m_name, line, column}; }
    [[noreturn]] void refuse(const QString& cause, std::int64_t line = 0, std::int64_t column = 0) const;

    [[noreturn]] void refuseLongFrame(std::string_view cell, std::int64_t line, std::int64_t column) const;

    /// The stream that the options ask for; of several, the longest, with the compositor last.
    std::optional<std::size_t> bestStream() const;
    bool isWanted(const CaptureStream& stream) const;
    /// Hands over the frames of a followed capture in the order that they came, and forgets them, so that
    /// following takes no memory.
    std::vector<Arrival> drain();
    /// Empty unless the unit was open to choice, and `deltas` suggest that it is the wrong one.
    UnitDoubt unitDoubt(const std::vector<Nanoseconds>& deltas) const;

    Capture finish();

private:
    [[noreturn]] void refuseLength() const;
    QString skippedRowsWarning() const;

    void keepChannelsWithinLimit();
    void keepOnlyRange(CaptureStream& stream) const;
    void finishStream(CaptureStream& stream) const;

    std::string m_name;
    CaptureOptions m_options;
    bool m_followed;
    Capture m_capture;
    std::vector<Arrival> m_arrivals;
    std::map<std::string, std::size_t> m_streamByKey;
    std::string m_key;
    std::vector<Channel> m_columns;
    LoopColumns m_loopColumns;
    bool m_isLogOfLines = false;
    GameWords m_words;
    std::int64_t m_marks = 0;
    std::vector<std::optional<RowCollector>>
        m_collectors; ///< by stream; empty where only frame times are kept
    std::size_t m_wantedStreams = 0;
    RowCollector::Keep m_keep;
    QStringList m_warnings;
    bool m_isSampled = false;
    bool m_expectsDisplayTimes = false;
    std::int64_t m_frames = 0;
    Nanoseconds m_total{};
    std::int64_t m_skipped = 0;
    std::int64_t m_firstSkippedLine = 0;
};

} // namespace loopscope
