#pragma once

#include "app/panels/live_panel.h"
#include "core/findings/diagnosis.h"

class QTextBrowser;
class QUrl;

namespace loopscope {

class RunDiagnosis;

/// What is wrong with the run, a line for each finding. The current one is opened out, with its evidence, its
/// remedy and a link that tries a cure.
class FindingsPanel : public LivePanel {
    Q_OBJECT

public:
    FindingsPanel(Session& session, RunDiagnosis& diagnosis);

    const std::vector<LaneFinding>& findings() const;
    /// Goes to the next finding or the previous one, round the ends of the list, and shows it.
    void step(int by);

signals:
    /// The three ways in, which a live run offers.
    void lessonsRequested();
    void captureGuideRequested();
    void levelsRequested();
    void laneRequested(const loopscope::LaneChoice& lane);
    void showRequested(const loopscope::LaneFinding& finding);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh() override;
    void present();
    void choose(int index);
    int currentIndex() const;
    QString notes() const;
    QString summary() const;
    QString describe(int index, bool isOpen) const;
    void follow(const QUrl& link);

    RunDiagnosis& m_diagnosis;
    QTextBrowser* m_text;
    QString m_html;
    std::optional<LaneFinding> m_chosen; ///< it is looked for again each time the list is renewed
};

} // namespace loopscope
