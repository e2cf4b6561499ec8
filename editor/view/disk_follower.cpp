#include "editor/view/disk_follower.h"

#include "editor/document/level_document.h"
#include "editor/formats/document_store.h"
#include "editor/tools/workbench.h"
#include "editor/view/questions.h"

#include <QFileInfo>

namespace loopscope {

DiskFollower::DiskFollower(Workbench& bench, const DocumentStore& store, Questions& questions,
                           QObject* parent)
    : QObject(parent), m_bench(bench), m_questions(questions)
{
    connect(&store, &DocumentStore::changedOnDisk, this, &DiskFollower::followChange);
    connect(&store, &DocumentStore::missingChanged, this, &DiskFollower::reportMissing);
    connect(&store, &DocumentStore::surroundingTextTaken, this, [this] {
        emit notice(
            tr("Another program changed %1, but none of its levels. Its changes and yours are both kept")
                .arg(m_bench.document().title()));
    });
}

void DiskFollower::followChange()
{
    // If it is not dealt with now, it is asked about before the next save.
    if (m_questions.isAsking())
        return;
    const LevelDocument& document = m_bench.document();
    if (!document.isModified() || m_questions.ask(tr("Another program has changed %1.").arg(document.title()),
                                                  tr("Reloading it discards your unsaved changes."),
                                                  {tr("&Keep Mine"), tr("&Reload")}, 0) == 1)
        reload();
}

void DiskFollower::reload()
{
    LevelDocument& document = m_bench.document();
    const int index = m_bench.index();
    const QPoint cursor = m_bench.cursor();
    try {
        document.open(document.path());
    } catch (const InputError& error) {
        emit notice(
            tr("The file has changed, but cannot be reloaded: %1").arg(QString::fromUtf8(error.what())));
        return;
    }
    m_bench.setIndex(std::min(index, document.count() - 1));
    m_bench.setCursor(cursor);
    emit notice(tr("Reloaded %1, which another program changed").arg(document.title()));
}

void DiskFollower::reportMissing(bool isMissing)
{
    const QString text =
        isMissing ? tr("%1 has been deleted or renamed. Its levels are still open; save them to keep them")
                  : tr("%1 is on disk again");
    emit notice(text.arg(QFileInfo(m_bench.document().path()).fileName()));
}

} // namespace loopscope
