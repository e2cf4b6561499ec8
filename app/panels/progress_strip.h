#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace loopscope {

/// For the status bar: what is being worked on, how far it has come, and Cancel. Hidden while there is
/// nothing.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    ProgressStrip(const QString& name, const QString& cancelTip);

    /// Empty text hides it.
    void present(const QString& text, int percent);

signals:
    void cancelled();

private:
    QLabel* m_label;
    QProgressBar* m_bar;
};

} // namespace loopscope
