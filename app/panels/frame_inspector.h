#pragma once

#include "app/panels/live_panel.h"

class QLabel;

namespace loopscope {

class AccumulatorGauge;

/// The arithmetic of the frame shown, for the selected lane, and a way through it one step at a time.
class FrameInspector : public LivePanel {
    Q_OBJECT

public:
    /// `actions` get a button each, beside the sub-step ones.
    FrameInspector(Session& session, QAction* previousStep, QAction* nextStep,
                   const QList<QAction*>& actions);

    /// The rows as they are shown: "name: value".
    QStringList rows() const;

private:
    void refresh() override;

    QList<std::pair<QLabel*, QLabel*>> m_rows;
    QLabel* m_title;
    QLabel* m_stepText;
    AccumulatorGauge* m_gauge;
};

} // namespace loopscope
