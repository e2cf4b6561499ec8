#include "editor/view/actions/plain_keys.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QMenuBar>
#include <QShortcut>

namespace loopscope {
namespace {

class MenuKeyGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::ShortcutOverride ||
            (qobject_cast<QMenu*>(watched) == nullptr && qobject_cast<QMenuBar*>(watched) == nullptr))
            return false;
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->text().isEmpty() ||
            key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
            return false;
        event->accept();
        return true;
    }
};

} // namespace

void lendCanvasKey(QAction* action, QWidget& canvas, const QWidgetList& lists)
{
    for (QWidget* list : lists) {
        auto* shortcut = new QShortcut(action->shortcut(), list);
        shortcut->setContext(Qt::WidgetShortcut);
        QObject::connect(shortcut, &QShortcut::activated, action, [action, &canvas] {
            canvas.setFocus();
            action->trigger();
        });
    }
}

void leavePlainKeysToMenus(QObject& owner)
{
    QCoreApplication::instance()->installEventFilter(new MenuKeyGuard(&owner));
}

} // namespace loopscope
