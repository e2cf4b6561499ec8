#include "core/text/phrase.h"
#include "editor/art/level_picture.h"
#include "editor/formats/level_formats.h"

#include <QCoreApplication>
#include <QPainter>

namespace loopscope {
namespace {

struct PngText {
    Q_DECLARE_TR_FUNCTIONS(PngText)
};

QStringList lossesInPicture(const Plan& plan, const Legend& legend)
{
    if (plan.bounds().width() > legend.widthOf(plan))
        return {PngText::tr("cells past the first row's width are not in the picture")};
    return {};
}

ExportedFiles writePng(const LevelFile& file, const QString& path)
{
    const Plan& plan = file.plan(0);
    const Legend legend = file.legend(0);
    const QRect cells(0, 0, std::max(1, legend.widthOf(plan)), plan.height());
    // The book's 20 pixels a cell, while that keeps the picture within 8192 pixels a side.
    const int cellPixels = std::clamp(8192 / std::max(cells.width(), cells.height()), 1, 20);
    QImage image(cells.size() * cellPixels, QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    if (cellPixels < 10) {
        paintFlat(image, {}, cellPixels, plan, legend);
    } else {
        QPainter painter(&image);
        paintWholeLevel(painter, cells, cellPixels, plan, legend);
    }
    if (const QString& name = file.levels.front().name; !name.isEmpty())
        image.setText("Title", name);
    return {{{path, pngBytes(image)}}, lossesInPicture(plan, legend)};
}

} // namespace

LevelFormat pngFormat()
{
    return {.title = Phrase::trLater("PNG picture"), .suffixes = {"png"}, .write = writePng};
}

} // namespace loopscope
