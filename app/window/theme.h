#pragma once

#include <QObject>

class QActionGroup;
class QMenu;

namespace loopscope {

/// The system's palette, or a light or dark one for desktops that tell Qt of none.
class Theme : public QObject {
    Q_OBJECT

public:
    explicit Theme(QWidget* window);

    void fillMenu(QMenu& menu) const;

    /// "system", "light" or "dark". Anything else is "system".
    void choose(const QString& name);
    const QString& chosen() const { return m_chosen; }

private:
    QActionGroup* m_actions;
    QString m_nativeStyle;
    QString m_chosen = "system";
};

} // namespace loopscope
