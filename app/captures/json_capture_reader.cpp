#include "app/captures/capture_parser.h"

#include "app/captures/table_cells.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

#include <algorithm>

namespace loopscope {
namespace {

/// This has its own tokenizer because captures that people have edited hold # comments and a bare N/A among
/// the frames, which yajl and RapidJSON refuse. On a 33 MB capture they only tokenize in 0.37 s and 0.27 s,
/// where all of `stats` takes about 0.4 s with this.
class JsonCaptureReader final : public FormatReader {
public:
    explicit JsonCaptureReader(CaptureBuilder& builder) : m_builder(builder)
    {
        builder.capture().unit = builder.options().unit.value_or(TimeUnit::Millisecond);
    }

    void feed(std::string_view bytes) override
    {
        while (!bytes.empty()) {
            if (m_place == Place::BetweenStrings && !m_tokenEnded)
                bytes.remove_prefix(readDigits(bytes));
            if (bytes.empty())
                return;
            read(bytes.front());
            bytes.remove_prefix(1);
        }
    }

    void finish() override
    {
        if (m_builder.capture().format.isEmpty())
            m_builder.refuse(
                CaptureText::tr("this JSON is not a capture: CapFrameX's has Runs that hold CaptureData"));
        if (m_inFrames && !m_builder.capture().streams[m_stream].deltas.empty())
            m_builder.warn(CaptureText::tr("the file is unfinished: it ends among its frame times"));
        else if (!m_open.empty() && m_runs == 0)
            m_builder.refuse(CaptureText::tr("the file is unfinished: it ends before its frame times"),
                             m_line, m_column);
        else if (!m_open.empty())
            m_builder.warn(CaptureText::tr("the file is unfinished; any later runs are lost"));
        for (CaptureStream& stream : m_builder.capture().streams)
            stream.process = m_process;
    }

private:
    /// JSON has no comments, but people add them.
    enum class Place { BetweenStrings, String, AfterSlash, LineComment, BlockComment, AfterStar };

    struct Container {
        char closer;
        std::string key; ///< of the member being read
    };

    static constexpr std::size_t longestToken = 1000;

    void keep(char c)
    {
        if (m_token.size() < longestToken)
            m_token += c;
    }

    /// Most of a capture is digits, so they are taken a run at a time. Returns how many there were.
    std::size_t readDigits(std::string_view bytes)
    {
        const auto isOther = [](char c) { return (c < '0' || c > '9') && c != '.'; };
        const auto count = static_cast<std::size_t>(std::ranges::find_if(bytes, isOther) - bytes.begin());
        m_token.append(bytes.substr(0, std::min(count, longestToken - m_token.size())));
        m_column += static_cast<std::int64_t>(count);
        return count;
    }

    void read(char c)
    {
        m_line += c == '\n' ? 1 : 0;
        m_column = c == '\n' ? 0 : m_column + 1;
        if (m_place == Place::AfterSlash && c != '/' && c != '*') {
            m_place = Place::BetweenStrings; // it was part of a word, such as N/A
            addToToken('/');
        }
        if (m_place == Place::BetweenStrings)
            readBetweenStrings(c);
        else if (m_place == Place::String)
            readInString(c);
        else
            readInComment(c);
    }

    void readInString(char c)
    {
        if (c == '"' && !m_escaped)
            m_place = Place::BetweenStrings;
        m_escaped = c == '\\' && !m_escaped;
        keep(c);
    }

    void readInComment(char c)
    {
        if (m_place == Place::AfterSlash) {
            m_place = c == '/' ? Place::LineComment : Place::BlockComment;
            m_tokenEnded = !m_token.empty();
        } else if (m_place == Place::LineComment) {
            m_place = c == '\n' || c == '\r' ? Place::BetweenStrings : Place::LineComment;
        } else if (m_place == Place::AfterStar && c == '/') {
            m_place = Place::BetweenStrings;
        } else {
            m_place = c == '*' ? Place::AfterStar : Place::BlockComment;
        }
    }

    void addToToken(char c)
    {
        if (m_tokenEnded)
            refuseSyntax();
        keep(c);
    }

    void readBetweenStrings(char c)
    {
        switch (c) {
        case '/':
            m_place = Place::AfterSlash;
            break;
        case '#':
            // Among frames it is a spreadsheet's #N/A, which must not hide the rest of the line.
            if (m_inFrames)
                addToToken(c);
            else
                m_place = Place::LineComment;
            break;
        case '{':
        case '[':
            open(c == '{' ? '}' : ']');
            break;
        case '}':
        case ']':
            if (m_open.empty() || m_open.back().closer != c)
                refuseSyntax();
            endValue();
            m_open.pop_back();
            m_inFrames = false;
            break;
        case ':':
            if (m_open.empty() || m_open.back().closer != '}' || m_token.size() < 2 ||
                !m_token.starts_with('"'))
                refuseSyntax();
            m_open.back().key = m_token.substr(1, m_token.size() - 2);
            m_token.clear();
            m_tokenEnded = false;
            break;
        case ',':
            endValue();
            break;
        case ' ':
        case '\t':
        case '\r':
        case '\n':
            m_tokenEnded = !m_token.empty();
            break;
        default:
            addToToken(c);
            if (c == '"')
                m_place = Place::String;
        }
    }

    bool keyIs(std::size_t depth, std::string_view name) const
    {
        return equalsIgnoringCase(m_open[depth].key, name);
    }

    void open(char closer)
    {
        constexpr std::size_t deepest = 100;
        if (m_open.size() == deepest || !m_token.empty() || m_inFrames)
            refuseSyntax();
        if (m_open.size() == 3 && keyIs(0, "Runs") && keyIs(2, "CaptureData"))
            m_builder.capture().format = "capframex";
        if (closer == ']' && m_open.empty()) {
            m_builder.capture().format = "list";
            m_stream = m_builder.stream();
            m_inFrames = true;
        } else if (closer == ']' && m_open.size() == 4 && keyIs(0, "Runs") && keyIs(2, "CaptureData") &&
                   keyIs(3, "MsBetweenPresents")) {
            m_stream = m_builder.stream({}, "run", std::to_string(++m_runs));
            m_inFrames = true;
        }
        m_open.push_back({closer, {}});
    }

    void endValue()
    {
        if (m_inFrames && !m_token.empty())
            addFrame();
        else if (m_open.size() == 2 && keyIs(0, "Info") && keyIs(1, "ProcessName"))
            readProcessName();
        m_token.clear();
        m_tokenEnded = false;
    }

    void readProcessName()
    {
        m_builder.capture().format = "capframex";
        const QJsonDocument name = QJsonDocument::fromJson(QByteArray::fromStdString('[' + m_token + ']'));
        m_process = cellText(name[0].toString().toStdString());
    }

    void addFrame()
    {
        const bool quoted = m_token.size() >= 2 && m_token.starts_with('"');
        const std::string_view text =
            std::string_view(m_token).substr(quoted ? 1 : 0, m_token.size() - (quoted ? 2 : 0));
        // A decimal comma can stand only in quotes. As in a table, it is one wherever the unit is too large
        // for thousands.
        const bool isFraction =
            quoted && mayGroupThousands(text) && m_builder.capture().unit <= TimeUnit::Millisecond;
        const auto value = isFraction ? readCellNumber(text)->value : parseNumber(text);
        if (!value || *value < 0) {
            m_builder.skip(0);
            return;
        }
        const double nanoseconds = *value * nanosecondsIn(m_builder.capture().unit);
        if (nanoseconds > static_cast<double>(limits::delta.count()))
            m_builder.refuse(frameTooLongText().arg(quotedCell(m_token)), m_line, m_column);
        m_builder.add(m_stream, Nanoseconds(roundToWhole(nanoseconds)));
    }

    [[noreturn]] void refuseSyntax() const
    {
        m_builder.refuse(CaptureText::tr("the JSON is damaged here; save the capture again"), m_line,
                         m_column);
    }

    CaptureBuilder& m_builder;
    std::vector<Container> m_open;
    std::string m_token;
    bool m_tokenEnded = false;
    Place m_place = Place::BetweenStrings;
    bool m_escaped = false;
    bool m_inFrames = false;
    std::size_t m_stream = 0;
    int m_runs = 0;
    QString m_process;
    std::int64_t m_line = 1;
    std::int64_t m_column = 0;
};

} // namespace

std::string_view withoutLeadingComments(std::string_view text)
{
    for (;;) {
        text = trimmed(text);
        const bool isBlock = text.starts_with("/*");
        if (!isBlock && !text.starts_with("//") && !text.starts_with('#'))
            return text;
        const std::size_t end = isBlock ? text.find("*/", 2) : text.find_first_of("\r\n");
        if (end == std::string_view::npos)
            return {};
        text.remove_prefix(end + (isBlock ? 2 : 1));
    }
}

bool startsLikeJsonCapture(std::string_view head, bool followed)
{
    head = withoutLeadingComments(head).substr(0, 4096);
    if (!head.starts_with('{') && !head.starts_with('['))
        return false;
    static const QRegularExpression any(R"(^(\{\s*(["}#]|/[/*])|\[\s*[\d.]+\s*(,|\]$)))");
    static const QRegularExpression capFrameX(R"(^\{\s*"(Hash|Info|Runs)\")");
    return decodedText(head).contains(followed ? capFrameX : any);
}

std::unique_ptr<FormatReader> makeJsonCaptureReader(CaptureBuilder& builder)
{
    return std::make_unique<JsonCaptureReader>(builder);
}

} // namespace loopscope
