#include "app/files/capture_follower.h"

#include "app/files/byte_source.h"
#include "app/files/capture/followed_capture.h"
#include "editor/files/file_io.h"

#include <QPointer>

#include <utility>

namespace loopscope {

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

/// The file is opened anew for each read, and its last bytes are read again. That one check notices a file
/// that was cut, replaced, or rewritten past its old length.
void CaptureFollower::followFile()
{
    constexpr qsizetype checkedBytes = 256;
    constexpr qsizetype pieceBytes = ByteSource::pieceBytes;
    QFile file;
    openForReading(file, m_path);
    file.close();
    std::optional<FollowedCapture> capture(std::in_place, nameInMessages(m_path), m_options);
    qint64 position = 0;
    QByteArray tail;
    for (bool isIdle = false; publish(*capture, isIdle);) {
        isIdle = true;
        if (!ByteSource::isPlainFile(m_path) || !file.open(QIODevice::ReadOnly))
            continue; // it is being replaced
        file.seek(position - tail.size());
        const QByteArray bytes = file.read(tail.size() + pieceBytes);
        file.close();
        if (bytes.startsWith(tail)) {
            capture->feed(viewOf(bytes).substr(static_cast<std::size_t>(tail.size())));
            position += bytes.size() - tail.size();
            isIdle = bytes.size() - tail.size() < pieceBytes;
            tail = bytes.right(checkedBytes);
        } else {
            capture.emplace(nameInMessages(m_path), m_options);
            capture->warn(tr("the file was cut or replaced, and is being read from its start"));
            position = 0;
            tail.clear();
        }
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
