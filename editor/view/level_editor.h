#pragma once

#include "core/game/geometry.h"
#include "editor/view/level_list.h"

#include <QWidget>

#include <functional>
#include <optional>

class QMenu;
class QSplitter;
class QStackedWidget;
class QTabBar;
class QToolBar;
class QTabWidget;

namespace loopscope {

class EditorActions;
class FindBar;
class LegendPalette;
class LevelCanvas;
class LevelDocument;
class ProblemList;
class TextPane;

/// The whole Edit page, around a document that must outlive it.
class LevelEditor : public QWidget {
    Q_OBJECT

public:
    /// Gets a painter in cell coordinates, and the cells in view. Cosmetic pens keep their width.
    using Overlay = std::function<void(QPainter&, const QRectF& visible)>;

    explicit LevelEditor(LevelDocument& document, QWidget* parent = nullptr);

    int currentIndex() const;
    void setCurrentIndex(int index);

    /// Docks a widget above the panels. Null empties the place, and leaves the old widget to whoever adopts
    /// it.
    void setPreview(QWidget* preview);
    /// While playing, the preview has the whole page. Esc ends that.
    void setPlaying(bool playing);
    bool isPlaying() const;
    /// Puts actions at the far end of the tool bar.
    void addCornerActions(const QList<QAction*>& actions);
    /// It is shown while it has more than one tab.
    QTabBar& fileTabs() const { return *m_fileTabs; }
    void addPanel(QWidget* panel, const QString& title);
    void showPanel(QWidget* panel);
    void setBadge(int index, const LevelBadge& badge);
    /// An empty function removes the overlay of that name.
    void setOverlay(const QString& name, Overlay overlay);
    /// The player's centre, in cells. It is forgotten when another level is chosen.
    void setTrail(const QPolygonF& points);
    /// Moves the cursor there, brings it into view and focuses the canvas.
    void goTo(Cell cell);

    void fillEditMenu(QMenu& menu) const;
    void fillLevelMenu(QMenu& menu) const;
    void fillToolsMenu(QMenu& menu) const;
    void fillViewMenu(QMenu& menu) const;

    /// The panes' sizes and the view's options. Bytes that it does not understand, or none, give the
    /// defaults.
    QByteArray saveLayout() const;
    void restoreLayout(const QByteArray& bytes);

    Workbench& workbench() const { return *m_bench; }
    ProblemList& problems() const { return *m_problems; }
    LevelCanvas& canvas() const { return *m_canvas; }

signals:
    void currentIndexChanged(int index);
    /// An action that edits or shows the level is about to run, so a hidden editor should be brought up.
    void aboutToAct();
    void importRequested();
    void findsRequested();
    void playingChanged(bool playing);
    /// A short message, for a status bar. Plain text.
    void notice(const QString& text);
    /// LevelFile::level() takes `from` as the player's cell.
    void playRequested(int index, std::optional<loopscope::Cell> from);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addFolds();
    void warnOfSizes();
    QToolBar* makeToolBar();
    void play(std::optional<QPoint> from);
    QWidget* makeLevelsColumn(QWidget* palette);
    QWidget* makeCanvasColumn(QWidget* pane);
    QWidget* makePanelsColumn(const LegendPalette& palette);

    Workbench* m_bench;
    LevelCanvas* m_canvas;
    LevelList* m_list;
    TextPane* m_text;
    ProblemList* m_problems;
    EditorActions* m_actions = nullptr;
    QTabWidget* m_panels;
    QWidget* m_previewPlace;
    QWidget* m_playPlace;
    QWidget* m_preview = nullptr;
    QStackedWidget* m_pages;
    QTabBar* m_fileTabs;
    FindBar* m_findBar;
    QToolBar* m_toolBar = nullptr;
    QSize m_levelSize;
    QList<QSplitter*> m_splitters;
    QByteArray m_defaultLayout;
};

} // namespace loopscope
