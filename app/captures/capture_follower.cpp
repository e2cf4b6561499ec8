#include "app/captures/capture_follower.h"

#include "app/captures/followed_capture.h"
#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"
#include "core/qt/platform.h"

#include <QPointer>

#include <utility>

namespace loopscope {

namespace {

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
        // Asked before the read, so that all that was written before the replacement is read too. A writer
        // may keep to the old file for a while, so an empty successor does not count.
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
        const QByteArray added = bytes.mid(std::exchange(m_tail, bytes.right(checkedBytes)).size());
        m_position += added.size();
        return added;
    }

    /// Of the content before the latest fresh start. If not, its last line may have been cut short.
    bool wasReadToItsEnd() const { return m_wasReadToItsEnd; }

private:
    QFile m_file;
    qint64 m_position = 0;
    QByteArray m_tail;
    bool m_wasReadToItsEnd = false;
};

} // namespace

CaptureFollower::CaptureFollower(QString path, CaptureOptions options, QObject* parent)
    : QObject(parent), m_path(std::move(path)), m_options(std::move(options))
{
    connect(this, &CaptureFollower::newsWaiting, this, &CaptureFollower::deliver, Qt::QueuedConnection);
    m_thread = std::thread(&CaptureFollower::work, this);
}

CaptureFollower::~CaptureFollower()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isStopping = true;
    }
    m_wake.notify_one();
    m_thread.join();
}

void CaptureFollower::work()
{
    QString error;
    try {
        if (ByteSource::isPlainFile(m_path))
            followFile();
        else
            followPipe();
    } catch (const std::exception& failure) {
        error = QString::fromUtf8(failure.what());
    }
    const std::scoped_lock lock(m_mutex);
    m_news.end = std::move(error);
    announce();
}

void CaptureFollower::followPipe()
{
    ByteSource source(m_path);
    FollowedCapture capture(nameInMessages(m_path), m_options);
    while (const auto piece = source.read()) {
        capture.feed(*piece);
        if (!publish(capture, false))
            return;
    }
    capture.finish();
    publish(capture, false);
}

/// A file that is rotated is read to its end before its successor is begun, so its last lines are not lost.
void CaptureFollower::followFile()
{
    GrowingFile file(m_path);
    std::optional<FollowedCapture> capture(std::in_place, nameInMessages(m_path), m_options);
    for (bool isIdle = false; publish(*capture, isIdle);) {
        const std::optional<QByteArray> bytes = file.readMore();
        isIdle = bytes && bytes->size() < ByteSource::pieceBytes;
        if (bytes) {
            capture->feed(viewOf(*bytes));
            continue;
        }
        if (file.wasReadToItsEnd())
            capture->finish();
        if (!publish(*capture, false))
            return;
        capture.emplace(nameInMessages(m_path), m_options);
        capture->warn(tr("the file was cut or replaced, and is being read from its start"));
    }
}

/// False once it is time to stop.
bool CaptureFollower::publish(FollowedCapture& capture, bool thenRest)
{
    const std::vector<Nanoseconds> deltas = capture.takeFrames();
    m_frames += std::ssize(deltas);
    if (m_frames > limits::frames)
        throw fileError(
            m_path,
            tr("stopped following at the limit of %1 million frames").arg(limits::frames / 1'000'000));

    std::unique_lock lock(m_mutex);
    m_news.deltas.insert(m_news.deltas.end(), deltas.begin(), deltas.end());
    for (const QString& warning : capture.takeWarnings())
        m_news.warnings << QString::fromStdString(nameInMessages(m_path)) + ": " + warning;
    if (!m_news.deltas.empty() || !m_news.warnings.isEmpty())
        announce();
    // A writer that is faster than the window must wait for it, not fill the memory.
    constexpr std::size_t mostWaiting = 100'000;
    m_wake.wait(lock, [this] { return m_isStopping || m_news.deltas.size() < mostWaiting; });
    if (thenRest)
        m_wake.wait_for(lock, std::chrono::milliseconds(25), [this] { return m_isStopping; });
    return !m_isStopping;
}

/// With m_mutex held.
void CaptureFollower::announce()
{
    if (!std::exchange(m_isAnnounced, true))
        emit newsWaiting(QPrivateSignal());
}

void CaptureFollower::deliver()
{
    std::unique_lock lock(m_mutex);
    const News news = std::exchange(m_news, {});
    m_isAnnounced = false;
    lock.unlock();
    m_wake.notify_one();

    const QPointer<CaptureFollower> alive(this); // a receiver may end the following
    for (const QString& warning : news.warnings) {
        if (alive)
            emit warned(warning);
    }
    if (alive && !news.deltas.empty())
        emit framesArrived(news.deltas);
    if (alive && news.end && news.end->isEmpty())
        emit ended();
    else if (alive && news.end)
        emit failed(*news.end);
}

} // namespace loopscope
