#pragma once

#include "app/captures/capture.h"
#include "core/frames/frames.h"
#include "core/qt/job.h"
#include "core/run/scenario.h"

#include <QByteArray>
#include <QObject>
#include <QString>

#include <list>
#include <memory>

namespace loopscope {

enum class FileKind { Levels, Capture, Recording, Setup };

/// By content, from a file's first 64 KiB.
FileKind kindOfBytes(const QByteArray& head);

/// Throws InputError if it cannot be read.
/// A grid of whole numbers is a capture, unless `expectsLevels`.
FileKind kindOfFile(const QString& path, bool expectsLevels = false);

/// Throws InputError.
ScriptPtr readKeyScript(const QString& path);

class Run;
struct RunLog;

/// A capture or a recording, or the question that must be answered before a table can be read.
struct LoadedFile {
    QString path;
    CaptureOptions options;

    std::shared_ptr<const Capture> capture;
    std::vector<double> displays; ///< guessDisplayOf() each of its streams

    std::shared_ptr<const RunLog> recording;
    std::shared_ptr<Run> run; ///< the recording, replayed to its end; the receiver's to change

    QStringList columns; ///< if there is neither: the columns to choose from

    /// Without its folder.
    QString name() const;
    /// One stream, as a source of frames. It shares the capture, and so keeps it loaded.
    Frames framesOf(std::size_t stream) const;
};

/// The refresh rate that a capture's frames keep to; 0 if they keep to none.
double guessDisplayOf(const Measurements& capture);

/// Reads either kind, and does all the slow work that opening it needs. Throws InputError or ReadCancelled.
/// What `file` already holds is not read again.
void loadFile(LoadedFile& file, const ReadProgress& progress = {});

/// Loads captures and recordings in the background, five at a time. Results come on the thread that made it,
/// and never from inside load(). A load that is not cancelled ends in loaded or failed.
class CaptureLoader : public QObject {
    Q_OBJECT

public:
    static constexpr int mostAtOnce = 5;

    explicit CaptureLoader(QObject* parent = nullptr);
    ~CaptureLoader() override;

    /// A file that is unchanged, and whose capture or recording someone still holds, is not read again.
    /// Asking for a file that is already on its way does nothing.
    void load(const QString& path, const CaptureOptions& options = {});
    void cancel(const QString& path);
    void cancelAll();

    /// The paths that are being read or are waiting their turn.
    QStringList pending() const;
    /// Over all of those, from 0 to 100.
    int percentDone() const;

signals:
    /// pending() or percentDone() has changed.
    void progressChanged();
    void loaded(const loopscope::LoadedFile& file);
    void failed(const QString& path, const QString& message);

private:
    struct Loading {
        Loading(QString file, QString fileStamp, QThreadPool& pool)
            : path(std::move(file)), stamp(std::move(fileStamp)), job(pool)
        {
        }

        QString path;
        QString stamp;
        Job job;
    };

    struct Remembered;

    JobPool m_pool{mostAtOnce, QThread::LowPriority};
    std::list<Loading> m_loadings;
    std::list<Remembered> m_remembered;
};

} // namespace loopscope
