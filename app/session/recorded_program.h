#pragma once

#include "core/qt/platform.h"

#include <QProcess>

namespace loopscope {

/// What to record.
struct RecordOrder {
    Q_DECLARE_TR_FUNCTIONS(RecordOrder)

public:
    QStringList command;
    QString name;       ///< for people
    QString folder;     ///< to start it in; ours if empty
    double seconds = 0; ///< 0 for as long as it runs

    /// Empty on a system that can record.
    static QString whyImpossible();
    /// The path of the program. Throws InputError if there is none that can be started.
    QString program() const;
    /// The command that carries this out and writes a game log to `output`. Throws InputError.
    QStringList recorderCommand(const QString& output) const;
};

/// A program that is running under the recorder. Its own output goes where ours does.
class RecordedProgram : public QObject {
    Q_OBJECT

public:
    /// Throws InputError.
    explicit RecordedProgram(const RecordOrder& order);
    /// Ends the program, and waits for that: two seconds, if it has to be killed.
    ~RecordedProgram() override;

    /// A pipe, which ends when the program does.
    QString logPath() const { return m_log->path(); }
    /// Nobody will read any more of the log. The program goes on.
    void dropLog() { m_log.reset(); }
    bool isRunning() const { return m_recorder.state() != QProcess::NotRunning; }
    /// Asks it to end.
    void stop() { m_recorder.terminate(); }

signals:
    void finished();

private:
    std::optional<platform::NamedPipe> m_log;
    QProcess m_recorder;
};

} // namespace loopscope
