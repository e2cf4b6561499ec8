#include "app/session/recorded_program.h"

#include "core/qt/file_io.h"

#include <QCoreApplication>
#include <QDir>
#include <QStandardPaths>

namespace loopscope {
namespace {

QString recorderPath()
{
    return platform::helperPath("loopscope-recorder");
}

} // namespace

QString RecordOrder::whyImpossible()
{
    if (!LOOPSCOPE_CAN_RECORD)
        return tr("recording an unchanged program needs Linux with glibc. Here, have the game print its "
                  "frames, and follow that: see Help > Capture My Game");
    if (!QFileInfo(recorderPath()).isExecutable())
        return tr("%1 is missing; install Loopscope again, and keep its folders together")
            .arg(recorderPath());
    return {};
}

QString RecordOrder::program() const
{
    const QString word = command.value(0);
    const QFileInfo here(QDir(folder), word);
    const QString path = word.contains('/') ? here.filePath() : QStandardPaths::findExecutable(word);
    if (path.isEmpty() && here.isFile())
        throw fileError(word,
                        tr("there is no such command; for the file in this folder, write ./%1").arg(word));
    if (!QFileInfo(path).isFile())
        throw fileError(word, tr("there is no such program"));
    if (!QFileInfo(path).isExecutable())
        throw fileError(word, tr("it is not executable; name the program that runs it, or use chmod +x"));
    return path;
}

QStringList RecordOrder::recorderCommand(const QString& output) const
{
    if (const QString why = whyImpossible(); !why.isEmpty())
        throw InputError(why.toStdString());
    program();
    return QStringList{recorderPath(), output, QString::number(seconds, 'f', 6)} + command;
}

RecordedProgram::RecordedProgram(const RecordOrder& order)
{
    order.recorderCommand({}); // on a system that cannot record, this says so better than the pipe would
    const QStringList command = order.recorderCommand(m_log.emplace().path());
    m_recorder.setWorkingDirectory(order.folder);
    m_recorder.setProcessChannelMode(QProcess::ForwardedChannels);
    m_recorder.setInputChannelMode(QProcess::ForwardedInputChannel);
    connect(&m_recorder, &QProcess::finished, this, [this] {
        platform::passOnInterruptionTo(0);
        if (m_log)
            m_log->expectNoMoreWriters();
        emit finished();
    });
    m_recorder.start(command.first(), command.mid(1));
    if (!m_recorder.waitForStarted())
        throw fileError(command.first(), tr("cannot start it: %1").arg(m_recorder.errorString()));
    platform::passOnInterruptionTo(m_recorder.processId());
}

RecordedProgram::~RecordedProgram()
{
    platform::passOnInterruptionTo(0);
    m_recorder.disconnect(this);
    dropLog();
    stop();
    m_recorder.waitForFinished(5000);
}

} // namespace loopscope
