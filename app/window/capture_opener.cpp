#include "app/window/capture_opener.h"

#include "app/captures/capture_follower.h"
#include "app/session/session.h"
#include "app/window/actions.h"
#include "core/findings/findings.h"
#include "core/qt/file_io.h"

#include <QFileInfo>

namespace loopscope {

CaptureOpener::CaptureOpener(Session& session)
    : ProgressStrip(tr("Loading"), tr("Stop loading")), m_session(session)
{
    connect(this, &ProgressStrip::cancelled, &m_loader, &CaptureLoader::cancelAll);
    connect(&m_loader, &CaptureLoader::progressChanged, this, &CaptureOpener::showProgress);
    connect(&m_loader, &CaptureLoader::failed, this,
            [this](const QString&, const QString& message) { showProblem(window(), message); });
    connect(&m_loader, &CaptureLoader::loaded, this, [this](const LoadedFile& file) {
        m_waiting.push_back(file);
        askAboutNext();
    });
    connect(&session, &Session::started, this, [this] {
        if (!m_session.scenario().frames.arrivesLate())
            m_follower.reset();
    });
}

CaptureOpener::~CaptureOpener() = default;

void CaptureOpener::load(const QString& path, const CaptureOptions& options)
{
    m_loader.load(path, options);
}

void CaptureOpener::showProgress()
{
    const QStringList pending = m_loader.pending();
    const QString text =
        pending.size() > 1 ? tr("%1 files").arg(pending.size()) : QFileInfo(pending.value(0)).fileName();
    present(text, m_loader.percentDone());
}

void CaptureOpener::askAboutNext()
{
    for (; !m_isAsking && !m_waiting.empty(); m_waiting.pop_front()) {
        if (m_waiting.front().run) {
            use(m_waiting.front(), false);
            continue;
        }
        m_isAsking = true;
        auto* dialog = new CaptureDialog(m_waiting.front(),
                                         std::ssize(m_session.scenario().lanes) < limits::lanes, window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setEngine(m_lastEngine);
        dialog->setKeptLoop(m_session.scenario().lanes.front().loop);
        connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
            if (result == QDialog::Accepted)
                apply(dialog->choice());
            m_isAsking = false;
            askAboutNext();
        });
        dialog->open();
    }
}

void CaptureOpener::use(const LoadedFile& file, bool overlay)
{
    if (file.run) {
        emit replacingRun();
        m_session.openRecording(std::make_unique<Run>(std::move(*file.run)), QFileInfo(file.path).fileName());
        return;
    }
    if (!file.capture)
        throw fileError(file.path, tr("say which column holds the frame times with --column; it has %1")
                                       .arg(file.columns.join(", ")));
    CaptureChoice choice = CaptureChoice::proposed(file, file.capture->chosen);
    choice.overlay = overlay;
    apply(choice);
}

void CaptureOpener::apply(const CaptureChoice& choice)
{
    const Frames& frames = choice.frames;
    m_lastEngine = choice.engine.value_or(m_lastEngine);
    if (choice.overlay) {
        m_session.addLane({choice.engine.value_or(m_session.scenario().lanes.front().loop), frames});
        return;
    }
    emit replacingRun();
    Scenario scenario = m_session.scenario();
    scenario.frames = frames;
    scenario.load = {};
    scenario.lanes.front().loop = choice.engine.value_or(scenario.lanes.front().loop);
    m_session.start(scenario);
}

void CaptureOpener::follow(const QString& path, const CaptureOptions& options)
{
    emit replacingRun();
    const auto deltas = std::make_shared<Deltas>();
    Scenario scenario = m_session.scenario();
    scenario.frames = {.kind = Frames::Followed,
                       .deltas = deltas,
                       .name =
                           (path == "-" ? tr("Standard input") : QFileInfo(path).fileName()).toStdString()};
    scenario.load = {};
    m_session.start(scenario);

    Transport* transport = &m_session.transport();
    m_follower = std::make_unique<CaptureFollower>(path, options);
    connect(m_follower.get(), &CaptureFollower::framesArrived, transport,
            [this, transport, deltas](const Deltas& arrived) {
                constexpr std::size_t enoughToGuess = 180;
                const bool wasTooShort = deltas->size() < enoughToGuess;
                deltas->insert(deltas->end(), arrived.begin(), arrived.end());
                if (const double hz =
                        wasTooShort && deltas->size() >= enoughToGuess ? guessDisplay(*deltas) : 0;
                    hz > 0)
                    m_session.edit([hz](Scenario& followed) { followed.frames.givenDisplayHz = hz; });
                transport->framesArrived();
            });
    connect(m_follower.get(), &CaptureFollower::warned, &m_session, &Session::announce);
    connect(m_follower.get(), &CaptureFollower::ended, transport,
            [this] { m_session.announce(tr("The input has ended.")); });
    connect(m_follower.get(), &CaptureFollower::failed, this, [this](const QString& message) {
        emit followingFailed(message);
        showProblem(window(), message);
    });
}

} // namespace loopscope
