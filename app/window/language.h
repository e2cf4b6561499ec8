#pragma once

#include <QTranslator>

namespace loopscope {

/// While it lives, tr() gives the language of `locale`, if there is a translation into it.
class Language {
public:
    explicit Language(const QLocale& locale, const QStringList& folders = usualFolders());
    ~Language();

    /// Where loopscope_LANGUAGE.qm is looked for, the user's own folder first.
    static QStringList usualFolders();

private:
    QTranslator m_ours;
    QTranslator m_qts;
};

} // namespace loopscope
