#include "app/window/capture_opener.h"

#include "app/captures/capture_follower.h"
#include "app/session/session.h"
#include "app/window/actions.h"
#include "core/findings/findings.h"
#include "core/qt/file_io.h"

#include <QFileInfo>

namespace loopscope {

namespace {

constexpr std::size_t framesToJudgeDisplay = 180;

} // namespace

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
        if (!m_session.scenario().frames.arrivesLate())
            m_follower.reset();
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
                m_lastEngine = choice.loop;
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
    apply({file.framesOf(file.capture->chosen), keepsLoops ? m_session.scenario().lanes.front().loop : "",
           overlay, file.loggedStepsOf(file.capture->chosen)},
          keepsLoops);
}

void CaptureOpener::apply(const CaptureChoice& choice, bool keepsLoops)
{
    LaneChoice lane{.loop = choice.loop, .givenSteps = choice.loop.empty() ? choice.loggedSteps : nullptr};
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
        if (kept.givenSteps && !kept.ownFrames) // they were the steps of the frames before
            kept.givenSteps = choice.loggedSteps;
    }
    m_session.start(scenario);
}

void CaptureOpener::extendFollowed(const Measurements& arrived)
{
    const std::size_t before = m_followed->deltas.size();
    const bool wasSound = m_followed->times.isSound();
    std::int64_t bytes = 0;
    for (const Channel& channel : m_followed->channels)
        bytes += channel.values.bytesUsed();
    if (bytes > limits::channelBytes)
        warnOfFollowed(tr("its channels have reached the limit of %1 MiB, so only those of the CPU, the GPU "
                          "and the game's costs go on")
                           .arg(limits::channelBytes >> 20));
    m_followed->append(arrived, 0, std::ssize(arrived.deltas), bytes <= limits::channelBytes);
    while (m_followedStarts && m_followedStarts->size() < m_followed->deltas.size())
        m_followedStarts->push_back(m_followed->startDelta(std::ssize(*m_followedStarts)));
    if (m_followed->deltas.size() >= framesToJudgeDisplay &&
        (before < framesToJudgeDisplay || wasSound != m_followed->times.isSound()))
        settleFollowedDisplay();
    m_session.transport().framesArrived();
}

void CaptureOpener::settleFollowedDisplay()
{
    warnOfFollowed(frameGenerationWarning(*m_followed));
    if (m_followed->times.shownFrames() > 0 && !m_followed->times.isSound())
        warnOfFollowed(displayTimesWarning(m_followed->times));
    m_session.edit([this](Scenario& scenario) {
        Frames& frames = scenario.frames;
        if (frames.measured != m_followed || frames.shownOn().basis == LaneDisplay::Given)
            return;
        if (frames.useMeasuredDisplay()) {
            frames.starts = m_followedStarts;
        } else if (const double hz = guessDisplayOf(*m_followed); hz > 0 || frames.displayTimes) {
            frames.giveDisplay(hz);
            frames.isDisplayGuessed = true;
        }
    });
}

void CaptureOpener::warnOfFollowed(const QString& warning)
{
    constexpr std::size_t mostKept = 20;
    std::vector<std::string>& warnings = m_followed->warnings;
    if (warning.isEmpty() || std::ranges::count(warnings, warning.toStdString()) > 0)
        return;
    if (warnings.size() < mostKept)
        warnings.push_back(warning.toStdString());
    m_session.announce(warning);
}

void CaptureOpener::follow(const QString& path, const CaptureOptions& options, bool keepsLoops)
{
    m_followed = std::make_shared<Measurements>();
    m_followed->times.shareWhileGrowing();
    m_followedStarts = options.readsStarts == false ? nullptr : std::make_shared<Deltas>();
    Frames frames = Frames::of(
        Frames::Followed, (path == "-" ? tr("Standard input") : QFileInfo(path).fileName()).toStdString(),
        m_followed);
    frames.budget = options.budget;
    apply({frames}, keepsLoops);

    m_follower = std::make_unique<CaptureFollower>(path, options);
    connect(m_follower.get(), &CaptureFollower::framesArrived, this, &CaptureOpener::extendFollowed);
    connect(m_follower.get(), &CaptureFollower::warned, this, &CaptureOpener::warnOfFollowed);
    connect(m_follower.get(), &CaptureFollower::ended, this, [this] {
        if (m_followed->deltas.size() < framesToJudgeDisplay)
            settleFollowedDisplay();
        m_session.announce(tr("The input has ended."));
    });
    connect(m_follower.get(), &CaptureFollower::failed, this, [this](const QString& message) {
        emit followingFailed(message);
        showProblem(window(), message);
    });
}

} // namespace loopscope
