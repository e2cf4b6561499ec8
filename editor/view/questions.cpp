#include "editor/view/questions.h"

#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>

namespace loopscope {

int Questions::ask(const QString& text, const QString& detail, const QStringList& buttons, int escape)
{
    const QScopedValueRollback guard(m_isAsking, true);
    QMessageBox box(QMessageBox::Warning, tr("Loopscope"), text + "\n\n" + detail, QMessageBox::NoButton,
                    m_parent.window());
    box.setTextFormat(Qt::PlainText);
    QList<QPushButton*> added;
    for (const QString& button : buttons)
        added << box.addButton(button, QMessageBox::ActionRole);
    box.setDefaultButton(added.first());
    box.setEscapeButton(added.value(escape, added.last()));
    box.exec();
    const qsizetype chosen = added.indexOf(box.clickedButton());
    return static_cast<int>(chosen < 0 ? added.indexOf(box.escapeButton()) : chosen);
}

} // namespace loopscope
