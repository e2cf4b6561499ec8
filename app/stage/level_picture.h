#pragma once

#include "core/game/level.h"
#include "editor/art/game_art.h"
#include "editor/art/tile_cache.h"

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

/// Actors painted once for each pose, so that a frame only copies pixels.
class SpriteCache {
public:
    void setCellPixels(int pixels);

    /// `corner` is where the actor's own box starts.
    Sprite actor(Kind kind, QPoint corner, art::Pose pose, bool isGhost = false);
    /// A spark above lava; `age` is 0 to 1.
    Sprite ember(QPoint centre, double age);

private:
    QHash<quint64, QImage> m_images;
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

    void setLevel(const LevelPtr& level, int cellPixels);

    /// The level as the first figure has it, with the others' players as ghosts.
    Pane layOut(const World& world, const QRect& area, const std::vector<Figure>& figures);
    void draw(QPainter& painter, const Pane& pane, const QRect& part);

private:
    void addEmbers(Pane& pane, const QRect& cells, double time);
    void addCoins(Pane& pane, const QRect& cells, const Scene& scene, double wobble);
    void addMovers(Pane& pane, const QRect& cells, const Scene& scene, double time);
    QPoint toPixels(Vec cells) const;

    LevelPtr m_level;
    int m_cellPixels = 1;
    std::vector<std::size_t> m_uprightMovers; ///< those that keep to a column, in order of column
    TileCache m_tiles;
    SpriteCache m_sprites;
};

} // namespace loopscope
