#pragma once

#include "core/qt/file_io.h"
#include "editor/document/level_document.h"
#include "editor/document/level_merge.h"
#include "editor/formats/level_file.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace loopscope {

/// A document that is kept in a file. It opens and saves the file, and notices when another program changes
/// it. Failures are InputErrors, and leave the file and the document as they were.
class FileDocument : public LevelDocument {
    Q_OBJECT

public:
    /// Starts untitled, with one small level.
    explicit FileDocument(QObject* parent = nullptr);

    static LevelFile blankFile();

    /// Forgets the history. Standard input, Qt resources and Tiled maps become untitled.
    void load(LevelFile file, bool modified = false);
    void open(const QString& path) { load(LevelFile::open(path)); }
    /// Loads unsaved work that began from the state of its file that had `diskDigest`.
    void recover(LevelFile file, const QByteArray& diskDigest);

    /// A copy of the file with the levels and rules as they are now.
    LevelFile file() const;
    /// Empty while untitled.
    QString path() const { return m_saved.source && !isUntitled() ? m_saved.path : QString(); }
    /// The file's name, for a title bar.
    QString title() const;
    bool isFileMissing() const { return m_isFileMissing; }

    /// While its file is missing from the disk, the document counts as modified.
    bool isModified() const override { return m_isFileMissing || LevelDocument::isModified(); }
    /// An error names the level and its place in the file.
    LevelPtr level(int index) const override;
    QStringList notesOnSizes() const override;
    QString whyListIsFixed() const override;
    QString whyNameIsFixed(int index) const override;

    /// A suffix of another format changes the format; otherwise the file keeps its form. Returns warnings.
    QStringList save(const QString& path, WriteMethod method = WriteMethod::Safest);
    /// Whether a file that cannot be replaced could still be written into.
    static bool canWriteDirectly(const QString& path);

    /// Whether the file or its rules differ from what was last read or written. False if the file is missing.
    bool differsOnDisk() const;
    /// If the file has changed only around its levels, the document takes that text and keeps all else.
    bool takeSurroundingText();
    QByteArray diskDigest() const { return m_digest; }

    /// The file as it is on disk now, with its levels matched to the open ones.
    struct Outside {
        LevelFile file;
        QByteArray digest;
        LevelMerge merge;
    };
    Outside readOutside();
    /// Goes on from that file with these levels, which are its own or the merged ones, as a step that can be
    /// undone. `index` is the level to look at.
    void takeOutside(const Outside& outside, const LevelSet& wanted, const QString& action, int index);

    /// Looks through the text again, with the user's word on what is a level. The levels should be saved
    /// first.
    void overrule(const Overrules& overrules);

    /// A file that is open, but not in front.
    struct Parked;
    /// Sets the file aside with its history. The document must be given another at once.
    std::shared_ptr<Parked> park();
    void unpark(const Parked& parked);

signals:
    /// Its levels or rules have changed, or it can no longer be read.
    void changedOnDisk();
    void surroundingTextTaken();
    /// The file has been deleted or renamed, or has come back.
    void missingChanged(bool isMissing);

private:
    void prepareToStore(const std::vector<LevelEntry>& added, const LevelEntry& model) override;
    bool isUntitled() const;
    /// `digest` is that of the bytes that `file` was read from or written as.
    void setSaved(LevelFile file, const QByteArray& digest);
    void noteFolderChange();
    void lookAtDisk();
    QByteArray digestOnDisk() const;
    void watch();

    LevelFile m_saved;          ///< as it was last read or written
    bool m_isRecovered = false; ///< the levels and rules in m_saved are not those on disk
    bool m_isFileMissing = false;
    QByteArray m_digest;
    QByteArray m_rulesBytes;
    QByteArray m_announced;     ///< the state of the disk at the last changedOnDisk()
    QStringList m_watchedNames; ///< the file, through its symbolic links
    QFileSystemWatcher m_watcher;
    QTimer m_quiet;
};

struct FileDocument::Parked {
    Shelved levels;
    LevelFile saved;
    bool isRecovered = false;
    bool isModified = false;
    QByteArray digest;
    QByteArray rulesBytes;
    QString title;
};

} // namespace loopscope
