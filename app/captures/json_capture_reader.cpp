#include "app/captures/json_scanner.h"
#include "app/captures/plain_numbers.h"
#include "app/captures/table_cells.h"
#include "app/captures/trace_events.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <QRegularExpression>

#include <algorithm>
#include <deque>
#include <utility>

namespace loopscope {
namespace {

/// One run of CapFrameX's: an array for each column.
class ParallelArrays {
public:
    struct Array {
        std::string name;
        std::vector<double> values;
    };

    Array& add(const std::string& name) { return m_arrays.emplace_back(Array{name}); }
    std::size_t size() const { return m_arrays.size(); }

    /// `timeName` is the array of frame times, which are in nanoseconds. The others are as in the file.
    void addFramesTo(CaptureBuilder& builder, std::size_t stream, std::string_view timeName) const
    {
        const Array* times = find(timeName);
        if (times == nullptr)
            return;
        // A file that is cut short has some arrays whole and others not.
        const auto whole = [&](std::string_view name) {
            const Array* array = find(name);
            return array != nullptr && array->values.size() >= times->values.size() ? array : nullptr;
        };
        const bool isUsual =
            times == find("MsBetweenPresents") && builder.capture().unit == TimeUnit::Millisecond;
        const Array* inPresent = whole("MsInPresentAPI");
        const Array* untilShown = whole("MsUntilDisplayed");
        const Array* dropped = whole("Dropped");
        if (isUsual && untilShown != nullptr)
            builder.expectDisplayTimes();
        const std::vector<const Array*> columns = columnsFor(builder, times);
        std::vector<double> values(columns.size());
        for (std::size_t row = 0; row < times->values.size(); ++row) {
            const auto valueIn = [&](const Array* array, double otherwise) {
                return array != nullptr && row < array->values.size() ? array->values[row] : otherwise;
            };
            if (std::isnan(times->values[row])) {
                builder.skip(0);
                continue;
            }
            std::ranges::transform(columns, values.begin(),
                                   [&](const Array* array) { return valueIn(array, noNumber); });
            const Presentation presentation{false, valueIn(inPresent, 0),
                                            valueIn(dropped, 0) > 0 ? 0 : valueIn(untilShown, 0)};
            builder.add(stream, {Nanoseconds(roundToWhole(times->values[row])),
                                 isUsual ? std::optional(presentation) : std::nullopt, values});
        }
    }

private:
    const Array* find(std::string_view name) const
    {
        const auto found = std::ranges::find_if(
            m_arrays, [&](const Array& one) { return equalsIgnoringCase(one.name, name); });
        return found != m_arrays.end() ? &*found : nullptr;
    }

    /// In the order of the builder's columns, which earlier runs may have named already.
    std::vector<const Array*> columnsFor(CaptureBuilder& builder, const Array* times) const
    {
        std::vector<const Array*> columns(builder.columns().size());
        for (const Array& array : m_arrays) {
            const auto index = static_cast<std::size_t>(
                std::ranges::find(builder.columns(), array.name, &Channel::name) - builder.columns().begin());
            if (&array == times || index == limits::channels)
                continue;
            if (index == columns.size())
                builder.nameColumn(index, array.name);
            columns.resize(builder.columns().size());
            columns[index] = &array;
        }
        return columns;
    }

    std::deque<Array> m_arrays;
};

/// A bare array of frame times, CapFrameX's JSON with a stream for each run, or a Chrome trace.
class JsonCaptureReader final : public JsonScanner {
public:
    explicit JsonCaptureReader(CaptureBuilder& to)
        : JsonScanner(to),
          m_timeName(to.options().column.isEmpty() ? "MsBetweenPresents" : to.options().column.toStdString()),
          m_trace(to)
    {
        to.capture().unit = to.options().unit.value_or(TimeUnit::Millisecond);
    }

    void finish() override
    {
        if (builder().capture().format.isEmpty())
            builder().refuse(CaptureText::tr("this JSON is not a capture: CapFrameX's has Runs that hold "
                                             "CaptureData, and a Chrome trace has traceEvents"));
        if (builder().capture().format == "chrome") {
            if (depth() >= m_eventDepth) // an array of events need not be closed
                builder().warn(CaptureText::tr("the file is unfinished: it ends in the middle of an event"));
            m_trace.finish();
            return;
        }
        if (m_inFrames && m_hasFrames)
            builder().warn(CaptureText::tr("the file is unfinished: it ends among its frame times"));
        else if (depth() > 0 && !m_hasFrames)
            refuseHere(CaptureText::tr("the file is unfinished: it ends before its frame times"));
        else if (depth() > 0)
            builder().warn(CaptureText::tr("the file is unfinished; any later runs are lost"));
        endRun();
        if (!m_hasFrames && !builder().options().column.isEmpty() && !m_arrayNames.isEmpty())
            builder().refuse(CaptureText::tr("there is no column '%1'; the columns are: %2")
                                 .arg(builder().options().column, shortList(m_arrayNames)));
        for (CaptureStream& stream : builder().capture().streams)
            stream.process = m_process;
    }

private:
    bool keyIs(std::size_t level, std::string_view name) const
    {
        return equalsIgnoringCase(keyAt(level), name);
    }
    bool isInCaptureData() const { return depth() >= 4 && keyIs(0, "Runs") && keyIs(2, "CaptureData"); }

    void opened(bool isArray) override
    {
        if (depth() == 1) {
            m_isBareArray = isArray;
        } else if (depth() == 2 && (m_isBareArray ? !m_hasFrames : isArray && keyIs(0, "traceEvents"))) {
            m_eventDepth = m_isBareArray ? 2 : 3;

        } else if (isInCaptureData()) {
            builder().capture().format = "capframex";
            if (depth() == 5 && isArray)
                beginArray(keyAt(3));
        }
    }

    void beginArray(const std::string& name)
    {
        m_inFrames = equalsIgnoringCase(name, m_timeName);
        if (m_inFrames)
            expectNumbers();
        if (m_inFrames || m_run.size() < 100)
            m_array = &m_run.add(name);
        if (m_runs == 0 && m_arrayNames.size() < 100)
            m_arrayNames << cellText(name);
    }

    void closing() override
    {
        if (isInEvent() && depth() == m_eventDepth)
            m_trace.endEvent();
        else if (depth() == 4 && isInCaptureData())
            endRun();
        m_array = nullptr;
        m_inFrames = false;
    }

    void endRun()
    {
        m_array = nullptr;
        if (m_run.size() > 0)
            std::exchange(m_run, {}).addFramesTo(
                builder(), builder().stream({}, "run", std::to_string(++m_runs)), m_timeName);
    }

    bool isInEvent() const
    {
        return m_eventDepth > 0 && depth() >= m_eventDepth && (m_isBareArray || keyAt(0) == "traceEvents");
    }

    void found(std::string_view token) override
    {
        if (m_array != nullptr && depth() == 5) {
            addToArray(token);
        } else if (isInEvent()) {
            if (depth() == m_eventDepth)
                m_trace.setMember(keyAt(depth() - 1), token);
            else if (depth() == m_eventDepth + 1 && keyAt(depth() - 2) == "args" &&
                     keyAt(depth() - 1) == "name")
                m_trace.setArgumentName(token);
        } else if (m_isBareArray && depth() == 1 && m_eventDepth == 0) {
            addToList(token);
        } else if (depth() == 2 && keyIs(0, "Info") && keyIs(1, "ProcessName")) {
            builder().capture().format = "capframex";
            m_process = cellText(textOfToken(token));
        }
    }

    void addToArray(std::string_view token)
    {
        if (std::ssize(m_array->values) == limits::frames)
            refuseHere(
                CaptureText::tr("the capture is over the limit of %1 million frames; cut it into parts")
                    .arg(limits::frames / 1'000'000));
        const std::string_view text = unquotedToken(token);
        const auto plain = m_inFrames ? std::nullopt : readPlainNumber(text, '.');
        m_array->values.push_back(m_inFrames        ? checked(nanosecondsOf(token), token)
                                  : plain           ? *plain
                                  : text == "true"  ? 1
                                  : text == "false" ? 0
                                                    : parseNumber(text).value_or(noNumber));
    }

    void addToList(std::string_view token)
    {
        builder().capture().format = "list";
        m_inFrames = true;
        expectNumbers();
        double nanoseconds = nanosecondsOf(token);
        if (builder().options().timestamps) {
            const double before = std::exchange(m_latestTimestamp, nanoseconds);
            if (std::isnan(before) && !std::isnan(nanoseconds))
                return;
            nanoseconds -= before;
        }
        if (std::isnan(checked(nanoseconds, token)))
            builder().skip(0);
        else
            builder().add(builder().stream(), {Nanoseconds(roundToWhole(nanoseconds))});
    }

    double nanosecondsOf(std::string_view token) const
    {
        const std::string_view text = unquotedToken(token);
        const TimeUnit unit = builder().capture().unit;
        // A decimal comma can stand only in quotes. As in a table, it is one wherever the unit is too large
        // for thousands.
        const bool isFraction = text != token && mayGroupThousands(text) && unit <= TimeUnit::Millisecond;
        const auto value = isFraction ? readCellNumber(text)->value : parseNumber(text);
        return value.value_or(noNumber) * nanosecondsIn(unit);
    }

    /// NaN for what is no frame time.
    double checked(double nanoseconds, std::string_view token)
    {
        if (nanoseconds > static_cast<double>(limits::delta.count()))
            builder().refuseLongFrame(token, line(), column());
        m_hasFrames = m_hasFrames || nanoseconds >= 0;
        return nanoseconds >= 0 ? nanoseconds : noNumber;
    }

    std::string m_timeName;
    bool m_isBareArray = false;
    bool m_inFrames = false;
    bool m_hasFrames = false;
    double m_latestTimestamp = noNumber;

    ParallelArrays m_run;
    ParallelArrays::Array* m_array = nullptr; ///< the one that is being read
    QStringList m_arrayNames;
    int m_runs = 0;
    QString m_process;

    TraceEvents m_trace;
    std::size_t m_eventDepth = 0; ///< 0 unless this is a Chrome trace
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
    static const QRegularExpression any(R"(^(\{\s*(["}#]|/[/*])|\[\s*([\d.]+\s*(,|\]$)|\{\s*")))");
    static const QRegularExpression capFrameX(R"(^\{\s*"(Hash|Info|Runs)\")");
    static const QRegularExpression objectOnEachLine(R"(^\{.*\}\s*\n\s*\{)");
    const QString text = decodedText(head);
    return text.contains(followed ? capFrameX : any) && !text.contains(objectOnEachLine);
}

std::unique_ptr<FormatReader> makeJsonCaptureReader(CaptureBuilder& builder)
{
    return std::make_unique<JsonCaptureReader>(builder);
}

} // namespace loopscope
