#include "app/captures/row_reader.h"

#include "core/frames/game_log_line.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <set>

namespace loopscope {
namespace {

class GameLogReader final : public LineReader {
public:
    explicit GameLogReader(CaptureBuilder& builder) : m_builder(builder), m_stream(builder.stream())
    {
        builder.capture().format = "log";
    }

    void read(std::string_view line, std::int64_t number) override
    {
        if (const std::string_view text = withoutPadding(line); text.starts_with(GameLogLine::remarkPrefix)) {
            passOnRemark(text.substr(GameLogLine::remarkPrefix.size()));
            return;
        }
        if (!m_line.read(line)) {
            m_builder.addPrinted(line);
            return;
        }
        for (const GameLogLine::Value& value : m_line.values)
            take(value, number);
        if (m_line.mark && !m_line.mark->empty())
            m_builder.addMark(*m_line.mark);
        if (const GameLogLine::Value* delta = m_line.delta())
            addFrame(*delta, line, number);
    }

    /// People leave off the last line break too, so the line goes only if it has less than the one before.
    void readLast(std::string_view line, std::int64_t number) override
    {
        if (m_line.read(line) && m_line.delta() != nullptr && m_lastKeys > 0 &&
            (m_line.values.size() < m_lastKeys || !m_line.values.back().number ||
             (m_decimals > 0 && decimalsIn(m_line.values.back().text) < m_decimals)))
            m_builder.warn(CaptureText::tr("skipped the last line, %1, which is unfinished").arg(number));
        else
            read(line, number);
    }

    void finish() override
    {
        // What `record` had to say is then the best explanation.
        if (m_lastKeys == 0 && !m_remark.isEmpty() && !m_builder.followed())
            m_builder.refuse(m_remark);
    }

private:
    static int decimalsIn(std::string_view number)
    {
        return static_cast<int>(number.size() - std::min(number.find_first_of(".,"), number.size()));
    }

    void warnOnce(const QString& text)
    {
        constexpr std::size_t mostWarnings = 20;
        if (m_warned.size() < mostWarnings && m_warned.insert(text).second)
            m_builder.warn(text);
    }

    void passOnRemark(std::string_view text)
    {
        if (withoutPadding(text).empty())
            return;
        m_remark = cellText(withoutPadding(text)).left(1000);
        warnOnce(m_remark);
    }

    /// A value on a line that is no frame is kept for the next one that is.
    void take(const GameLogLine::Value& value, std::int64_t line)
    {
        if (value.key == GameLogLine::deltaKey)
            return;
        if (!value.number) {
            if (loggedField(value.key) != nullptr && m_unreadKeys.emplace(value.key).second)
                warnOnce(
                    CaptureText::tr("on line %1, %2 is %3, which is no number; it is taken as not logged")
                        .arg(QString::number(line), cellText(value.key), quotedCell(value.text)));
            return;
        }
        auto known = m_columns.find(value.key);
        if (known == m_columns.end()) {
            // The loop's own keys always have room.
            if (std::ssize(m_columns) >= limits::logKeys && loggedField(value.key) == nullptr) {
                warnOnce(CaptureText::tr("only its first %1 keys are read; use the same ones in every frame")
                             .arg(limits::logKeys));
                return;
            }
            known = m_columns.emplace(value.key, m_columns.size()).first;
            m_builder.nameColumn(known->second, value.key);
        }
        m_values.resize(std::max(m_values.size(), known->second + 1), std::nan(""));
        m_values[known->second] = *value.number;
    }

    void addFrame(const GameLogLine::Value& delta, std::string_view line, std::int64_t number)
    {
        if (delta.number && *delta.number >= 0 && *delta.number <= toMs(limits::delta)) {
            m_builder.add(m_stream, {.delta = fromMs(*delta.number), .values = m_values});
            const int decimals = decimalsIn(m_line.values.back().text);
            m_decimals = m_lastKeys == 0 || decimals == m_decimals ? decimals : 0;
            m_lastKeys = m_line.values.size();
        } else if (m_builder.followed()) {
            warnOnce(CaptureText::tr("lines whose raw_dt_ms is not a frame's length are skipped"));
        } else {
            m_builder.refuse(
                CaptureText::tr(
                    "%1 is not a frame's length; raw_dt_ms is a number of milliseconds, from 0 to 24 hours")
                    .arg(quotedCell(delta.text)),
                number, delta.text.data() - line.data() + 1);
        }
        m_values.clear();
    }

    CaptureBuilder& m_builder;
    std::size_t m_stream;
    GameLogLine m_line;
    std::map<std::string, std::size_t, std::less<>> m_columns;
    std::vector<double> m_values;
    std::size_t m_lastKeys = 0; ///< of the latest frame's line; 0 before the first
    int m_decimals = 0;         ///< of the last number of every frame's line, with its mark; 0 if they differ
    std::set<QString> m_warned;
    std::set<std::string> m_unreadKeys;
    QString m_remark;
};

} // namespace

bool showsGameLog(std::string_view text, const CaptureOptions& options)
{
    if (options.timestamps || options.unit.value_or(TimeUnit::Millisecond) != TimeUnit::Millisecond ||
        (!options.column.isEmpty() && options.column != "raw_dt_ms"))
        return false;
    GameLogLine logged;
    for (std::size_t at = 0, end = 0; (at = text.find("loopscope", end)) != std::string_view::npos;) {
        end = text.find_first_of("\r\n", at);
        const std::string_view rest = text.substr(at, end - at);
        if ((at >= 2 && text.substr(at - 2).starts_with(GameLogLine::remarkPrefix)) ||
            (logged.read(rest) && logged.delta() != nullptr))
            return true;
    }
    return false;
}

std::unique_ptr<LineReader> makeGameLogReader(CaptureBuilder& builder)
{
    return std::make_unique<GameLogReader>(builder);
}

} // namespace loopscope
