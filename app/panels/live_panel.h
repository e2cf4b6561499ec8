#pragma once

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include <loopscope/time.h>

namespace loopscope {

class Session;

/// A widget that shows something of a session. While frames run it is refreshed a few times a second, by the
/// frames themselves; while hidden, not at all.
class LivePanel : public QWidget {
    Q_OBJECT

public:
    LivePanel(Session& session, std::chrono::milliseconds period);

    /// The time spent refreshing since the last call.
    Nanoseconds takeRefreshTime() { return std::exchange(m_refreshTime, {}); }
    void refreshNow();

protected:
    virtual void refresh() = 0;
    Session& session() const { return m_session; }
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    /// For a panel whose tab says something even while it is not the one in front.
    void keepFreshWhileHidden() { m_refreshesHidden = true; }

private:
    Session& m_session;
    QElapsedTimer m_sinceRefresh;
    QTimer m_lastRefresh; ///< fires only if the frames stop coming, so that the last of them is shown
    Nanoseconds m_refreshTime{};
    bool m_refreshesHidden = false;
};

} // namespace loopscope
