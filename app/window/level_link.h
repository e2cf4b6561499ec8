#pragma once

#include "core/run/run_log.h"
#include "core/run/scenario.h"

#include <QObject>
#include <QPolygonF>

namespace loopscope {

struct State;

/// Where the player went in the last attempt that went anywhere, in cells, for the editor to draw.
class PlayerTrail {
public:
    /// Ends the attempt under way, and begins one on the level with this id.
    void begin(int levelId);
    int levelId() const { return m_current.levelId; }
    void follow(const State& state);
    /// Makes the attempt so far the one to draw, unless the player only stood or fell.
    void keep();
    /// The run has jumped, so the points so far do not lead to the next.
    void breakOff() { m_current.points.clear(); }

    /// Empty if the attempt that was kept was on another level.
    QPolygonF on(int levelId) const { return levelId == m_kept.levelId ? m_kept.points : QPolygonF(); }

private:
    struct Attempt {
        int levelId = -1;
        QPolygonF points;
    };

    Attempt m_current;
    Attempt m_kept;
};

class LevelDocument;
class LevelEditor;
class Session;
class StageView;

/// Owns the document's levels as a playlist. It keeps the running game in step with the document, and the
/// editor with the game.
class LevelLink : public QObject {
    Q_OBJECT

public:
    LevelLink(Session& session, const LevelDocument& document, LevelEditor& editor, StageView& stage);

    /// Gives the session the document's levels, in place of any that an experiment or a recording brought.
    void play(const event::Restarted& how);
    /// The same, as a new run of another scenario will need them.
    void giveLevels(int current);
    /// While editing, the game stays on the editor's level.
    void setEditing(bool editing);

    /// Hands the level to the player, from its start or from a cell.
    void playTest(int index, std::optional<Cell> from);
    /// Has the first lane step at this rate, so that play is as it was checked. 0 gives it its own loop back.
    void setCheckedRate(double rate);
    /// Plays a route that wins at `rate` steps a second. The first lane is set to that rate if it has one.
    /// Its first `skipped` seconds are played unseen.
    void watch(int index, double rate, const ScriptPtr& route, double skipped = 0);

    /// False while an experiment's or a recording's levels are played.
    bool isPlayingDocument() const;
    /// The player's path is kept for the editor only while `keeps` holds.
    void setKeepsTrail(std::function<bool()> keeps) { m_keepsTrail = std::move(keeps); }

signals:
    /// By opening a file, or going to a level, or asking to play or watch one.
    void userChoseLevel();
    /// One of the document's levels has started, or started again.
    void attemptBegan();

private:
    LevelPtr playable(int index) const;
    void rebuild();
    void pushLevel(int index);
    void followList(int index);
    void followGame();
    void showTrail();
    void explainLevel();

    Session& m_session;
    const LevelDocument& m_document;
    LevelEditor& m_editor;
    StageView& m_stage;
    PlaylistPtr m_levels;
    std::vector<int> m_ids; ///< of m_levels, in the document
    bool m_editing = false;
    std::optional<std::vector<LaneChoice>> m_lanesBeforeTest;
    std::function<bool()> m_keepsTrail = [] { return true; };
    int m_attempt = 0;
    PlayerTrail m_trail;
};

} // namespace loopscope
