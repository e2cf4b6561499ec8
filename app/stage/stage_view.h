#pragma once

#include "app/stage/stage_picture.h"

#include <QElapsedTimer>
#include <QWidget>

#include <loopscope/time.h>

namespace loopscope {

class Session;

/// Shows the session's scene, and gives it the player's keys.
class StageView : public QWidget {
    Q_OBJECT

public:
    explicit StageView(Session& session, QWidget* parent = nullptr);

    const StageOptions& options() const { return m_options; }
    void setOptions(const StageOptions& options);
    void setRedrawsChangesOnly(bool on);
    /// Outlines what was repainted, and says what each way of redrawing costs.
    void setShowsRepaints(bool on);

    /// The time spent on drawing since the last call.
    Nanoseconds takePaintTime() { return std::exchange(m_paintTime, {}); }
    QSize minimumSizeHint() const override { return {200, 130}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void changeEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void refresh();
    void refreshWhole();
    QString hint();
    bool trackKey(const QKeyEvent& event, bool isDown);
    void sendKeys();
    void outlineRepaint(QPainter& painter) const;

    Session& m_session;
    StageOptions m_options;
    StagePicture m_picture;
    QSet<int> m_keysDown;
    bool m_hasBeenPlayed = false;
    bool m_changesOnly = false;
    bool m_showsRepaints = false;
    QRegion m_changed;
    Nanoseconds m_paintTime{};
    double m_wholeCostMs = 0;
    double m_changesCostMs = 0;
    QString m_costText;
    QElapsedTimer m_costTextAge;
};

} // namespace loopscope
