#pragma once

#include "app/session/recorded_program.h"

#include <QTimer>
#include <QVariantMap>
#include <QWidget>

class QLabel;

namespace loopscope {

class CaptureOpener;
class Session;
struct Measurements;

/// File > Record a Program. As a widget it is the status bar's sign that one is being recorded, with Stop.
class ProgramRecorder : public QWidget {
    Q_OBJECT

public:
    ProgramRecorder(Session& session, CaptureOpener& captures, QWidget* window);
    ~ProgramRecorder() override;

    QAction* action() const { return m_action; }
    /// Ends any program that was being recorded. Throws InputError.
    void record(const RecordOrder& order, bool keepsLoops = false);
    /// Of the latest program.
    bool hasFrames() const;

    /// The command that was last asked for.
    QVariantMap saveState() const { return m_asked; }
    void restoreState(const QVariantMap& state) { m_asked = state; }

signals:
    /// The program has ended without a frame.
    void failed(const QString& message);

private:
    void ask();
    void watch();
    void present();
    void explainEnd();

    Session& m_session;
    CaptureOpener& m_captures;
    QAction* m_action;
    QLabel* m_label;
    QTimer m_watch;
    std::size_t m_framesSeen = 0;
    int m_silentSeconds = 0;
    QVariantMap m_asked;
    QString m_name;
    std::shared_ptr<const Measurements> m_log; ///< null unless the session is following it
    bool m_hadFrames = false;
    std::unique_ptr<RecordedProgram> m_program;
};

} // namespace loopscope
