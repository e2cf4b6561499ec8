#pragma once

#include <QStringList>

namespace loopscope {

class FileDocument;

/// The files that the window has read, which nothing that it exports may replace.
class InputFiles {
public:
    explicit InputFiles(const FileDocument& document) : m_document(document) {}

    /// A capture, a recording, a key script, or levels that were imported.
    void add(const QString& path) { m_others << path; }
    void addSetup(const QString& path) { m_setups << path; }

    QStringList all() const { return allButSetups() + m_setups; }
    /// A set-up may be saved over the one that was opened, and levels over their own file.
    QStringList allButSetups() const;
    QStringList allButLevels() const { return m_others + m_setups; }

private:
    const FileDocument& m_document;
    QStringList m_others;
    QStringList m_setups;
};

} // namespace loopscope
