#include "editor/view/level_clipboard.h"

#include "editor/tools/selection_edits.h"
#include "editor/tools/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace loopscope {
namespace {

/// Goes with copied cells, so that pasting need not guess what their spaces, dots and quotes are.
constexpr const char* editionMimeType = "application/x-loopscope-edition";

} // namespace

void copySelection(const Workbench& bench)
{
    const Edition& edition = bench.legend().edition();
    auto data = std::make_unique<QMimeData>();
    data->setText(selectionText(bench));
    data->setData(editionMimeType, textOf(Row{edition.empty, edition.wall, edition.lava}).toUtf8());
    QGuiApplication::clipboard()->setMimeData(data.release());
}

PastedStamp stampOnClipboard(const Legend& legend)
{
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data == nullptr)
        return {};
    const Row marks = rowOf(QString::fromUtf8(data->data(editionMimeType)));
    const bool isEdition = marks.size() == 3 && std::ranges::max(marks) < 128;
    return stampFromText(data->text(), legend,
                         isEdition ? std::optional(Edition{marks[0], marks[1], marks[2]}) : std::nullopt);
}

} // namespace loopscope
