#pragma once

#include <QIcon>
#include <QObject>

class QAction;
class QMenu;
class QToolBar;

namespace loopscope {

enum class RunIcon { Play, Pause, NextFrame, PreviousFrame, Restart, Add, Hitch, Back, Forward };

QIcon runIcon(RunIcon icon);

class Session;

/// The actions that drive a session, for the Run menu, the toolbar and the inspector.
class RunControls : public QObject {
    Q_OBJECT

public:
    RunControls(Session& session, QWidget* window);

    void fillMenu(QMenu& menu) const;
    void fillToolBar(QToolBar& bar);

    QAction* previousStep() const { return m_previousStep; }
    QAction* nextStep() const { return m_nextStep; }
    QList<QAction*> travelActions() const { return {m_resumeHere, m_replay}; }

private:
    void makeTransportActions(QWidget* window);
    void makeLaneActions(QWidget* window);
    void moveSubStep(int by);
    void changeSpeed(int by);
    void present();

    Session& m_session;
    double m_hitchMs = 250;
    QAction* m_play = nullptr;
    QAction* m_nextFrame = nullptr;
    QAction* m_previousFrame = nullptr;
    QAction* m_nextStep = nullptr;
    QAction* m_previousStep = nullptr;
    QAction* m_resumeHere = nullptr;
    QAction* m_restart = nullptr;
    QAction* m_newRun = nullptr;
    QAction* m_slower = nullptr;
    QAction* m_faster = nullptr;
    QAction* m_hitch = nullptr;
    QAction* m_addLane = nullptr;
    QAction* m_duplicateLane = nullptr;
    QAction* m_removeLane = nullptr;
    QAction* m_replay = nullptr;
    QAction* m_box = nullptr;
};

} // namespace loopscope
