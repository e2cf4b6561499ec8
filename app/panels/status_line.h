#pragma once

#include "app/panels/live_panel.h"

namespace loopscope {

/// The frame's figures on the left, the game's on the right. It paints its own text, since a label would have
/// the whole window laid out again at each change.
class StatusLine : public LivePanel {
    Q_OBJECT

public:
    explicit StatusLine(Session& session);

    /// Hiding it would not last: the status bar shows it again after each message.
    void setBlank(bool isBlank);

    QSize sizeHint() const override { return {200, fontMetrics().height() + 2}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh() override;

    QString m_frameText;
    QString m_gameText;
    bool m_isBlank = false;
};

} // namespace loopscope
