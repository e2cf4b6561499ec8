#pragma once

#include "editor/formats/file_document.h"

class QTabBar;

namespace loopscope {

class LevelEditor;
class RecoveryKeeper;

/// The open files. One is in the document, and the others are parked, each with its history and a copy for
/// recovery.
class FileTabs : public QObject {
    Q_OBJECT

public:
    FileTabs(LevelEditor& editor, FileDocument& document, RecoveryKeeper& recovery, QObject* parent);

    int count() const { return static_cast<int>(m_tabs.size()); }
    int current() const { return m_current; }
    /// -1 if it is not open.
    int indexOf(const QString& path) const;
    bool isModified(int index) const;
    /// What the files that are not in front were read from.
    QStringList parkedFiles() const;

    void show(int index);
    /// Before another file is loaded. Adds a tab, unless the one in front has nothing worth keeping.
    void makeRoom();
    /// Discards the one in front. The last is replaced with an untitled one.
    void closeCurrent();

signals:
    void closeRequested();

private:
    struct Tab {
        std::shared_ptr<FileDocument::Parked> parked; ///< null for the one in front
        std::shared_ptr<void> recoveryCopy;
        int level = 0;
    };

    void parkCurrent();
    void bringBack(int index);
    void showTitles();

    LevelEditor& m_editor;
    FileDocument& m_document;
    RecoveryKeeper& m_recovery;
    QTabBar& m_bar;
    std::vector<Tab> m_tabs{1};
    int m_current = 0;
};

} // namespace loopscope
