#include "editor/view/actions/menu_actions.h"
#include "editor/view/level_canvas.h"

namespace loopscope {
namespace {

struct CanvasMenu {
    Q_DECLARE_TR_FUNCTIONS(CanvasMenu)
};

} // namespace

ActionLists viewActions(const EditorParts& parts)
{
    LevelCanvas& canvas = parts.canvas;
    QAction* zoomIn =
        addFocusAction(canvas, CanvasMenu::tr("Zoom &In"), CanvasMenu::tr("Larger cells, about the pointer."),
                       Qt::Key_Plus, [&canvas] { canvas.zoom(1); });
    zoomIn->setShortcuts({Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    QAction* zoomOut = addFocusAction(canvas, CanvasMenu::tr("Zoom &Out"), CanvasMenu::tr("Smaller cells."),
                                      Qt::Key_Minus, [&canvas] { canvas.zoom(-1); });
    zoomOut->setShortcuts({Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus});
    QAction* fit =
        addFocusAction(canvas, CanvasMenu::tr("&Fit Level"), CanvasMenu::tr("Show the whole level."),
                       Qt::Key_0, [&canvas] { canvas.fitLevel(); });
    QAction* bookSize = addFocusAction(canvas, CanvasMenu::tr("&Book Size"),
                                       CanvasMenu::tr("20 pixels a cell, as the book draws."),
                                       Qt::CTRL | Qt::Key_0, [&canvas] { canvas.zoomToBookSize(); });

    using Options = LevelCanvas::Options;
    const auto addOption = [&canvas](const QString& text, const QString& tip, const QKeySequence& key,
                                     bool Options::* option) {
        return addFocusToggle(canvas, text, tip, key, canvas.options().*option,
                              [&canvas, option](bool on) { canvas.setOption(option, on); });
    };
    QAction* grid = addOption(CanvasMenu::tr("&Grid"), CanvasMenu::tr("Lines between the cells."), Qt::Key_G,
                              &Options::grid);
    QAction* coordinates =
        addOption(CanvasMenu::tr("&Coordinates"), CanvasMenu::tr("Column and row numbers along the edges."),
                  {}, &Options::coordinates);
    QAction* paths = addOption(CanvasMenu::tr("&Paths of Lava"), CanvasMenu::tr("Where moving lava goes."),
                               Qt::Key_L, &Options::paths);
    QAction* trail =
        addOption(CanvasMenu::tr("Last Attempt's &Trail"), CanvasMenu::tr("Where the player went last time."),
                  Qt::Key_A, &Options::trail);
    QAction* jump =
        addOption(CanvasMenu::tr("&Jump Reach"),
                  CanvasMenu::tr("Where a jump from the hovered cell goes, at 60 steps a second."), Qt::Key_J,
                  &Options::jumpReach);
    return {
        {zoomIn, zoomOut, fit, bookSize, separatorAction(canvas), grid, coordinates, paths, trail, jump},
        {withIcon(fit, EditorIcon::Fit), withIcon(grid, EditorIcon::Grid), withIcon(jump, EditorIcon::Jump)}};
}

} // namespace loopscope
