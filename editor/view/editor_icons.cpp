#include "editor/view/editor_icons.h"

#include "editor/view/icons.h"

#include <QPainter>

namespace loopscope {
namespace {

std::vector<QPolygon> iconStrokes(EditorIcon icon)
{
    using Points = QList<QPoint>;
    switch (icon) {
    case EditorIcon::Undo:
        return {Points{{9, 5}, {4, 10}, {9, 15}},
                Points{{4, 10}, {16, 10}, {19, 12}, {20, 15}, {19, 18}, {16, 20}}};
    case EditorIcon::Redo:
        return {Points{{15, 5}, {20, 10}, {15, 15}},
                Points{{20, 10}, {8, 10}, {5, 12}, {4, 15}, {5, 18}, {8, 20}}};
    case EditorIcon::Filled:
        return {Points{{5, 7}, {19, 7}, {19, 17}, {5, 17}}};
    case EditorIcon::Typing:
        return {Points{{6, 7}, {6, 5}, {18, 5}, {18, 7}}, Points{{12, 5}, {12, 19}},
                Points{{9, 19}, {15, 19}}};
    case EditorIcon::Grid:
        return {Points{{9, 4}, {9, 20}}, Points{{15, 4}, {15, 20}}, Points{{4, 9}, {20, 9}},
                Points{{4, 15}, {20, 15}}};
    case EditorIcon::Fit:
        return {Points{{4, 10}, {4, 4}, {10, 4}}, Points{{20, 14}, {20, 20}, {14, 20}},
                Points{{4, 4}, {20, 20}}};
    case EditorIcon::Jump:
        return {Points{{3, 20}, {5, 13}, {8, 7}, {11, 5}, {13, 5}, {16, 7}, {19, 13}, {20, 20}},
                Points{{16, 17}, {20, 20}, {22, 16}}};
    case EditorIcon::Play:
        return {Points{{7, 5}, {19, 12}, {7, 19}}};
    case EditorIcon::Add:
        return {Points{{12, 5}, {12, 19}}, Points{{5, 12}, {19, 12}}};
    case EditorIcon::Duplicate:
        return {Points{{9, 9}, {20, 9}, {20, 20}, {9, 20}, {9, 9}}, Points{{4, 15}, {4, 4}, {15, 4}}};
    case EditorIcon::Remove:
        return {Points{{5, 12}, {19, 12}}};
    case EditorIcon::Up:
        return {Points{{6, 15}, {12, 9}, {18, 15}}};
    case EditorIcon::Down:
        return {Points{{6, 9}, {12, 15}, {18, 9}}};
    }
    return {};
}

} // namespace

QIcon editorIcon(EditorIcon icon)
{
    return drawnIcon([icon](QPainter& painter) {
        painter.setBrush(painter.pen().color());
        for (const QPolygon& stroke : iconStrokes(icon)) {
            if (icon == EditorIcon::Filled || icon == EditorIcon::Play)
                painter.drawPolygon(stroke);
            else
                painter.drawPolyline(stroke);
        }
    });
}

} // namespace loopscope
