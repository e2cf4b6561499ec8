#pragma once

#include "core/game/level.h"
#include "editor/art/game_art.h"
#include "editor/art/tile_cache.h"
#include "editor/document/legend.h"

#include <QHash>
#include <QImage>

namespace loopscope {

/// A picture at a place, in device pixels.
struct Sprite {
    QImage image;
    QPoint corner;

    QRect rect() const { return {corner, image.size()}; }
    bool operator==(const Sprite& other) const
    {
        return corner == other.corner && image.cacheKey() == other.image.cacheKey();
    }
};

/// The characters behind a level's kinds, where some have looks of their own.
struct LevelArt {
    Plan plan;
    Legend legend;

    static std::optional<LevelArt> of(const Plan& plan, const Legend& legend);
    bool operator==(const LevelArt&) const = default;
};

/// Actors painted once for each pose, so that a frame only copies pixels.
class SpriteCache {
public:
    void setSizes(int cellPixels, Vec playerSize);

    /// `corner` is where the actor's own box starts.
    Sprite actor(Kind kind, QPoint corner, art::Pose pose, bool isGhost = false);
    /// In a look of the user's own, a cell in size and standing where the actor does.
    Sprite ownActor(Kind kind, QPoint corner, char32_t character, const Legend& legend);
    void clear() { m_images.clear(); }
    /// A spark above lava; `age` is 0 to 1.
    Sprite ember(QPoint centre, double age);

private:
    QHash<quint64, QImage> m_images;
    Vec m_playerSize;
    int m_cellPixels = 1;
};

class Scene;
class World;

/// One view of a level, laid out and ready to draw. In device pixels.
struct Pane {
    QRect area;
    QPoint origin; ///< of the level's first cell
    std::vector<Sprite> sprites;
};

/// Turns a world into panes, and draws them. Both cost only what is in view.
class LevelPicture {
public:
    struct Figure {
        const Scene* scene;
        QColor colour;
    };

    LevelPicture();

    void setLevel(const LevelPtr& level, int cellPixels, const std::optional<LevelArt>& art);

    /// The level as the first figure has it, with the others' players as ghosts.
    Pane layOut(const World& world, const QRect& area, const std::vector<Figure>& figures);
    void draw(QPainter& painter, const Pane& pane, const QRect& part);

private:
    void addEmbers(Pane& pane, const QRect& cells, double time);
    void addCoins(Pane& pane, const QRect& cells, const Scene& scene, double wobble);
    void addMovers(Pane& pane, const QRect& cells, const Scene& scene, double time);
    QPoint toPixels(Vec cells) const;
    void paintTiles(QPainter& painter, const QRect& cells, int cellPixels) const;
    bool hasOwnLook(Cell cell) const
    {
        return m_art && m_art->legend.hasOwnLook(m_art->plan.at({cell.x, cell.y}));
    }
    /// For the actor that started in `cell`.
    Sprite actorFrom(Cell cell, Kind kind, QPoint corner, const art::Pose& pose);

    LevelPtr m_level;
    std::optional<LevelArt> m_art;
    char32_t m_playerCharacter = noCell; ///< if it has a look of its own
    int m_cellPixels = 1;
    std::vector<std::size_t> m_uprightMovers; ///< those that keep to a column, in order of column
    TileCache m_tiles;
    SpriteCache m_sprites;
};

} // namespace loopscope
