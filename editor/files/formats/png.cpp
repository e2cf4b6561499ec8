#include "core/text/phrase.h"
#include "editor/art/level_picture.h"
#include "editor/files/level_formats.h"

#include <QPainter>

namespace loopscope {
namespace {

ExportedFiles writePng(const LevelFile& file, const QString& path)
{
    const Plan& plan = file.plan(0);
    const Legend legend = file.legend(0);
    const QRect cells(0, 0, std::max(1, plan.width()), plan.height());
    // The book's 20 pixels a cell, while that keeps the picture within 8192 pixels a side.
    const int cellPixels = std::clamp(8192 / std::max(cells.width(), cells.height()), 1, 20);
    QImage image(cells.size() * cellPixels, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    if (cellPixels < 10) {
        paintFlat(image, {}, cellPixels, plan, legend);
    } else {
        QPainter painter(&image);
        paintGround(painter, cells, cellPixels, plan, legend);
        for (int y = 0; y < cells.height(); ++y) {
            for (int x = 0; x < cells.width(); ++x) {
                if (const Kind kind = legend.playsAs(plan.at({x, y})); isActor(kind))
                    paintActorAt(painter, kind, {x, y}, cellPixels);
            }
        }
    }
    return {{{path, pngBytes(image)}}};
}

} // namespace

LevelFormat pngFormat()
{
    return {.title = phraseLater("PNG picture"), .suffixes = {"png"}, .write = writePng};
}

} // namespace loopscope
