#pragma once

#include <QCoreApplication>
#include <QStringList>

class QWidget;

namespace loopscope {

/// Message boxes in plain text over a widget's window.
class Questions {
    Q_DECLARE_TR_FUNCTIONS(Questions)

public:
    explicit Questions(QWidget& parent) : m_parent(parent) {}

    /// Returns the index of the button chosen. The first is the default, and Esc chooses `escape` or else the
    /// last.
    int ask(const QString& text, const QString& detail, const QStringList& buttons, int escape = -1);
    void tell(const QString& text, const QString& detail) { ask(text, detail, {tr("OK")}); }
    /// Events still arrive while a box is open, and must not open another.
    bool isAsking() const { return m_isAsking; }

private:
    QWidget& m_parent;
    bool m_isAsking = false;
};

} // namespace loopscope
