#pragma once

#include <QFrame>

class QLabel;
class QToolButton;

namespace loopscope {

class RunDiagnosis;
class Session;

/// Above the graphs of a capture: what is wrong with it in a line, and what can be done with it next.
class VerdictBar : public QFrame {
    Q_OBJECT

public:
    VerdictBar(Session& session, const RunDiagnosis& diagnosis, QAction* channels);

signals:
    void comparisonRequested();

protected:
    void changeEvent(QEvent* event) override;

private:
    void presentVerdict();
    void presentButtons();
    /// An empty `loop` takes the loops away.
    void runLoop(const std::string& loop);
    void toggleComparison();

    Session& m_session;
    const RunDiagnosis& m_diagnosis;
    QLabel* m_verdict;
    QToolButton* m_loop;
    QToolButton* m_compare;
};

} // namespace loopscope
