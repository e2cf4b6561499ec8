#pragma once

#include "editor/view/level_canvas.h"

#include <QAction>

namespace loopscope {

class LegendPalette;
class LevelList;

/// Everything the editor can be told to do, in groups for menus and tool bars.
class EditorActions : public QObject {
    Q_OBJECT

public:
    EditorActions(QWidget& editor, Workbench& bench, LevelCanvas& canvas, LevelList& list,
                  LegendPalette& palette);

    QList<QAction*> editMenu;
    QList<QAction*> levelMenu;
    QList<QAction*> toolsMenu;
    QList<QAction*> viewMenu;
    QList<QAction*> toolBar;
    QList<QAction*> listBar;

signals:
    void playRequested(std::optional<QPoint> from);
    void hintChanged(const QString& hint);

private:
    /// The shortcut works while `scope` has the focus; with the editor as scope, anywhere in the window.
    QAction* add(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                 const std::function<void()>& run);
    QAction* addOption(const QString& text, const QString& tip, const QKeySequence& key,
                       bool LevelCanvas::Options::* option);
    QAction* addListAction(const QString& text, const QString& tip, const QKeySequence& key,
                           const std::function<void(int)>& run);
    QAction* separator();
    void addTools(LegendPalette& palette);
    void addEditActions();
    void addListActions();
    void addShapeActions();
    void addViewActions();
    bool refuses(const QString& reason) const;

    QWidget& m_editor;
    Workbench& m_bench;
    LevelCanvas& m_canvas;
    LevelList& m_list;
    QList<QAction*> m_paletteKeys;
    QAction* m_brush = nullptr;
    QAction* m_select = nullptr;
};

} // namespace loopscope
