#include "editor/view/actions/action_making.h"

#include <QWidget>

namespace loopscope {

EditorAction::EditorAction(const QString& text, QObject* parent) : QAction(text, parent)
{
    connect(this, &QAction::triggered, this, &EditorAction::aboutToRun);
}

QAction* addFocusAction(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                        const std::function<void()>& run)
{
    auto* action = new EditorAction(text, &scope);
    action->setShortcut(key);
    action->setShortcutContext(Qt::WidgetShortcut);
    const QString keyText =
        key.isEmpty() ? QString() : QString(" (%1)").arg(key.toString(QKeySequence::NativeText));
    action->setToolTip(action->iconText() + keyText + '\n' + tip);
    action->setStatusTip(tip);
    if (run)
        QObject::connect(action, &QAction::triggered, action, run);
    scope.addAction(action);
    return action;
}

QAction* addFocusToggle(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                        bool on, const std::function<void(bool)>& toggled)
{
    QAction* action = addFocusAction(scope, text, tip, key, {});
    action->setCheckable(true);
    action->setChecked(on);
    QObject::connect(action, &QAction::toggled, action, toggled);
    return action;
}

QAction* addWindowAction(QWidget& editor, const QString& text, const QString& tip, const QKeySequence& key,
                         const std::function<void()>& run)
{
    QAction* action = addFocusAction(editor, text, tip, key, run);
    action->setShortcutContext(Qt::WindowShortcut);
    return action;
}

QAction* withIcon(QAction* action, EditorIcon icon)
{
    action->setIcon(editorIcon(icon));
    action->setIconVisibleInMenu(!action->isCheckable());
    return action;
}

QAction* separatorAction(QObject& owner)
{
    auto* action = new QAction(&owner);
    action->setSeparator(true);
    return action;
}

} // namespace loopscope
