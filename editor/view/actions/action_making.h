#pragma once

#include "editor/view/actions/editor_icons.h"

#include <QAction>

#include <functional>

namespace loopscope {

class LegendPalette;
class LevelCanvas;
class LevelList;
class Workbench;

/// What the actions work on.
struct EditorParts {
    QWidget& editor;
    Workbench& bench;
    LevelCanvas& canvas;
    LevelList& list;
    LegendPalette& palette;
};

/// Some actions for a menu, and those of them that also have a button.
struct ActionLists {
    QList<QAction*> menu;
    QList<QAction*> bar;
};

/// What the functions below make.
class EditorAction : public QAction {
    Q_OBJECT

public:
    EditorAction(const QString& text, QObject* parent);

signals:
    /// When it is triggered, before anything else hears of that.
    void aboutToRun();
};

/// An action of `scope`, whose key works while `scope` has the focus.
QAction* addFocusAction(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                        const std::function<void()>& run);
/// The same for something that is on or off. `toggled` is not called for the first state.
QAction* addFocusToggle(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                        bool on, const std::function<void(bool)>& toggled);
/// Its key works anywhere in the window.
QAction* addWindowAction(QWidget& editor, const QString& text, const QString& tip, const QKeySequence& key,
                         const std::function<void()>& run);

QAction* withIcon(QAction* action, EditorIcon icon);
QAction* separatorAction(QObject& owner);

} // namespace loopscope
