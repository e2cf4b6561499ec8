#include "app/captures/plain_rows.h"

#include "app/captures/plain_numbers.h"
#include "core/text/text.h"

#include <algorithm>

namespace loopscope {

bool isGeneratedType(std::string_view type)
{
    constexpr std::array<std::string_view, 6> ofTheGame{"Application", "",       "NA", "NotSet",
                                                        "Unspecified", "Unknown"};
    return type != ofTheGame.front() && std::ranges::none_of(ofTheGame, [&](std::string_view one) {
               return equalsIgnoringCase(type, one);
           });
}

double RowScanner::channelValue(std::string_view cell) const
{
    cell = withoutPadding(cell);
    if (const auto plain = readPlainNumber(cell, channelMark))
        return *plain;
    if (cell.empty() || cell.front() > '9')
        return equalsIgnoringCase(cell, "true") ? 1 : equalsIgnoringCase(cell, "false") ? 0 : noNumber;
    const auto number = readCellNumber(cell);
    if (!number)
        return noNumber;
    return number->mayBeThousands && usualMark != 0 && number->decimalMark != usualMark ? number->value * 1000
                                                                                        : number->value;
}

std::optional<PlainRow> RowScanner::scan(std::string_view line, std::span<double> values) const
{
    if (line.empty() || line.find('"') != std::string_view::npos)
        return std::nullopt;
    // Where no process name leads, whatever does not start with a digit may be a comment or a total.
    const bool hasStreams = layout.process >= 0 || layout.pid >= 0 || layout.chain >= 0;
    const char lead = line.front();
    if ((lead < '0' || lead > '9') && lead != separator && (!hasStreams || lead < 'A' || lead == '['))
        return std::nullopt;

    PlainRow row{.time = noNumber};
    const char* const end = line.data() + line.size();
    const char between = separator;
    const char mark = channelMark;
    int column = 0;
    for (const char* at = line.data();; ++at) {
        const char* const first = at;
        double value = noNumber;
        if (column == layout.time && layout.addedTime < 0) {
            if (!scanPlainNumber(at, end, timeMark, row.time) || (at != end && *at != between))
                return std::nullopt;
        } else if (isChannel[column] == 0) {
            const std::string_view rest(first, end);
            const std::string_view cell = rest.substr(0, rest.find(between));
            at += cell.size();
            if (column == layout.process || column == layout.pid || column == layout.chain)
                (column == layout.process ? row.process : column == layout.pid ? row.pid : row.chain) = cell;
            else if (column == layout.frameType && isGeneratedType(withoutPadding(cell)))
                return std::nullopt;
        } else if (end - at >= 2 && at[0] == 'N' && at[1] == 'A' && (end - at == 2 || at[2] == between)) {
            at += 2;
        } else if (!scanPlainNumber(at, end, mark, value) || (at != end && *at != between)) {
            at = std::find(at, end, between);
            value = channelValue({first, at});
        }
        values[column++] = value;
        if (at == end)
            break;
        if (column == std::ssize(values))
            return std::nullopt;
    }
    std::ranges::fill(values.subspan(column), noNumber);
    if (layout.addedTime >= 0)
        row.time = values[layout.time] + values[layout.addedTime];
    const bool isWhole = column > std::max({layout.process, layout.pid, layout.chain, layout.frameType});
    return isWhole && row.time >= 0 ? std::optional(row) : std::nullopt;
}

ParallelScan::ParallelScan(const RowScanner& scanner, Take take)
    : m_scanner(scanner), m_take(std::move(take)), m_pool(std::min(QThread::idealThreadCount(), 3))
{
}

void ParallelScan::add(std::string_view line, std::int64_t number)
{
    // Large enough to be worth a thread's while, and small enough to stay in the processor's cache.
    constexpr std::size_t batchBytes = 256 << 10;
    m_filling->text += line;
    m_filling->lines.push_back({m_filling->text.size(), number});
    if (m_filling->text.size() +
            m_filling->lines.size() * (m_scanner.isChannel.size() * sizeof(double) + sizeof(Batch::Line)) <
        batchBytes)
        return;
    startBatch();
    if (std::ssize(m_started) > 2 * m_pool.maxThreadCount())
        takeOldest();
}

void ParallelScan::drain()
{
    startBatch();
    while (!m_started.empty())
        takeOldest();
}

void ParallelScan::startBatch()
{
    Batch& batch = *m_started.emplace_back(
        std::exchange(m_filling, m_spare ? std::move(m_spare) : std::make_unique<Batch>()));
    batch.values.resize(batch.lines.size() * m_scanner.isChannel.size());
    const auto promise = std::make_shared<QPromise<void>>();
    promise->start();
    batch.scanned = promise->future();
    m_pool.start([&batch, scanner = m_scanner, promise] {
        std::span<double> values = batch.values;
        std::size_t begin = 0;
        const PlainRow* before = nullptr;
        for (Batch::Line& line : batch.lines) {
            line.row = scanner.scan(std::string_view(batch.text).substr(begin, line.end - begin),
                                    values.first(scanner.isChannel.size()));
            if (line.row && before != nullptr)
                line.row->isOfSameStream = line.row->pid == before->pid && line.row->chain == before->chain &&
                                           line.row->process == before->process;
            before = line.row ? &*line.row : nullptr;
            values = values.subspan(scanner.isChannel.size());
            begin = line.end;
        }
        promise->finish();
    });
}

void ParallelScan::takeOldest()
{
    m_started.front()->scanned.waitForFinished();
    m_spare = std::move(m_started.front());
    m_started.pop_front();
    Batch& batch = *m_spare;
    std::span<const double> values = batch.values;
    const std::size_t width = values.size() / std::max<std::size_t>(batch.lines.size(), 1);
    std::size_t begin = 0;
    for (const Batch::Line& line : batch.lines) {
        m_take(std::string_view(batch.text).substr(begin, line.end - begin), line.number,
               line.row ? &*line.row : nullptr, values.first(width));
        values = values.subspan(width);
        begin = line.end;
    }
    batch.text.clear();
    batch.lines.clear();
}

} // namespace loopscope
