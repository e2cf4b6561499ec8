#pragma once

#include "app/panels/live_panel.h"
#include "core/findings/diagnosis.h"
#include "core/qt/job.h"
#include "core/run/scenario.h"

class QTextBrowser;
class QUrl;

namespace loopscope {

/// What is wrong with the run, in plain words, with links that show it and that try a cure.
class FindingsPanel : public LivePanel {
    Q_OBJECT

public:
    explicit FindingsPanel(Session& session);

    const std::vector<LaneFinding>& findings() const { return m_findings; }

signals:
    void countChanged(int count);
    void laneRequested(const loopscope::LaneChoice& lane);
    void showRequested(const loopscope::LaneFinding& finding);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh() override;
    void present();
    QString summary() const;
    QString describe(int index) const;
    void follow(const QUrl& link);

    QTextBrowser* m_text;
    QString m_html;
    JobPool m_pool{1}; ///< one, since judging a long run takes much memory
    Job m_job{m_pool};
    std::vector<LaneFinding> m_findings;
    std::optional<Moment> m_judgedUpTo;
    bool m_isStale = false;
    bool m_judgesOnlyLatest = false;
    bool m_hasJudged = false; ///< this run
};

} // namespace loopscope
