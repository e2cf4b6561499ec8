#pragma once

#include <QAction>
#include <QPoint>

#include <functional>
#include <optional>

class QActionGroup;

namespace loopscope {

class CanvasPane;
class LegendPalette;
class LevelCanvas;
class LevelList;
class Workbench;

/// Everything the editor can be told to do, in groups for menus and tool bars.
class EditorActions : public QObject {
    Q_OBJECT

public:
    EditorActions(QWidget& editor, Workbench& bench, LevelCanvas& canvas, CanvasPane& pane, LevelList& list,
                  LegendPalette& palette);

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
    void findRequested();
    void findsRequested();
    void playRequested(std::optional<QPoint> from);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// The action's key works while `scope` has the focus, or anywhere in the window if `scope` is the
    /// editor.
    QAction* add(QWidget& scope, const QString& text, const QString& tip, const QKeySequence& key,
                 const std::function<void()>& run);
    /// A canvas action that is on or off. `toggled` is not called for the first state.
    QAction* addToggle(const QString& text, const QString& tip, const QKeySequence& key, bool on,
                       const std::function<void(bool)>& toggled);
    QAction* separator();
    void shareKeyWithLists(QAction* action);

    void addToolActions();
    void addPaletteActions();
    void addHistoryActions();
    void addClipboardActions();
    void addSelectionActions();
    void addViewActions();
    void addPlayActions();
    void addListActions();
    void addShapeActions();

    /// By its ToolInfo::key.
    void chooseTool(Qt::Key key);
    void paste();
    /// Shows the reason and returns true, unless it is empty.
    bool refuses(const QString& reason);
    void addBlankLevel();
    void duplicateLevel();

    QWidget& m_editor;
    Workbench& m_bench;
    LevelCanvas& m_canvas;
    CanvasPane& m_pane;
    LevelList& m_list;
    LegendPalette& m_palette;
    QActionGroup* m_tools;
};

} // namespace loopscope
