#include "editor/tools/selection_edits.h"

#include "core/limits.h"
#include "editor/document/level_document.h"
#include "editor/document/number_cells.h"

namespace loopscope {
namespace {

void putDownAsOneStep(Workbench& bench, const Workbench::Floating& floating, const QString& action)
{
    bench.document().endStroke();
    bench.putDown(floating, action);
    bench.document().endStroke();
}

/// For edits that move cells from under the selection.
void editAndDeselect(Workbench& bench, const Plan& plan, const QString& action)
{
    bench.document().endStroke();
    bench.strokeAndSelect(plan, action, {});
    bench.document().endStroke();
}

} // namespace

QString selectionText(const Workbench& bench)
{
    const char32_t empty = bench.legend().empty();
    Plan stamp = stampOf(bench.plan(), bench.target(), empty);
    for (Row& row : stamp.rows)
        std::ranges::replace(row, noCell, empty);
    return verbatimText(stamp);
}

void eraseSelection(Workbench& bench)
{
    Plan plan = bench.plan();
    paintCells(plan, bench.target(), bench.legend().empty(), bench.legend());
    bench.edit(plan, Workbench::tr("Erase"));
}

void pasteStamp(Workbench& bench, const Plan& stamp, QPoint corner)
{
    const QRect room = bench.plan().bounds() | stamp.bounds();
    corner = {std::clamp(corner.x(), 0, room.width() - stamp.width()),
              std::clamp(corner.y(), 0, room.height() - stamp.height())};
    const Plan under =
        room == bench.plan().bounds() ? bench.plan() : reframed(bench.plan(), room, bench.legend().empty());
    putDownAsOneStep(bench, {stamp, corner, under}, Workbench::tr("Paste"));
}

void moveSelection(Workbench& bench, QPoint offset)
{
    Workbench::Floating floating = bench.liftSelection();
    floating.corner += offset;
    if (floating.stamp.bounds().translated(floating.corner).intersects(bench.plan().bounds()))
        putDownAsOneStep(bench, floating, Workbench::tr("Move selection"));
}

void flipSelection(Workbench& bench, Qt::Orientation orientation)
{
    if (bench.selection().isEmpty()) {
        if (bench.stamp().bounds().size() != QSize(1, 1))
            bench.setStamp(flippedStamp(bench.stamp(), orientation));
        else
            bench.edit(flippedStamp(withEvenRows(bench.plan(), bench.legend().empty()), orientation),
                       Workbench::tr("Flip level"));
        return;
    }
    Workbench::Floating floating = bench.liftSelection();
    floating.stamp = flippedStamp(floating.stamp, orientation);
    putDownAsOneStep(bench, floating, Workbench::tr("Flip"));
}

void rotateSelection(Workbench& bench)
{
    if (!bench.selection().isEmpty()) {
        Workbench::Floating floating = bench.liftSelection();
        floating.stamp = rotatedStamp(floating.stamp);
        // It is kept inside the level, which grows if need be, so that no cell is lost.
        const QRect room = floating.under.bounds() | floating.stamp.bounds();
        floating.corner = {std::min(floating.corner.x(), room.width() - floating.stamp.width()),
                           std::min(floating.corner.y(), room.height() - floating.stamp.height())};
        if (room != floating.under.bounds())
            floating.under = reframed(floating.under, room, bench.legend().empty());
        putDownAsOneStep(bench, floating, Workbench::tr("Rotate"));
    } else if (bench.stamp().bounds().size() != QSize(1, 1)) {
        bench.setStamp(rotatedStamp(bench.stamp()));
    } else {
        bench.edit(rotatedStamp(withEvenRows(bench.plan(), bench.legend().empty())),
                   Workbench::tr("Rotate level"));
    }
}

std::optional<std::pair<int, QPoint>> findNext(const Workbench& bench, char32_t character, bool inAllLevels)
{
    const int levels = inAllLevels ? bench.document().count() : 1;
    for (int offset = 0; offset <= levels; ++offset) {
        const int index = (bench.index() + offset % levels) % bench.document().count();
        const Plan& plan = bench.document().plan(index);
        const QPoint from = offset == 0 ? bench.cursor() + QPoint(1, 0) : QPoint();
        for (int y = from.y(); y < plan.height(); ++y) {
            if (const qsizetype x = plan.rows[y].indexOf(character, y == from.y() ? from.x() : 0); x >= 0)
                return std::pair(index, QPoint(static_cast<int>(x), y));
        }
    }
    return std::nullopt;
}

void stampFromSelection(Workbench& bench)
{
    const Plan stamp = stampOf(bench.plan(), bench.target(), bench.legend().empty());
    if (stamp.bounds().size() == QSize(1, 1))
        bench.setCharacter(stamp.at({}));
    else
        bench.setStamp(stamp);
    bench.select({});
}

void pickCharacter(Workbench& bench, QPoint cell)
{
    if (const char32_t character = bench.plan().at(cell); character != noCell)
        bench.setCharacter(character);
}

void insertLines(Workbench& bench, Qt::Edge side)
{
    const QRect area = bench.target().bounds();
    const char32_t empty = bench.legend().empty();
    if (side == Qt::TopEdge || side == Qt::BottomEdge)
        bench.edit(withRowsInserted(bench.plan(), side == Qt::TopEdge ? area.top() : area.bottom() + 1,
                                    area.height(), empty),
                   Workbench::tr("Insert rows"));
    else
        bench.edit(withColumnsInserted(bench.plan(), side == Qt::LeftEdge ? area.left() : area.right() + 1,
                                       area.width(), empty),
                   Workbench::tr("Insert columns"));
}

void deleteLines(Workbench& bench, Qt::Orientation rowsOrColumns)
{
    const QRect area = bench.target().bounds();
    if (rowsOrColumns == Qt::Horizontal)
        editAndDeselect(bench, withRowsInserted(bench.plan(), area.top(), -area.height(), noCell),
                        Workbench::tr("Delete rows"));
    else
        editAndDeselect(bench, withColumnsInserted(bench.plan(), area.left(), -area.width(), noCell),
                        Workbench::tr("Delete columns"));
}

void reframeLevel(Workbench& bench, const QRect& area, const QString& action)
{
    if (area.isEmpty() || area.width() > limits::levelSide || area.height() > limits::levelSide)
        return;
    const QPoint cursor = bench.cursor() - area.topLeft();
    editAndDeselect(bench, reframed(bench.plan(), area, bench.legend().empty()), action);
    bench.setCursor(cursor);
}

void cropLevel(Workbench& bench)
{
    const bool toContent = bench.selection().isEmpty();
    reframeLevel(bench,
                 toContent ? contentArea(bench.plan(), bench.legend().empty()) : bench.target().bounds(),
                 Workbench::tr("Crop"));
}

} // namespace loopscope
