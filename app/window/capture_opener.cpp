#include "app/window/capture_opener.h"

#include "app/session/following.h"
#include "app/session/session.h"
#include "app/window/actions.h"
#include "core/qt/file_io.h"
#include "core/run/lane_specs.h"

#include <QFileInfo>

namespace loopscope {

CaptureOpener::CaptureOpener(Session& session)
    : ProgressStrip(tr("Loading"), tr("Stop loading")), m_session(session)
{
    connect(this, &ProgressStrip::cancelled, &m_loader, &CaptureLoader::cancelAll);
    connect(&m_loader, &CaptureLoader::progressChanged, this, &CaptureOpener::showProgress);
    connect(&m_loader, &CaptureLoader::failed, this, [this](const QString&, const QString& message) {
        showProblem(window(), message);
        askAboutNext();
    });
    connect(&m_loader, &CaptureLoader::loaded, this, [this](const LoadedFile& file) {
        m_waiting.push_back(file);
        askAboutNext();
    });
    connect(&session, &Session::started, this, [this] {
        if (m_following && m_session.scenario().frames.measured != m_following->frames().measured)
            stopFollowing();
    });
}

CaptureOpener::~CaptureOpener() = default;

void CaptureOpener::load(const QString& path, const CaptureOptions& options, bool overlay)
{
    if (overlay)
        m_toOverlay.insert(path);
    else
        m_toOverlay.remove(path);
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
        // A capture that is to be overlaid waits for the one that it goes on, which may take longer to load.
        const auto isBase = [this](const QString& path) { return !m_toOverlay.contains(path); };
        std::ranges::stable_partition(m_waiting, isBase, &LoadedFile::path);
        if (!isBase(m_waiting.front().path) && std::ranges::any_of(m_loader.pending(), isBase))
            return;
        if (m_waiting.front().run) {
            use(m_waiting.front(), false);
            continue;
        }
        m_isAsking = true;
        auto* dialog = new CaptureDialog(m_waiting.front(),
                                         std::ssize(m_session.scenario().lanes) < limits::lanes, window());
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setEngine(m_lastEngine);
        if (m_toOverlay.contains(m_waiting.front().path))
            dialog->proposeOverlay();
        connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
            if (result == QDialog::Accepted) {
                const CaptureChoice choice = dialog->choice();
                m_lastEngine = playsLoggedSteps(laneOfSpec(choice.loop)) ? m_lastEngine : choice.loop;
                apply(choice, false);
            }
            m_isAsking = false;
            askAboutNext();
        });
        dialog->open();
    }
}

void CaptureOpener::use(const LoadedFile& file, bool overlay, bool keepsLoops)
{
    if (file.run) {
        emit replacingRun();
        m_session.openRecording(std::make_unique<Run>(std::move(*file.run)), QFileInfo(file.path).fileName());
        return;
    }
    if (!file.capture)
        throw fileError(file.path, tr("say which column holds the frame times with --column; it has %1")
                                       .arg(file.columns.join(", ")));
    const Frames frames = file.framesOf(file.capture->chosen);
    apply({frames, keepsLoops ? m_session.scenario().lanes.front().spec() : ownLoopOf(frames), overlay},
          keepsLoops);
}

void CaptureOpener::apply(const CaptureChoice& choice, bool keepsLoops)
{
    const LaneChoice first = m_session.scenario().lanes.front();
    const bool keepsScript = keepsLoops && first.script() != nullptr; // a spec alone does not hold its code
    LaneChoice lane = keepsScript ? first : laneOfSpec(choice.loop);
    if (choice.overlay) {
        lane.ownFrames = choice.frames;
        m_session.addLane(lane);
        return;
    }
    emit replacingRun();
    Scenario scenario = m_session.scenario();
    scenario.frames = choice.frames;
    scenario.load = {};
    if (!keepsLoops)
        scenario.lanes = {lane};
    for (LaneChoice& kept : scenario.lanes) {
        if (playsLoggedSteps(kept) && !kept.ownFrames) // it has the steps of the frames before
            chooseLoop(kept, kept.spec());
    }
    m_session.start(scenario);
}

void CaptureOpener::follow(const QString& path, const CaptureOptions& options, bool keepsLoops,
                           const QString& name)
{
    stopFollowing();
    auto following = std::make_unique<Following>(m_session, path, options, name);
    apply({following->frames()}, keepsLoops);
    m_following = std::move(following);
    connect(m_following.get(), &Following::ended, this, [this] {
        m_session.announce(tr("The input has ended."));
        emit followingEnded();
    });
    connect(m_following.get(), &Following::failed, this, [this](const QString& message) {
        emit followingFailed(message);
        showProblem(window(), message);
    });
}

void CaptureOpener::stopFollowing()
{
    if (std::exchange(m_following, nullptr))
        emit followingDropped();
}

} // namespace loopscope
