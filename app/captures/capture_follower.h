#pragma once

#include "app/captures/capture.h"

#include <QObject>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace loopscope {

class FollowedCapture;

/// Reads a growing file, a pipe or standard input on a thread of its own, from the start and for as long as
/// it lives. The content is a capture of any format, or bare numbers among other lines, which are skipped.
/// Signals come on the thread that made it.
class CaptureFollower : public QObject {
    Q_OBJECT

public:
    /// "-" is standard input.
    CaptureFollower(QString path, CaptureOptions options, QObject* parent = nullptr);
    /// Takes a twentieth of a second at most, even if the input is silent.
    ~CaptureFollower() override;

signals:
    void framesArrived(const std::vector<loopscope::Nanoseconds>& deltas);
    /// Also for a file that was cut or replaced; its new frames then follow the old ones.
    void warned(const QString& message);
    /// The pipe was closed. A file never ends.
    void ended();
    /// Nothing more will come.
    void failed(const QString& message);

    void newsWaiting(QPrivateSignal);

private:
    struct News {
        std::vector<Nanoseconds> deltas;
        QStringList warnings;
        std::optional<QString> end; ///< the error, or empty text for a plain end
    };

    void work();
    void followFile();
    void followPipe();
    bool publish(FollowedCapture& capture, bool thenRest);
    void announce();
    void deliver();

    const QString m_path;
    const CaptureOptions m_options;
    std::int64_t m_frames = 0; ///< the worker's own

    std::mutex m_mutex; ///< guards the next three
    News m_news;
    bool m_isAnnounced = false;
    bool m_isStopping = false;
    std::condition_variable m_wake;
    std::thread m_thread;
};

} // namespace loopscope
