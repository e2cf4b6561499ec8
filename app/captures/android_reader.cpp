#include "app/captures/plain_numbers.h"
#include "app/captures/row_reader.h"
#include "core/text/text.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace loopscope {
namespace {

constexpr std::string_view profileMark = "---PROFILEDATA---";

/// Empty unless all the cells are whole numbers. They are nanoseconds since boot, too many digits for a
/// double.
std::vector<std::int64_t> wholeNumbersIn(Cells cells)
{
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    std::vector<std::int64_t> numbers(cells.size());
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const char* const end = cells[index].data() + cells[index].size();
        if (const auto [stop, error] = std::from_chars(cells[index].data(), end, numbers[index]);
            error != std::errc() || stop != end)
            return {};
    }
    return numbers;
}

/// A dump holds only the last 120 or so frames, so people join several, which overlap or leave gaps.
class AndroidReader : public LineReader {
public:
    explicit AndroidReader(CaptureBuilder& builder) : m_builder(builder)
    {
        builder.capture().format = "android";
        builder.capture().unit = TimeUnit::Nanosecond;
        builder.forgetColumns();
    }

    /// A row that is cut short lacks cells, and so is skipped.
    void readLast(std::string_view line, std::int64_t number) override { read(line, number); }

    void finish() override
    {
        if (m_gaps > 0)
            m_builder.warn(
                CaptureText::tr("frames are missing between dumps that do not overlap; gaps left out: %1")
                    .arg(m_gaps));
        if (m_hasLongFrame)
            m_builder.warn(CaptureText::tr(
                "Android draws only when something changes, so a long frame may be idle time"));
    }

protected:
    CaptureBuilder& builder() const { return m_builder; }
    void beginDump() { m_isNewDump = true; }

    /// A time of 0, or the greatest one, is a frame that never came, or has not come yet.
    void addTimestamp(std::size_t stream, std::int64_t time, std::span<const double> values = {})
    {
        if (time <= 0 || time == std::numeric_limits<std::int64_t>::max())
            return;
        std::int64_t& latest = m_latest[stream];
        const bool followsGap = std::exchange(m_isNewDump, false) && latest > 0;
        if (time <= latest)
            return;
        const Nanoseconds delta(time - latest);
        if (followsGap || (latest > 0 && delta > limits::delta)) {
            ++m_gaps;
        } else if (latest > 0) {
            m_builder.add(stream, {delta, {}, values});
            m_hasLongFrame = m_hasLongFrame || delta > std::chrono::milliseconds(100);
        }
        latest = time;
    }

private:
    CaptureBuilder& m_builder;
    std::map<std::size_t, std::int64_t> m_latest; ///< by stream
    bool m_isNewDump = false;
    bool m_hasLongFrame = false;
    int m_gaps = 0;
};

/// `dumpsys gfxinfo PACKAGE framestats`: a table for each window, between two marks.
class FrameStatsReader final : public AndroidReader {
public:
    using AndroidReader::AndroidReader;

    void read(std::string_view line, std::int64_t number) override
    {
        const Cells cells = cellsOf(line, m_separator);
        if (cells.front() == profileMark) {
            m_vsync = -1;
        } else if (line.find("IntendedVsync") != std::string_view::npos) {
            beginTable(line);
        } else if (m_vsync >= 0 && !withoutPadding(line).empty()) {
            readRow(cells, number);
        } else if (const std::size_t root = line.find("/android.view.ViewRootImpl");
                   root != std::string_view::npos) {
            m_window = trimmed(line.substr(0, root));
        }
    }

private:
    void beginTable(std::string_view line)
    {
        m_separator = *std::ranges::max_element(
            tableSeparators, {}, [&](char one) { return one == ' ' ? 0 : std::ranges::count(line, one); });
        const TableHeader header{cellsOf(line, m_separator)};
        m_vsync = header.find({"IntendedVsync"});
        m_width = header.names.size() - (header.names.back().empty() ? 1 : 0);
        m_names.assign(header.names.begin(), header.names.end());
        beginDump();
    }

    /// The other timestamps say little as they are, so each becomes the time since the frame's vsync.
    void readRow(const Cells& cells, std::int64_t number)
    {
        const std::vector<std::int64_t> row = wholeNumbersIn(cells);
        if (row.size() != m_width || std::cmp_greater_equal(m_vsync, row.size())) {
            builder().skip(number);
            return;
        }
        std::vector<double> values(row.size(), noNumber);
        for (std::size_t column = 0; column < std::min<std::size_t>(row.size(), 100); ++column) {
            const double ms = (static_cast<double>(row[column]) - static_cast<double>(row[m_vsync])) / 1e6;
            const bool isCount = m_names[column] == "Flags" || m_names[column].ends_with("Id");
            const bool isLength =
                m_names[column].ends_with("Duration") || m_names[column].ends_with("Interval");
            if (column == builder().columns().size())
                builder().nameColumn(column, std::cmp_equal(column, m_vsync) ? "" : m_names[column],
                                     Channel{.unit = isCount ? "" : "ms"});
            values[column] = isCount                 ? static_cast<double>(row[column])
                             : isLength              ? static_cast<double>(row[column]) / 1e6
                             : std::abs(ms) < 60'000 ? ms
                                                     : noNumber;
        }
        const auto entry = m_windows.try_emplace(m_window, std::to_string(m_windows.size() + 1)).first;
        addTimestamp(m_window.empty() ? builder().stream()
                                      : builder().stream(m_window, "window", entry->second),
                     row[m_vsync], values);
    }

    char m_separator = ',';
    int m_vsync = -1; ///< its column; -1 outside a table
    std::size_t m_width = 0;
    std::vector<std::string> m_names;
    std::string m_window;
    std::map<std::string, std::string> m_windows; ///< the number of each
};

/// `dumpsys SurfaceFlinger --latency LAYER`: the refresh period, then three times a frame, of which the
/// second is when it was shown.
class LatencyReader final : public AndroidReader {
public:
    using AndroidReader::AndroidReader;

    void read(std::string_view line, std::int64_t number) override
    {
        const std::vector<std::int64_t> row = wholeNumbersIn(cellsOf(withoutPadding(line), ' '));
        if (row.size() == 1)
            beginDump();
        else if (row.size() == 3)
            addTimestamp(builder().stream(), row[1]);
        else if (!withoutPadding(line).empty() && !isCommentLine(line))
            builder().skip(number);
    }
};

bool startsLatencyDump(std::string_view first, std::string_view second)
{
    const auto period = wholeNumbersIn(cellsOf(withoutPadding(first), ' '));
    return period.size() == 1 && period[0] >= 1'000'000 && period[0] <= 1'000'000'000 &&
           wholeNumbersIn(cellsOf(withoutPadding(second), ' ')).size() == 3;
}

} // namespace

std::unique_ptr<LineReader> makeAndroidReader(std::span<const NumberedLine> before, std::string_view line,
                                              CaptureBuilder& builder)
{
    if (line.find("IntendedVsync") != std::string_view::npos && line.find("Flags") != std::string_view::npos)
        return std::make_unique<FrameStatsReader>(builder);
    if (!before.empty() && before.size() <= 4 && startsLatencyDump(before.back().text, line))
        return std::make_unique<LatencyReader>(builder);
    return nullptr;
}

} // namespace loopscope
