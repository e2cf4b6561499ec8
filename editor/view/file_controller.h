#pragma once

#include <QObject>
#include <QStringList>

#include <functional>
#include <optional>

class QMenu;

namespace loopscope {

class FileDocument;
class FileTabs;
class LevelEditor;
class RecoveryKeeper;
struct LevelFile;
struct RecoveredWork;

/// New, open, save and export for an editor, with every question and message that they need. It also keeps
/// unsaved work for recovery and follows outside changes. Each function returns false if it failed or was
/// cancelled, and has then told the user what there is to tell.
class FileController : public QObject {
    Q_OBJECT

public:
    /// It becomes a child of the editor, which must show `document`.
    FileController(LevelEditor& editor, FileDocument& document);

    bool newFile();
    bool open(const QString& path);
    /// The same, for a file that has been read already, such as from standard input.
    bool open(LevelFile file);
    bool save();
    bool saveAs();
    bool saveTo(const QString& path);
    bool importLevels();
    /// Adds its levels after the current one, in this file's legend.
    bool importFrom(const QString& path);
    bool exportAs();
    bool exportTo(const QString& path);
    /// `others` lists the files, apart from the open levels' own, that no save or export may replace.
    void setOtherInputs(std::function<QStringList()> others) { m_otherInputs = std::move(others); }

    FileTabs& tabs() const { return *m_tabs; }
    /// Closes the file in front, after asking about its unsaved work.
    bool closeFile();
    /// Asks about the unsaved work of every open file. True if all may be closed.
    bool mayClose();
    /// At start-up. True if the user took back work that a crash left.
    bool offerRecovery();

    /// Adds New before the menu's other entries, and Save, Save As and Export after them.
    void fillFileMenu(QMenu& menu);
    /// For an Open dialog: "*.txt", "*.js" and so on.
    static QStringList namePatterns();

signals:
    void saved(const QString& path);
    /// Levels have been taken from these files, which are not the open one.
    void imported(const QStringList& paths);
    /// Work that a crash left has been loaded, and is about to be shown.
    void recovered();
    /// A short message, for a status bar. Plain text.
    void notice(const QString& text);

private:
    bool take(LevelFile file);
    void reportSave(const QString& path, const QStringList& warnings);
    bool recoverFromFailedSave(const QString& path, const QString& cause);
    bool showNextFile();
    bool mayCloseCurrent();
    std::optional<LevelFile> readAsking(const QString& path);
    void showFinds();
    QStringList filesInUse() const;
    void followChange();
    void reportMissing(bool isMissing);
    /// Asks what is to become of one recovery file, and deletes it if told to. Returns its work if that is
    /// wanted.
    std::optional<RecoveredWork> askToRecover(const QString& path);

    /// Shows a message box, and returns the index of the button chosen. The first is the default, and Esc
    /// chooses `escape` or else the last.
    int ask(const QString& text, const QString& detail, const QStringList& buttons, int escape = -1);
    void tell(const QString& text, const QString& detail) { ask(text, detail, {tr("OK")}); }

    LevelEditor& m_editor;
    FileDocument& m_document;
    RecoveryKeeper* m_recovery;
    FileTabs* m_tabs;
    bool m_isAsking = false; ///< events still arrive while a box is open, and must not open another
    std::function<QStringList()> m_otherInputs = [] { return QStringList(); };
};

} // namespace loopscope
