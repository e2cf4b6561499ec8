#pragma once

#include "app/window/player_trail.h"
#include "core/run/event.h"

#include <QObject>

namespace loopscope {

class LevelDocument;
class LevelEditor;
class Session;
class StageView;

/// Keeps the running game in step with the document, and the editor with the game.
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
    /// Plays a route that wins at `rate` steps a second. The first lane is set to that rate if it has one.
    void watch(int index, double rate, const ScriptPtr& route);

    /// Each level plays itself, until a key is pressed.
    void setAutoplay(bool on);
    void useRoute(int index, double rate, const ScriptPtr& route);

signals:
    void routeWanted(int index, double rate);

private:
    LevelPtr playable(int index) const;
    bool isPlayingDocument() const;
    void rebuild();
    void pushLevel(int index);
    void followList(int index);
    void followGame();
    void showTrail();
    void explainLevel();
    double leadRate() const;

    Session& m_session;
    const LevelDocument& m_document;
    LevelEditor& m_editor;
    StageView& m_stage;
    PlaylistPtr m_levels;
    std::vector<int> m_ids; ///< of m_levels, in the document
    bool m_editing = false;
    bool m_autoplay = false;
    double m_routeRate = 0;
    int m_attempt = 0;
    PlayerTrail m_trail;
};

} // namespace loopscope
