#include "app/session/script_document.h"

#include "app/store/script_lanes.h"
#include "core/limits.h"
#include "core/qt/file_io.h"
#include "core/qt/format_version.h"
#include "editor/formats/recovery.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextCursor>

namespace loopscope {
namespace {

constexpr const char* scriptRecoveryMark = "loopscope script recovery";

} // namespace

ScriptDocument::ScriptDocument(QString name, const QString& source, bool hasFile)
    : QTextDocument(source),
      m_name(std::move(name)),
      m_hasFile(hasFile),
      m_saved(source),
      m_recoveryPath(RecoveryKeeper::newPath(".script")),
      m_lock(RecoveryKeeper::lockPathFor(m_recoveryPath))
{
    using namespace std::chrono_literals;
    clearUndoRedoStacks(); // or the first text could be undone too
    setModified(false);
    for (const auto& [timer, wait] :
         {std::pair(&m_settling, 350ms), {&m_keeping, 1500ms}, {&m_checking, 100ms}}) {
        timer->setSingleShot(true);
        timer->setInterval(wait);
    }
    connect(this, &QTextDocument::contentsChanged, this, [this] {
        m_settling.start();
        if (!m_keeping.isActive())
            m_keeping.start();
    });
    connect(this, &QTextDocument::modificationChanged, this, &ScriptDocument::statusChanged);
    connect(&m_settling, &QTimer::timeout, this, &ScriptDocument::settled);
    connect(&m_keeping, &QTimer::timeout, this, &ScriptDocument::keepForRecovery);
    // An editor that saves by renaming leaves no file for a moment, which only the folder's watch outlasts.
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_checking, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_checking, qOverload<>(&QTimer::start));
    connect(&m_checking, &QTimer::timeout, this, &ScriptDocument::checkFile);
    watchFile();
}

ScriptDocument::~ScriptDocument()
{
    QFile::remove(m_recoveryPath);
}

QString ScriptDocument::source() const
{
    return toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n');
}

void ScriptDocument::replaceSource(const QString& source)
{
    QTextCursor all(this);
    all.select(QTextCursor::Document);
    all.insertText(source);
}

void ScriptDocument::watchFile()
{
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (const QFileInfo file(m_name); m_hasFile)
        m_watcher.addPaths({file.absolutePath(), file.absoluteFilePath()});
}

void ScriptDocument::checkFile()
{
    watchFile();
    try {
        if (readScript(m_name) == m_saved)
            return;
        m_isInConflict = isModified() && readScript(m_name) != source();
        if (!m_isInConflict)
            reload();
    } catch (const InputError&) {
        setModified(true); // this may now be the only copy
        m_keeping.start();
    }
    emit statusChanged();
}

void ScriptDocument::reload()
{
    m_saved = readScript(m_name);
    if (m_saved != source())
        replaceSource(m_saved);
    m_isInConflict = false;
    setModified(false);
    emit statusChanged();
}

void ScriptDocument::saveAs(const QString& path)
{
    QFile old(path);
    const bool hasWindowsLines = old.open(QIODevice::ReadOnly) && old.readLine(1 << 16).endsWith("\r\n");
    old.close();
    writeAtomically(path, source().replace('\n', hasWindowsLines ? "\r\n" : "\n").toUtf8());
    m_name = path;
    m_hasFile = true;
    m_saved = source();
    m_isInConflict = false;
    setModified(false);
    keepForRecovery();
    watchFile();
    emit statusChanged();
    emit settled();
}

bool ScriptDocument::keepForRecovery()
{
    if (!isModified()) {
        QFile::remove(m_recoveryPath);
        return true;
    }
    RecoveryKeeper::claim(m_lock);
    const QJsonObject copy{{"format", scriptRecoveryMark},
                           {"version", 1},
                           {"name", m_hasFile ? QFileInfo(m_name).absoluteFilePath() : m_name},
                           {"has_file", m_hasFile},
                           {"source", source()}};
    try {
        writeAtomically(m_recoveryPath, QJsonDocument(copy).toJson());
        return true;
    } catch (const InputError& error) {
        emit recoveryFailed(
            tr("The unsaved script is not being kept for recovery: %1").arg(QString::fromUtf8(error.what())));
        return false;
    }
}

QStringList ScriptDocument::abandonedFiles()
{
    return RecoveryKeeper::abandonedFiles("*.script");
}

ScriptDocument::Recovered ScriptDocument::readRecovered(const QString& path)
{
    const QJsonDocument copy = QJsonDocument::fromJson(readFile(path, 16 * limits::scriptFileBytes));
    if (copy["format"] != scriptRecoveryMark || !copy["source"].isString())
        throw fileError(path,
                        tr("this copy of an unsaved script is damaged; a text editor can show what is left"));
    if (const QString problem = versionProblem(copy["version"], 1); !problem.isEmpty())
        throw fileError(path, problem);
    return {copy["name"].toString(), copy["has_file"].toBool(), copy["source"].toString()};
}

} // namespace loopscope
