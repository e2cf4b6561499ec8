#include "app/window/program_recorder.h"

#include "app/panels/plain_label.h"
#include "app/panels/record_dialog.h"
#include "app/session/session.h"
#include "app/window/actions.h"
#include "app/window/capture_opener.h"

#include <QBoxLayout>
#include <QToolButton>

namespace loopscope {

ProgramRecorder::ProgramRecorder(Session& session, CaptureOpener& captures, QWidget* window)
    : m_session(session),
      m_captures(captures),
      m_action(makeAction(window, tr("Recor&d a Program…"),
                          tr("Start a game, and graph its frames as it runs"), {}, [this] { ask(); })),
      m_label(makePlainLabel())
{
    m_label->setWordWrap(false);
    auto* stop = new QToolButton;
    stop->setObjectName("stopRecording");
    stop->setText(tr("Stop"));
    stop->setToolTip(tr("End the program, and keep its frames"));
    connect(stop, &QToolButton::clicked, this, [this] {
        if (m_program)
            m_program->stop();
    });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_label);
    layout->addWidget(stop);
    hide();

    m_watch.setInterval(std::chrono::seconds(1));
    connect(&m_watch, &QTimer::timeout, this, &ProgramRecorder::watch);
    connect(&captures, &CaptureOpener::followingEnded, this, &ProgramRecorder::explainEnd);
    connect(&captures, &CaptureOpener::followingDropped, this, [this] {
        m_hadFrames = hasFrames();
        if (std::exchange(m_log, nullptr))
            m_program->dropLog();
        present();
    });
}

ProgramRecorder::~ProgramRecorder() = default;

bool ProgramRecorder::hasFrames() const
{
    return m_log ? !m_log->deltas.empty() : m_hadFrames;
}

void ProgramRecorder::ask()
{
    if (const QString why = RecordOrder::whyImpossible(); !why.isEmpty()) {
        showProblem(window(), why);
        return;
    }
    auto* dialog = new RecordDialog(m_asked, window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        m_asked = dialog->state();
        try {
            record(dialog->order());
        } catch (const InputError& error) {
            showProblem(window(), QString::fromUtf8(error.what()));
        }
    });
    dialog->open();
}

void ProgramRecorder::record(const RecordOrder& order, bool keepsLoops)
{
    if (m_log)
        m_captures.stopFollowing();
    m_program.reset();
    present();
    m_program = std::make_unique<RecordedProgram>(order);
    connect(m_program.get(), &RecordedProgram::finished, this, &ProgramRecorder::present);
    m_name = order.name;
    m_captures.follow(m_program->logPath(), {.namesFlags = false}, keepsLoops, m_name);
    m_log = m_session.scenario().frames.measured;
    m_silentSeconds = 0;
    m_watch.start();
    present();
}

void ProgramRecorder::watch()
{
    if (!m_log || !m_program->isRunning()) {
        m_watch.stop();
        return;
    }
    m_silentSeconds =
        std::exchange(m_framesSeen, m_log->deltas.size()) == m_framesSeen ? m_silentSeconds + 1 : 0;
    constexpr int patience = 5;
    if (m_silentSeconds == patience && !hasFrames())
        m_session.announce(tr(
            "No frames yet. The program may still be loading; if it is not, Stop says what may be wrong."));
    present();
}

void ProgramRecorder::present()
{
    m_label->setText(
        (!m_log                 ? tr("%1 is still running")
         : m_silentSeconds >= 2 ? tr("Recording %2: no frame for %1 s").arg(m_silentSeconds)
                                : tr("Recording %1"))
            .arg(fontMetrics().elidedText(m_name, Qt::ElideMiddle, 14 * fontMetrics().height())));
    setVisible(m_program && m_program->isRunning());
}

void ProgramRecorder::explainEnd()
{
    if (!m_log)
        return;
    QStringList remarks;
    std::ranges::transform(m_log->warnings, std::back_inserter(remarks), QString::fromStdString);
    if (hasFrames()) {
        m_session.announce(remarks.isEmpty()
                               ? tr("%1 has ended. File › Save Recording keeps its frames.").arg(m_name)
                               : remarks.join("; "));
        return;
    }
    const QString message =
        remarks.isEmpty() ? tr("%1: no frames were recorded").arg(m_name) : remarks.join("\n\n");
    emit failed(message);
    showProblem(window(), message);
}

} // namespace loopscope
