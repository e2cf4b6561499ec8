#pragma once

#include "editor/document/cell_set.h"
#include "editor/document/legend.h"

#include <QStringList>

// Changes to plans. None paints outside the plan's bounds, and none leaves a row longer than it has to.
// A stamp is a rectangular plan in which noCell lets what is underneath show.
namespace loopscope {

void replaceCharacter(Plan& plan, char32_t character, char32_t replacement);
CellSet cellsWith(const Plan& plan, char32_t character);

/// Painting the player moves it: only the last of `cells` gets it.
void paintCells(Plan& plan, const CellSet& cells, char32_t character, const Legend& legend);
/// A stamp that holds a player moves the player. Unless `mask` is empty, only its cells are painted.
void paintStamp(Plan& plan, const Plan& stamp, const std::vector<QPoint>& corners, const Legend& legend,
                const CellSet& mask = {});

Plan stampOf(const Plan& plan, const CellSet& cells, char32_t empty);
CellSet cellsOfStamp(const Plan& stamp);
/// A quarter turn clockwise.
Plan rotatedStamp(const Plan& stamp);
Plan flippedStamp(Plan stamp, Qt::Orientation orientation);

struct PastedStamp {
    Plan stamp;        ///< empty if the text is too large, or holds nothing
    QStringList notes; ///< of characters that had to change
};

/// Level text from anywhere as a stamp in this legend. With `copiedFrom`, it is known to be nothing but cells
/// of that edition.
PastedStamp stampFromText(const QString& text, const Legend& legend, std::optional<Edition> copiedFrom = {});
/// Blank space that the legend does not explain could not be saved, so it becomes empty cells.
Plan withoutStrayBlanks(Plan plan, const Legend& legend);

/// `area` becomes the whole plan: it crops, grows, or both.
Plan reframed(const Plan& plan, const QRect& area, char32_t empty);
/// A negative `count` deletes. The plan stays within the limits, and keeps at least one cell.
Plan withRowsInserted(Plan plan, int at, int count, char32_t empty);
Plan withColumnsInserted(Plan plan, int at, int count, char32_t empty);
/// All rows get one length: the first row's, or more if that would cut off something.
Plan withEvenRows(const Plan& plan, char32_t empty);
/// The smallest area that holds all but the empty cells.
QRect contentArea(const Plan& plan, char32_t empty);

} // namespace loopscope
