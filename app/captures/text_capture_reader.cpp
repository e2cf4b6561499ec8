#include "app/captures/text_capture_reader.h"

#include "app/captures/row_reader.h"

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

constexpr std::size_t longestCaptureLine = 1 << 20;
/// How much is held back to learn the file's ways from.
constexpr std::size_t sampleLines = 300;
constexpr std::size_t sampleBytes = 2 << 20;

bool leavesQuoteOpen(std::string_view line)
{
    Cells cells;
    return std::ranges::count(line, '"') % 2 != 0 &&
           std::ranges::any_of(tableSeparators,
                               [&](char separator) { return !splitCells(line, separator, cells); });
}

bool holdsNumberCell(std::string_view line)
{
    return std::ranges::any_of(std::string_view("\t;|,"), [&](char separator) {
        const Cells cells = cellsOf(line, separator);
        return std::ranges::any_of(cells,
                                   [](std::string_view cell) { return readCellNumber(cell).has_value(); });
    });
}

class TextCaptureReader final : public FormatReader {
public:
    explicit TextCaptureReader(CaptureBuilder& builder) : m_builder(builder) {}

    void feed(std::string_view bytes) override
    {
        if (!bytes.empty() && std::exchange(m_afterReturn, false) && bytes.front() == '\n')
            bytes.remove_prefix(1);
        // Each search is repeated only once its find is passed, so a file without CRs costs one search.
        std::size_t nextFeed = bytes.find('\n');
        std::size_t nextReturn = bytes.find('\r');
        std::size_t at = 0;
        for (std::size_t end = 0; (end = std::min(nextFeed, nextReturn)) != std::string_view::npos;) {
            endLine(bytes.substr(at, end - at));
            at = end + (end == nextReturn && nextFeed == end + 1 ? 2 : 1);
            m_afterReturn = end == nextReturn && end + 1 == bytes.size();
            nextFeed = nextFeed < at ? bytes.find('\n', at) : nextFeed;
            nextReturn = nextReturn < at ? bytes.find('\r', at) : nextReturn;
        }
        hold(bytes.substr(at));
    }

    void settle() override
    {
        constexpr std::size_t enoughToCalibrate = 5;
        if (m_shape &&
            (m_shape->layout.calibrate == nullptr ? !m_sample.empty() : m_sample.size() >= enoughToCalibrate))
            startRows();
    }

    void finish() override
    {
        releaseWrapped();
        const NumberedLine last{std::move(m_partial), m_lineNumber + 1};
        if (!m_rows && !m_shape && !m_builder.followed()) {
            m_sample.push_back(last);
            m_shape = shapeFromHeader(last, m_sawSlashes, m_builder);
            if (!m_shape)
                m_shape = shapeFromRows(m_sample, m_builder);
            m_sample.pop_back();
        }
        if (m_shape)
            startRows();
        if (!m_rows)
            startBareNumbers();
        m_rows->readLast(last.text, last.number);
        m_rows->finish();
    }

private:
    void hold(std::string_view part)
    {
        if (m_partial.size() + part.size() <= longestCaptureLine)
            m_partial += part;
        else if (m_builder.followed())
            m_partial = "..."; // a game may print anything; what is left of it will be skipped
        else
            m_builder.refuse(
                CaptureText::tr("the line is over the limit of 1 MiB; a capture has a line a frame"),
                m_lineNumber + 1);
    }

    void endLine(std::string_view tail)
    {
        if (!m_partial.empty()) {
            hold(tail);
            tail = m_partial;
        }
        ++m_lineNumber;
        if (m_rows && !m_awaitsHeader)
            m_rows->read(tail, m_lineNumber);
        else if (!withoutPadding(tail).empty())
            unwrap({std::string(tail), m_lineNumber});
        m_partial.clear();
    }

    /// A quoted heading can hold line breaks. This joins its lines, and passes on all others as they are.
    void unwrap(NumberedLine line)
    {
        constexpr std::size_t mostLines = 64;
        if (m_wrapped.empty() && (m_shape || isCommentLine(line.text) || !leavesQuoteOpen(line.text))) {
            study(std::move(line));
            return;
        }
        m_wrapped.push_back(line);
        std::string whole;
        for (const NumberedLine& part : m_wrapped)
            whole += (whole.empty() ? "" : " ") + part.text;
        if (holdsNumberCell(line.text) || m_wrapped.size() == mostLines ||
            whole.size() > longestCaptureLine) {
            releaseWrapped(); // these are rows, or the quote is a stray one
        } else if (!leavesQuoteOpen(whole)) {
            m_wrapped.clear();
            study({std::move(whole), line.number});
        }
    }

    void releaseWrapped()
    {
        for (NumberedLine& line : std::exchange(m_wrapped, {})) {
            if (m_rows && !m_awaitsHeader)
                m_rows->read(line.text, line.number);
            else
                study(std::move(line));
        }
    }

    /// For the lines that come before the table's layout is settled.
    void study(NumberedLine line)
    {
        const bool isComment = isCommentLine(line.text);
        const bool hasLetters = line.text.find_first_not_of("0123456789.,; \t") != std::string::npos;
        if (!m_shape && hasLetters) {
            m_shape = shapeFromHeader(line, m_sawSlashes, m_builder);
            m_sawSlashes =
                m_sawSlashes || (line.text.find("//") <= 1 && line.text.find('=') != std::string::npos);
            if (m_shape) {
                m_sample.clear();
                m_sampleSize = 0;
                return;
            }
        }
        if (!m_shape && m_builder.followed()) {
            if (!m_rows)
                startBareNumbers();
            m_rows->read(line.text, line.number);
            return;
        }
        // Of a block of comments only the last can be a header.
        if (isComment && !m_sample.empty() && isCommentLine(m_sample.back().text)) {
            m_sampleSize -= m_sample.back().text.size();
            m_sample.pop_back();
        }
        m_sampleSize += line.text.size();
        m_sample.push_back(std::move(line));
        if (m_sample.size() < sampleLines && m_sampleSize < sampleBytes)
            return;
        if (!m_shape)
            m_shape = shapeFromRows(m_sample, m_builder);
        startRows();
    }

    /// A followed game prints numbers among its other output, unless a header turns up after all.
    void startBareNumbers()
    {
        m_rows.emplace(TableShape{.format = "list", .layout = {.time = 0}}, std::span<const NumberedLine>(),
                       m_builder);
        m_builder.capture().format = "list";
        m_awaitsHeader = true;
    }

    void startRows()
    {
        m_rows.emplace(*std::exchange(m_shape, {}), m_sample, m_builder);
        m_awaitsHeader = false;
        for (const NumberedLine& line : std::exchange(m_sample, {}))
            m_rows->read(line.text, line.number);
    }

    CaptureBuilder& m_builder;
    std::string m_partial;
    bool m_afterReturn = false;
    std::int64_t m_lineNumber = 0;
    bool m_sawSlashes = false;
    std::vector<NumberedLine> m_wrapped; ///< lines that may be one heading
    std::vector<NumberedLine> m_sample;
    std::size_t m_sampleSize = 0;
    std::optional<TableShape> m_shape; ///< found, while its first rows are being collected
    std::optional<RowReader> m_rows;
    bool m_awaitsHeader = false;
};

} // namespace

std::unique_ptr<FormatReader> makeTextCaptureReader(CaptureBuilder& builder)
{
    return std::make_unique<TextCaptureReader>(builder);
}

} // namespace loopscope
