#pragma once

#include "editor/view/actions/action_making.h"

#include <optional>

namespace loopscope {

/// Everything the editor can be told to do, in groups for menus and tool bars.
class EditorActions : public QObject {
    Q_OBJECT

public:
    explicit EditorActions(const EditorParts& parts);

    QList<QAction*> editMenu;
    QList<QAction*> levelMenu;
    QList<QAction*> toolsMenu;
    QList<QAction*> viewMenu;
    QList<QAction*> toolBar;
    QList<QAction*> listBar;

signals:
    /// Before any action that edits or shows the level.
    void aboutToAct();
    void importRequested();
    void playRequested(std::optional<QPoint> from);
    void hintChanged(const QString& hint);
};

} // namespace loopscope
