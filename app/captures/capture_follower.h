#pragma once

#include "app/captures/capture_parser.h"
#include "core/qt/job.h"

#include <QObject>

#include <map>

namespace loopscope {

/// A capture that is still being written: bytes go in, and one game's frames come out as they are whole. When
/// the game restarts or makes a new swap chain, the frames go on from that.
class FollowedCapture {
public:
    FollowedCapture(std::string name, CaptureOptions options);

    /// Throws InputError.
    void feed(std::string_view bytes);
    void finish();

    Measurements takeFrames();
    QStringList takeWarnings() { return m_builder.takeWarnings(); }
    void warn(const QString& text) { m_builder.warn(text); }
    /// It keeps the clock of the display times, which must go on when the file starts afresh.
    RowCollector& collector() { return m_collector; }

private:
    /// Another stream of the game that is being followed, which takes over if the followed one falls silent.
    struct Successor {
        std::vector<CaptureBuilder::Arrival> frames; ///< since the followed stream's last
        Nanoseconds silence{};  ///< how long the followed stream has had none, by those frames
        bool ranBeside = false; ///< it was there before the followed stream's last frame
    };

    void chooseStream();
    void startAtEarliestStream(const std::vector<CaptureBuilder::Arrival>& arrivals);
    void take(const CaptureBuilder::Arrival& arrival, Measurements& frames);
    void collect(const CaptureBuilder::Arrival& arrival, Measurements& frames);
    void handOverTo(std::size_t stream, Measurements& frames);
    bool isSameGame(std::size_t stream);

    CaptureBuilder m_builder;
    CaptureParser m_parser;
    RowCollector m_collector;
    QString m_format;
    std::optional<std::size_t> m_stream;
    std::map<std::size_t, Successor> m_successors;
    std::vector<Nanoseconds> m_firstFrames; ///< to judge the unit by
    bool m_isFinished = false;
    bool m_saidNothingFits = false;
    bool m_saidStreamIsSilent = false;
};

/// Reads a growing file, a pipe or standard input in the background, from the start and for as long as
/// it lives. The content is a capture of any format, or bare numbers among other lines, which are skipped.
/// Signals come on the thread that made it.
class CaptureFollower : public QObject {
    Q_OBJECT

public:
    /// "-" is standard input. Messages use `name` in place of the path, if it is given.
    CaptureFollower(const QString& path, CaptureOptions options, const QString& name = {});
    /// Takes a twentieth of a second at most, even if the input is silent.
    ~CaptureFollower() override;

signals:
    void framesArrived(const loopscope::Measurements& frames);
    /// Also for a file that was cut or replaced; its new frames then follow the old ones.
    void warned(const QString& message);
    /// The pipe was closed. A file never ends.
    void ended();
    /// Nothing more will come.
    void failed(const QString& message);

private:
    struct News;
    class Reader;

    void readMore();
    void deliver(const News& news);

    std::shared_ptr<Reader> m_reader;
    JobPool m_pool{1}; ///< its own, because a job waits for as long as the input is silent
    Job m_job{m_pool};
};

} // namespace loopscope
