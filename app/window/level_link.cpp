#include "app/window/level_link.h"

#include "app/session/session.h"
#include "app/stage/stage_view.h"
#include "core/game/state.h"
#include "core/loop/registry.h"
#include "core/run/lane_specs.h"
#include "core/time/units.h"
#include "editor/document/level_document.h"
#include "editor/view/level_editor.h"

#include <QRectF>

namespace loopscope {

void PlayerTrail::begin(int levelId)
{
    keep();
    m_current = {levelId, {}};
}

void PlayerTrail::follow(const State& state)
{
    constexpr qsizetype mostPoints = 20'000;
    const Vec centre = state.player.box().centre();
    const QPointF point(centre.x, centre.y);
    QPolygonF& points = m_current.points;
    const bool hasMoved = points.isEmpty() || (points.last() - point).manhattanLength() > 0.1;
    if (hasMoved && points.size() < mostPoints && state.status == Status::Playing)
        points << point;
}

void PlayerTrail::keep()
{
    if (m_current.points.boundingRect().width() > 0.5)
        m_kept = m_current;
}

LevelLink::LevelLink(Session& session, const LevelDocument& document, LevelEditor& editor, StageView& stage)
    : QObject(&editor), m_session(session), m_document(document), m_editor(editor), m_stage(stage)
{
    connect(&document, &LevelDocument::loaded, this, [this] {
        emit userChoseLevel();
        m_trail = {};
        rebuild();
        play({.mode = m_editing ? PlayMode::Practice : PlayMode::Campaign});
    });
    connect(&document, &LevelDocument::levelChanged, this, [this](int index) {
        constexpr int quickToRebuild = 100'000; // cells; a larger level waits for the end of the stroke
        if (m_document.plan(index).width() * m_document.plan(index).height() <= quickToRebuild)
            pushLevel(index);
    });
    connect(&document, &LevelDocument::statusChanged, this, &LevelLink::explainLevel);
    connect(&session, &Session::started, this, &LevelLink::explainLevel);
    connect(&document, &LevelDocument::levelSettled, this, &LevelLink::pushLevel);
    connect(&document, &LevelDocument::listChanged, this, &LevelLink::followList);
    connect(&document, &LevelDocument::rulesChanged, this, [this] {
        const bool wasPlaying = isPlayingDocument();
        rebuild();
        if (wasPlaying)
            giveLevels(m_session.run().now().campaign().index());
    });
    connect(&editor, &LevelEditor::currentIndexChanged, this, [this] {
        // The editor hears of a changed list first; followList() is still to come.
        if (std::ranges::equal(m_ids, m_document.levels(), {}, {}, &LevelEntry::id))
            setEditing(m_editing);
    });
    const auto breakTrail = [this] { m_trail.breakOff(); };
    connect(&session, &Session::started, this, breakTrail);
    connect(&session.transport(), &Transport::wasCut, this, breakTrail);
    connect(&session.transport(), &Transport::moved, this, &LevelLink::followGame);
    rebuild();
}

LevelPtr LevelLink::playable(int index) const
{
    try {
        return m_document.level(index);
    } catch (const InputError&) {
        return nullptr; // explainLevel() says why, when it is the one to play
    }
}

bool LevelLink::isPlayingDocument() const
{
    return m_session.run().now().campaign().levels() == m_levels;
}

void LevelLink::rebuild()
{
    Playlist levels(m_document.count());
    m_ids.clear();
    for (int index = 0; index < m_document.count(); ++index) {
        levels[index] = playable(index);
        m_ids.push_back(m_document.levels()[index].id);
    }
    m_levels = std::make_shared<const Playlist>(std::move(levels));
}

void LevelLink::giveLevels(int current)
{
    m_session.setLevels(m_levels, std::min(current, m_document.count() - 1));
    explainLevel();
}

void LevelLink::play(const event::Restarted& how)
{
    giveLevels(how.level);
    m_session.playLevel(how);
}

void LevelLink::pushLevel(int index)
{
    if (index >= std::ssize(*m_levels))
        return;
    const bool wasPlaying = isPlayingDocument();
    Playlist levels = *m_levels;
    levels[index] = playable(index);
    if (levels != *m_levels)
        m_levels = std::make_shared<const Playlist>(std::move(levels));
    if (wasPlaying && !isPlayingDocument())
        giveLevels(m_session.run().now().campaign().index());
    explainLevel();
}

void LevelLink::followList(int index)
{
    const bool wasPlaying = isPlayingDocument();
    rebuild();
    if (!wasPlaying)
        return;
    const Campaign& campaign = m_session.run().now().campaign();
    const auto found = std::ranges::find(*m_levels, campaign.level());
    if (campaign.level() && found != m_levels->end())
        giveLevels(static_cast<int>(found - m_levels->begin()));
    else
        play({.level = index, .mode = campaign.mode()});
    setEditing(m_editing);
}

void LevelLink::setEditing(bool editing)
{
    // Asked afresh each time, since choosing a level can replace the run.
    const auto campaign = [this] { return m_session.run().now().campaign(); };
    const bool wasEditing = std::exchange(m_editing, editing);
    if (editing && !wasEditing && isPlayingDocument()) {
        m_trail.keep();
        m_editor.setCurrentIndex(campaign().index());
    }
    showTrail();
    const int index = m_editor.currentIndex();
    const PlayMode mode = editing ? PlayMode::Practice : PlayMode::Campaign;
    const bool isThere = isPlayingDocument() && campaign().index() == index && campaign().mode() == mode;
    if (wasEditing && !editing)
        m_session.restoreWholeCapture();
    // A capture that is being looked through is not cut short just because the page changed.
    if (isThere || (!editing && !wasEditing) || m_session.scenario().frames.runsAtOnce())
        return;
    emit userChoseLevel();
    const bool wasPaused = !m_session.transport().isPlaying();
    play({.level = index, .mode = mode});
    if (wasPaused)
        m_session.transport().pause();
}

void LevelLink::explainLevel()
{
    StageOptions options = m_stage.options();
    options.whyNoLevel.clear();
    const Campaign& campaign = m_session.run().now().campaign();
    const bool isListed = isPlayingDocument() && campaign.index() < m_document.count();
    options.levelName =
        isListed ? std::pair(campaign.index(), m_document.name(campaign.index())) : StageOptions().levelName;
    options.art = isListed
                      ? LevelArt::of(m_document.plan(campaign.index()), m_document.legend(campaign.index()))
                      : std::nullopt;
    try {
        if (!campaign.level() && isListed)
            m_document.level(campaign.index());
    } catch (const InputError& error) {
        options.whyNoLevel = QString::fromUtf8(error.what());
    }
    if (options.whyNoLevel != m_stage.options().whyNoLevel || options.art != m_stage.options().art ||
        options.levelName != m_stage.options().levelName)
        m_stage.setOptions(options);
}

void LevelLink::playTest(int index, std::optional<Cell> from)
{
    emit userChoseLevel();
    if (!m_session.scenario().hasLoop())
        m_session.addLane({});
    play({.level = std::min(index, m_document.count() - 1), .mode = PlayMode::Practice, .from = from});
}

void LevelLink::setCheckedRate(double rate)
{
    StageOptions options = m_stage.options();
    options.isInEditor = rate > 0;
    m_stage.setOptions(options);
    if (rate == 0) {
        m_trail.keep();
        showTrail();
    }
    m_session.edit([&](Scenario& scenario) {
        if (rate > 0) {
            m_lanesBeforeTest = scenario.lanes;
            scenario.lanes.resize(1);
            chooseLoop(scenario.lanes.front(),
                       QString("fixed:rate=%1,interpolate=on").arg(rate).toStdString());
        } else if (m_lanesBeforeTest) {
            scenario.lanes = *std::exchange(m_lanesBeforeTest, std::nullopt);
        }
    });
}

void LevelLink::watch(int index, double rate, const ScriptPtr& route, double skipped)
{
    emit userChoseLevel();
    m_session.transport().goLive();
    m_session.edit([rate](Scenario& scenario) {
        const std::string& loop = scenario.lanes.front().loop;
        LoopSpec spec = LoopSpec::parse(loop.empty() ? LaneChoice().loop : loop);
        if (spec.settings.find("rate") != nullptr)
            spec.settings.set("rate", rate);
        chooseLoop(scenario.lanes.front(), spec.text());
    });
    play({.level = index,
          .mode = PlayMode::Practice,
          .script = route,
          .headStart =
              skipped > 0 ? std::optional(event::HeadStart{rate, fromSeconds(skipped)}) : std::nullopt});
    if (const Level* level = m_session.shown().level();
        level != nullptr && skipped * rate > static_cast<double>(event::HeadStart::mostStepsOn(*level)))
        m_session.announce(tr("The jump is too far along to skip to, so the route starts earlier."));
}

void LevelLink::followGame()
{
    const World& world = m_session.run().now();
    if (m_session.transport().isInPast() || world.level() == nullptr || !isPlayingDocument())
        return;
    const bool isNewAttempt = std::exchange(m_attempt, world.attempt()) != world.attempt();
    if (const int id = m_ids.at(world.campaign().index()); isNewAttempt || id != m_trail.levelId()) {
        m_trail.begin(id);
        showTrail();
    }
    if (m_keepsTrail())
        m_trail.follow(world.leadScene()->state());
    if (isNewAttempt) {
        explainLevel();
        emit attemptBegan(); // last, since whoever hears it may replace the run
    }
}

void LevelLink::showTrail()
{
    const auto shown = static_cast<std::size_t>(m_editor.currentIndex());
    m_editor.setTrail(shown < m_ids.size() ? m_trail.on(m_ids[shown]) : QPolygonF());
}

} // namespace loopscope
