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
    std::map<Kind, std::vector<char32_t>> byKind;
    for (const char32_t character : CharacterCounts(plan).characters()) {
        if (const auto kind = legend.kindOf(character))
            byKind[*kind].push_back(character);
    }
    QStringList warnings;
    for (const auto& [kind, characters] : byKind) {
        if (characters.size() > 1)
            warnings << PngText::tr("%1 look the same in the picture, as each plays as %2")
                            .arg(listOfCharacters(characters), kindKeyword(kind));
    }
    if (plan.bounds().width() > plan.width())
        warnings << PngText::tr("cells past the first row's width are not in the picture");
    return warnings;
}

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
