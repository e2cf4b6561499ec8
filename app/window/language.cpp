#include "app/window/language.h"

#include "core/text/phrase.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QStandardPaths>

namespace loopscope {

Language::Language(const QLocale& locale, const QStringList& folders)
{

    Phrase::setTranslator(
        [](const char* english) { return QCoreApplication::translate("Phrase", english).toStdString(); });
    const auto loadsFrom = [&](const QString& folder) {
        return m_ours.load(locale, "loopscope", "_", folder);
    };
    if (std::ranges::none_of(folders, loadsFrom))
        return; // Qt's own buttons stay English too, so that no dialog mixes two languages
    if (m_qts.load(locale, "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(&m_qts);
    QCoreApplication::installTranslator(&m_ours);
}

Language::~Language()
{
    Phrase::setTranslator(nullptr);
}

QStringList Language::usualFolders()
{
    return QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, "loopscope/translations",
                                     QStandardPaths::LocateDirectory);
}

} // namespace loopscope
