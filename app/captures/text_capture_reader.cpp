#include "app/captures/capture_parser.h"
#include "app/captures/row_reader.h"
#include "core/text/text.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>

namespace loopscope {
namespace {

constexpr std::size_t longestCaptureLine = 1 << 20;
/// This much is held back as a sample, from which the table's layout is worked out.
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
        m_isGameLogNear = mayBeGameLog() && showsGameLog(bytes, m_builder.options());
        // Each of the two is looked for again only when the last one found has been passed. So a piece with
        // no CR is searched for one only once.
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
        if (mayBeGameLog() && showsGameLog(m_partial, m_builder.options()))
            startGameLog();
        if (m_refusal)
            std::rethrow_exception(m_refusal);
        releaseWrapped();
        const NumberedLine last{std::move(m_partial), m_lineNumber + 1};
        if (!m_rows && !m_shape && !m_builder.followed()) {
            m_sample.push_back(last);
            m_shape = shapeFromHeader(last, m_sawSlashes, m_builder);
            if (!m_shape && readLoneLine())
                return;
            if (!m_shape)
                m_shape = shapeFromRows(m_sample, m_builder);
            m_sample.pop_back();
        }
        if (m_shape && m_shape->awaitsLastHeader)
            useLastHeader(last);
        if (m_shape)
            startRows();
        if (!m_rows)
            startBareNumbers();
        m_rows->readLast(last.text, last.number);
        m_rows->finish();
    }

private:
    /// Numbers that were copied from a console or an array are often all on one line. False if it is not
    /// that.
    bool readLoneLine()
    {
        const auto isBlank = [](const NumberedLine& line) {
            return withoutPadding(line.text).empty() || isCommentLine(line.text);
        };
        if (std::ranges::count_if(m_sample, std::not_fn(isBlank)) != 1 ||
            !m_builder.options().column.isEmpty())
            return false;
        const NumberedLine line = *std::ranges::find_if_not(m_sample, isBlank);
        for (const char separator : {'\t', ';', ' ', ','}) {
            std::vector<NumberedLine> numbers;
            for (std::string_view cell : cellsOf(line.text, separator)) {
                cell.remove_suffix(cell.ends_with(',') ? 1 : 0);
                if (!cell.empty())
                    numbers.push_back({std::string(cell), line.number});
            }
            const auto isNumber = [](const NumberedLine& one) {
                return readCellNumber(one.text).has_value();
            };
            if (numbers.size() < 4 || !std::ranges::all_of(numbers, isNumber))
                continue;
            m_builder.capture().format = "list";
            m_shape = TableShape{.format = "list", .layout = {.time = 0}};
            m_sample = std::move(numbers);
            startRows();
            return true;
        }
        return false;
    }

    /// All the rows have been held back, since only the header at the end names the column that is wanted.
    void useLastHeader(const NumberedLine& lastLine)
    {
        const auto isHeader = [&](const NumberedLine& line) {
            return line.text.starts_with(m_shape->header);
        };
        const auto found = std::ranges::find_if(m_sample.rbegin(), m_sample.rend(), isHeader);
        const std::string header = isHeader(lastLine)         ? lastLine.text
                                   : found != m_sample.rend() ? found->text
                                                              : m_shape->header;
        m_shape = shapeFromHeader({header, m_shape->firstLine - 1}, false, m_builder, true);
    }

    void hold(std::string_view part)
    {
        if (m_partial.size() + part.size() <= longestCaptureLine)
            m_partial += part;
        else if (m_builder.followed() || m_isGameLog)
            m_partial = "..."; // a game may print anything; what is left of it will be skipped
        else
            m_builder.refuse(
                CaptureText::tr("the line is over the limit of 1 MiB; a capture has a line a frame"),
                m_lineNumber + 1);
    }

    void endLine(std::string_view tail)
    {
        const bool isJoined = !m_partial.empty();
        if (isJoined) {
            hold(tail);
            tail = m_partial;
        }
        ++m_lineNumber;
        if ((m_isGameLogNear || isJoined) && mayBeGameLog() && showsGameLog(tail, m_builder.options()))
            startGameLog();
        if (m_refusal)
            passOver(tail);
        else
            readLine(tail);
        m_partial.clear();
    }

    void readLine(std::string_view line)
    {
        try {
            if (m_rows && !m_awaitsHeader)
                m_rows->read(line, m_lineNumber);
            else if (!withoutPadding(line).empty())
                unwrap({std::string(line), m_lineNumber});
        } catch (const InputError&) {
            if (!mayBeGameLog() || m_builder.followed())
                throw;
            m_refusal = std::current_exception();
        }
    }

    /// A game can print much before its first frame, and that can look like any table or list, or like none.
    bool mayBeGameLog() const
    {
        const QString& format = m_builder.capture().format;
        return !m_isGameLog && (format.isEmpty() || format == "list" || format == "csv");
    }

    void passOver(std::string_view line)
    {
        constexpr std::size_t longestWait = 8 << 20;
        m_passedOver += line.size() + 1;
        if (m_passedOver > longestWait)
            std::rethrow_exception(m_refusal);
    }

    void startGameLog()
    {
        m_rows.reset();
        const bool gaveFrames = m_builder.followed() && m_sawBareNumber;
        m_builder.startAfresh();
        if (gaveFrames)
            m_builder.warn(CaptureText::tr(
                "a game's log has begun; the bare numbers before it were taken for frames, and may not be"));
        m_rows = makeGameLogReader(m_builder);
        m_isGameLog = true;
        m_refusal = nullptr;
        m_shape.reset();
        std::ranges::move(std::exchange(m_wrapped, {}), std::back_inserter(m_sample));
        readSample();
    }

    /// A quoted heading can hold line breaks. This joins its lines, and passes on all others as they are.
    void unwrap(NumberedLine line)
    {
        constexpr std::size_t mostLines = 64;
        if (m_wrapped.empty() && (m_shape || isCommentLine(line.text) || !leavesQuoteOpen(line.text))) {
            sampleLine(std::move(line));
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
            sampleLine({std::move(whole), line.number});
        }
    }

    void releaseWrapped()
    {
        for (NumberedLine& line : std::exchange(m_wrapped, {})) {
            if (m_rows && !m_awaitsHeader)
                m_rows->read(line.text, line.number);
            else
                sampleLine(std::move(line));
        }
    }

    /// Takes a line that comes before the table's layout is known: it may be the header, or joins the sample.
    void sampleLine(NumberedLine line)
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
        if (auto android = m_shape ? nullptr : makeAndroidReader(m_sample, line.text, m_builder)) {
            m_rows = std::move(android);
            m_sample.push_back(std::move(line));
            readSample();
            return;
        }
        if (!m_shape && m_builder.followed()) {
            readAmongOtherOutput(std::move(line));
            return;
        }
        // Of a block of comments only the last can be a header.
        if (isComment && !m_sample.empty() && isCommentLine(m_sample.back().text)) {
            m_sampleSize -= m_sample.back().text.size();
            m_sample.pop_back();
        }
        m_sampleSize += line.text.size();
        constexpr std::size_t mostHeld = std::size_t{256} << 20U;
        if (m_sampleSize + m_sample.size() * 4 * sizeof(NumberedLine) > mostHeld)
            m_builder.refuse(
                CaptureText::tr(
                    "the first header has no column '%1', and the file is too long to wait for the last; "
                    "copy its last header over the first")
                    .arg(m_builder.options().column));
        m_sample.push_back(std::move(line));
        if ((m_sample.size() < sampleLines && m_sampleSize < sampleBytes) ||
            (m_shape && m_shape->awaitsLastHeader))
            return;
        if (!m_shape)
            m_shape = shapeFromRows(m_sample, m_builder);
        startRows();
    }

    /// A followed game's output is bare numbers among other lines, until a header or a label turns up.
    void readAmongOtherOutput(NumberedLine line)
    {
        constexpr std::size_t mostRemembered = 20;
        if (!m_rows)
            startBareNumbers();
        m_rows->read(line.text, line.number);
        m_sawBareNumber = m_sawBareNumber || readCellNumber(listCell(line.text));
        if (line.text.size() > 1000)
            return;
        if (m_sample.size() == mostRemembered)
            m_sample.erase(m_sample.begin());
        m_sample.push_back(std::move(line));
        if (!m_sawBareNumber)
            m_shape = shapeFromPlainLabel(m_sample, m_builder);
        if (m_shape)
            startRows();
    }

    void startBareNumbers()
    {
        m_rows = makeRowReader({.format = "list", .layout = {.time = 0}}, {}, m_builder);
        m_builder.capture().format = "list";
        m_awaitsHeader = true;
    }

    void startRows()
    {
        m_rows = makeRowReader(*std::exchange(m_shape, {}),
                               std::span(m_sample).first(std::min(m_sample.size(), sampleLines)), m_builder);
        readSample();
    }

    void readSample()
    {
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
    std::unique_ptr<LineReader> m_rows;
    bool m_sawBareNumber = false;
    bool m_awaitsHeader = false;
    bool m_isGameLog = false;
    bool m_isGameLogNear = false; ///< in the piece that is being read
    std::exception_ptr m_refusal; ///< it stands unless a game's log turns up
    std::size_t m_passedOver = 0;
};

} // namespace

std::unique_ptr<FormatReader> makeTextCaptureReader(CaptureBuilder& builder)
{
    return std::make_unique<TextCaptureReader>(builder);
}

} // namespace loopscope
