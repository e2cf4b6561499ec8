#include "app/window/actions.h"

#include <QFileDialog>
#include <QMessageBox>

namespace loopscope {

QAction* makeAction(QWidget* window, const QString& text, const QString& tip, const QKeySequence& key,
                    const std::function<void()>& triggered)
{
    auto* action = new QAction(text, window);
    action->setShortcut(key);
    action->setStatusTip(tip);
    action->setToolTip(key.isEmpty() ? tip
                                     : QString("%1 (%2)").arg(tip, key.toString(QKeySequence::NativeText)));
    if (triggered)
        QObject::connect(action, &QAction::triggered, window, triggered);
    window->addAction(action);
    return action;
}

QAction* makeToggle(QWidget* window, const QString& text, const QString& tip, bool on,
                    const std::function<void(bool)>& toggled)
{
    QAction* action = makeAction(window, text, tip, {}, {});
    action->setCheckable(true);
    action->setChecked(on);
    QObject::connect(action, &QAction::toggled, window, toggled);
    return action;
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& proposed)
{
    const QString extension = QFileInfo(proposed).suffix();
    QFileDialog dialog(parent, title, proposed, "*." + extension);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void showProblem(QWidget* parent, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::Warning, "Loopscope", {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

} // namespace loopscope
