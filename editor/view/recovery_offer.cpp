#include "editor/view/recovery_offer.h"

#include "core/limits.h"
#include "core/qt/file_io.h"
#include "editor/view/questions.h"

#include <QDateTime>
#include <QDir>
#include <QLocale>

namespace loopscope {
namespace {

struct RecoveryOffer {
    Q_DECLARE_TR_FUNCTIONS(RecoveryOffer)
};

} // namespace

std::optional<RecoveredWork> askToRecover(Questions& questions, const QString& path)
{
    RecoveredWork work;
    try {
        work = parseRecovery(readFile(path, 2 * limits::levelFileBytes), path);
    } catch (const InputError& error) {
        if (questions.ask(RecoveryOffer::tr("Unsaved work was found, but cannot be read."),
                          QString::fromUtf8(error.what()),
                          {RecoveryOffer::tr("&Keep It"), RecoveryOffer::tr("&Delete It")}, 0) == 1)
            QFile::remove(path);
        return std::nullopt;
    }
    const QString name = work.file.path.isEmpty() ? RecoveryOffer::tr("Untitled levels")
                                                  : QDir::toNativeSeparators(work.file.path);
    const QString time = QLocale().toString(QFileInfo(path).lastModified(), QLocale::ShortFormat);
    enum Choice { Recover, Discard };
    const int choice = questions.ask(
        RecoveryOffer::tr("Loopscope ended with unsaved work. Take it back?"), name + '\n' + time,
        {RecoveryOffer::tr("&Recover"), RecoveryOffer::tr("&Discard"), RecoveryOffer::tr("&Later")});
    if (choice == Discard)
        QFile::remove(path);
    return choice == Recover ? std::optional(std::move(work)) : std::nullopt;
}

int firstUnsavedLevel(const LevelFile& work)
{
    if (work.path.isEmpty())
        return 0;
    try {
        const LevelFile saved = LevelFile::open(work.path);
        for (int index = 0; index < work.count(); ++index) {
            if (index >= saved.count() || work.plan(index) != saved.plan(index))
                return index;
        }
        return 0;
    } catch (const InputError&) {
        return 0; // all of it is unsaved
    }
}

} // namespace loopscope
