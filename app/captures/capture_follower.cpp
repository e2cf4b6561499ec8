#include "app/captures/capture_follower.h"

#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"
#include "core/qt/platform.h"

#include <QFileInfo>
#include <QPointer>

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

constexpr Nanoseconds briefSilence = std::chrono::milliseconds(100);
constexpr Nanoseconds longSilence = std::chrono::seconds(2);

} // namespace

FollowedCapture::FollowedCapture(std::string name, CaptureOptions options)
    : m_builder(std::move(name), std::move(options), true), m_parser(m_builder)
{
}

void FollowedCapture::feed(std::string_view bytes)
{
    m_parser.feed(bytes);
    m_parser.settle();
}

void FollowedCapture::finish()
{
    m_parser.finish();
    m_isFinished = true;
}

void FollowedCapture::chooseStream()
{
    constexpr std::size_t mostFramesToWait = 300;
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const auto best = m_builder.bestStream();
    const bool isAsked = !m_builder.options().process.isEmpty() || !m_builder.options().stream.isEmpty();
    if (best && (!streams[*best].isCompositor() || isAsked || m_isFinished ||
                 streams[*best].deltas.size() >= mostFramesToWait)) {
        m_stream = best;
        return;
    }
    std::size_t passedOver = 0;
    for (const CaptureStream& stream : streams)
        passedOver += stream.deltas.size();
    if (best || m_builder.capture().format == "log" ||
        (!m_isFinished && passedOver + m_builder.skipped() < mostFramesToWait) ||
        std::exchange(m_saidNothingFits, true))
        return;
    if (passedOver > 0) // which happens only if a flag asks for another stream
        warn(CaptureText::tr("no frames so far match --process or --stream"));

    else if (m_builder.namesFlags())
        warn(CaptureText::tr(
            "no frame times so far; print one number a line, or name a table's column with --column"));
    else
        warn(CaptureText::tr("no frame times so far; print one number a line"));
}

bool FollowedCapture::isSameGame(std::size_t stream)
{
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    return streams[stream].process.compare(streams[*m_stream].process, Qt::CaseInsensitive) == 0;
}

/// A file that is already long may hold earlier runs of the same game, from before the best stream began. If
/// so, following starts with the first of them.
void FollowedCapture::startAtEarliestStream(const std::vector<CaptureBuilder::Arrival>& arrivals)
{
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const auto bestBegins = std::ranges::find(arrivals, *m_stream, &CaptureBuilder::Arrival::stream);
    const auto earliest = std::find_if(arrivals.begin(), bestBegins, [&](const auto& arrival) {
        return isSameGame(arrival.stream) && m_builder.isWanted(streams[arrival.stream]);
    });
    Nanoseconds headStart{};
    for (auto arrival = earliest; arrival != bestBegins; ++arrival)
        headStart += arrival->stream == earliest->stream ? arrival->delta : Nanoseconds(0);
    if (headStart >= briefSilence || std::ranges::count(bestBegins, arrivals.end(), earliest->stream,
                                                        &CaptureBuilder::Arrival::stream) == 0)
        m_stream = earliest->stream;
    const CaptureOptions& options = m_builder.options();
    if (!streams[*m_stream].pid.isEmpty() && options.process.isEmpty() && options.stream.isEmpty())
        warn((m_builder.namesFlags() ? CaptureText::tr("following %1; --process or --stream chooses another")
                                     : CaptureText::tr("following %1"))
                 .arg(streams[*m_stream].label()));
}

/// Frames of two streams at once would make nonsense, so another takes over only once the followed one has
/// fallen silent. One that ran beside it, such as a second window, must outlast any likely stall.
void FollowedCapture::take(const CaptureBuilder::Arrival& arrival, Measurements& frames)
{
    constexpr std::size_t mostHeld = 10'000;
    if (arrival.stream == *m_stream) {
        collect(arrival, frames);
        for (auto& [stream, successor] : m_successors)
            successor = {.ranBeside = true};
        m_saidStreamIsSilent = false;
        return;
    }
    if (!isSameGame(arrival.stream))
        return;
    Successor& successor = m_successors[arrival.stream];
    successor.silence += successor.frames.empty() ? Nanoseconds(0) : arrival.delta;
    successor.frames.push_back(arrival);
    if (successor.silence >= (successor.ranBeside ? longSilence : briefSilence) ||
        successor.frames.size() >= mostHeld)
        handOverTo(arrival.stream, frames);
}

void FollowedCapture::collect(const CaptureBuilder::Arrival& arrival, Measurements& frames)
{
    m_collector.add({arrival.delta, arrival.presentation, arrival.values}, m_builder.columns(),
                    RowCollector::Keep::AllValues, frames);
    if (arrival.logged)
        frames.loop.set(frames.deltas.size() - 1, *arrival.logged);
    arrival.words.addTo(frames);
}

void FollowedCapture::handOverTo(std::size_t stream, Measurements& frames)
{
    const std::vector<CaptureStream>& streams = m_builder.capture().streams;
    const Successor successor = m_successors.extract(stream).mapped();
    if (m_builder.isWanted(streams[stream])) {
        warn(CaptureText::tr("%1 has stopped; now following %2")
                 .arg(streams[*m_stream].label(), streams[stream].label()));
        for (const CaptureBuilder::Arrival& arrival : successor.frames)
            collect(arrival, frames);
        m_stream = stream;
        m_successors.clear();
    } else if (!std::exchange(m_saidStreamIsSilent, true)) {
        warn(CaptureText::tr("%1 has stopped, and %2 goes on; without --stream, that would be followed")
                 .arg(streams[*m_stream].label(), streams[stream].label()));
    }
}

Measurements FollowedCapture::takeFrames()
{
    // A header that turns up after a few bare numbers overrules them.
    if (const QString& format = m_builder.capture().format; std::exchange(m_format, format) != format) {
        m_stream.reset();
        m_successors.clear();
    }
    const bool isChoosing = !m_stream;
    if (isChoosing)
        chooseStream();
    if (!m_stream)
        return {};
    const std::vector<CaptureBuilder::Arrival> arrivals = m_builder.drain();
    if (isChoosing)
        startAtEarliestStream(arrivals);
    Measurements frames;
    for (const CaptureBuilder::Arrival& arrival : arrivals)
        take(arrival, frames);
    const auto isNew = [](const auto& entry) { return !entry.second.ranBeside; };
    if (const auto last = std::ranges::find_if(m_successors, isNew);
        m_isFinished && last != m_successors.end())
        handOverTo(last->first, frames);
    m_builder.describe(frames);
    constexpr std::size_t enoughToJudge = 20;
    if (m_firstFrames.size() < enoughToJudge) {
        m_firstFrames.insert(m_firstFrames.end(), frames.deltas.begin(), frames.deltas.end());
        if (const QString warning = m_builder.unitDoubt(m_firstFrames).warning;
            m_firstFrames.size() >= enoughToJudge && !warning.isEmpty())
            warn(warning);
    }
    return frames;
}

/// A file that another program adds to, and may cut, rewrite or replace.
class GrowingFile {
public:
    explicit GrowingFile(const QString& path)
    {
        openForReading(m_file, path); // to report one that cannot be read
        m_file.close();
    }

    /// What has been added, which may be nothing. Null once, when the content starts afresh.
    std::optional<QByteArray> readMore()
    {
        const QString path = m_file.fileName();
        // This is asked before the read, so that all that was written before the replacement is read too. A
        // writer may keep to the old file for a while, so an empty successor does not count.
        const bool isReplaced = m_file.isOpen() && QFileInfo(path).size() > 0 &&
                                !platform::isOpenAt(m_file.handle(), QFile::encodeName(path).constData());
        const bool isSuccessor = !m_file.isOpen();
        if (isSuccessor &&
            !(ByteSource::isPlainFile(path) && m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)))
            return QByteArray();
        m_file.seek(m_position - m_tail.size());
        const QByteArray bytes = m_file.read(m_tail.size() + ByteSource::pieceBytes);
        if ((isReplaced && bytes.size() <= m_tail.size()) || platform::openFilesCannotBeRenamed)
            m_file.close();
        // The last bytes are read again. That tells a file that was cut or rotated, even one that has grown
        // since, from one that was only replaced by a longer copy.
        if (!bytes.startsWith(m_tail)) {
            m_wasReadToItsEnd = isSuccessor && !platform::openFilesCannotBeRenamed;
            m_position = 0;
            m_tail.clear();
            return std::nullopt;
        }
        constexpr qsizetype checkedBytes = 256;
        QByteArray added = bytes.mid(std::exchange(m_tail, bytes.right(checkedBytes)).size());
        m_position += added.size();
        return added;
    }

    /// Whether the content before the latest fresh start was read whole. If not, its last line may be cut
    /// short.
    bool wasReadToItsEnd() const { return m_wasReadToItsEnd; }

private:
    QFile m_file;
    qint64 m_position = 0;
    QByteArray m_tail;
    bool m_wasReadToItsEnd = false;
};

/// What one job has read.
struct CaptureFollower::News {
    Measurements frames;
    QStringList warnings;
    std::optional<QString> end; ///< the error, or empty text for a plain end
};

/// The part of the follower that runs in the background. It is used by one job at a time.
class CaptureFollower::Reader {
public:
    Reader(QString path, CaptureOptions options, std::string name)
        : m_path(std::move(path)), m_name(std::move(name)), m_options(std::move(options))
    {
    }

    /// Waits until there is something to tell, and then reads what else is at hand.
    News readNews(const Job::Control& control)
    {
        constexpr std::size_t mostFrames = 100'000;
        try {
            if (!m_capture)
                open();
            while (!m_news.end && m_news.frames.deltas.size() < mostFrames && !control.isCancelled()) {
                if (m_file)
                    readFromFile();
                else
                    readFromPipe();
                collect();
                if (m_hasCaughtUp && !(m_news.frames.deltas.empty() && m_news.warnings.isEmpty()))
                    break;
            }
        } catch (const std::exception& failure) {
            m_news.end = QString::fromUtf8(failure.what());
        }
        return std::exchange(m_news, {});
    }

private:
    void open()
    {
        if (ByteSource::isPlainFile(m_path))
            m_file.emplace(m_path);
        else
            m_pipe.emplace(m_path);
        m_capture.emplace(m_name, m_options);
    }

    void readFromPipe()
    {
        m_hasCaughtUp = true;
        if (const auto piece = m_pipe->read()) {
            m_capture->feed(*piece);
            return;
        }
        m_capture->finish();
        m_news.end = QString();
    }

    /// A file that is rotated is read to its end before its successor is begun, so its last lines are not
    /// lost.
    void readFromFile()
    {
        if (m_hasCaughtUp)
            QThread::msleep(25); // unlike a pipe, a file cannot be waited on
        const std::optional<QByteArray> bytes = m_file->readMore();
        m_hasCaughtUp = bytes && bytes->size() < ByteSource::pieceBytes;
        if (bytes) {
            m_capture->feed(viewOf(*bytes));
            return;
        }
        if (m_file->wasReadToItsEnd())
            m_capture->finish();
        collect();
        const RowCollector clock = m_capture->collector();
        m_capture.emplace(m_name, m_options);
        m_capture->collector() = clock;
        m_capture->warn(tr("the file was cut or replaced, and is being read from its start"));
    }

    void collect()
    {
        const Measurements frames = m_capture->takeFrames();
        m_frames += std::ssize(frames.deltas);
        if (m_frames > limits::frames)
            throw fileError(
                m_path,
                tr("stopped following at the limit of %1 million frames").arg(limits::frames / 1'000'000));
        m_news.frames.append(frames, 0, std::ssize(frames.deltas));
        for (const QString& warning : m_capture->takeWarnings())
            m_news.warnings << QString::fromStdString(m_name) + ": " + warning;
    }

    QString m_path;
    std::string m_name;
    CaptureOptions m_options;
    std::optional<GrowingFile> m_file;
    std::optional<ByteSource> m_pipe;
    std::optional<FollowedCapture> m_capture;
    bool m_hasCaughtUp = false; ///< the last read took all that had been written
    std::int64_t m_frames = 0;
    News m_news;
};

CaptureFollower::CaptureFollower(const QString& path, CaptureOptions options, const QString& name)
    : m_reader(std::make_shared<Reader>(path, std::move(options),
                                        name.isEmpty() ? nameInMessages(path) : name.toStdString()))
{
    readMore();
}

CaptureFollower::~CaptureFollower() = default;

/// The next job starts only when the last one's news has been delivered. So a writer that is faster than the
/// window has to wait for it, and cannot fill the memory.
void CaptureFollower::readMore()
{
    m_job.start([reader = m_reader](const Job::Control& control) { return reader->readNews(control); },
                [this](const News& news) { deliver(news); });
}

void CaptureFollower::deliver(const News& news)
{
    if (news.end)
        m_reader.reset();                        // closes a pipe, or its writer would wait for ever
    const QPointer<CaptureFollower> alive(this); // a receiver may end the following
    for (const QString& warning : news.warnings) {
        if (alive)
            emit warned(warning);
    }
    if (alive && !news.frames.deltas.empty())
        emit framesArrived(news.frames);
    if (!alive)
        return;
    if (!news.end)
        readMore();
    else if (news.end->isEmpty())
        emit ended();
    else
        emit failed(*news.end);
}

} // namespace loopscope
