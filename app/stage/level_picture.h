#pragma once

#include "app/stage/sprite_cache.h"
#include "core/game/level.h"
#include "editor/view/tile_cache.h"

namespace loopscope {

class Lane;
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
        const Lane* lane;
        QColor colour;
    };

    LevelPicture();

    void setLevel(const LevelPtr& level, int cellPixels);

    /// The level as the first figure has it, with the others' players as ghosts.
    Pane layOut(const World& world, const QRect& area, const std::vector<Figure>& figures);
    void draw(QPainter& painter, const Pane& pane, const QRect& part);

private:
    void addEmbers(Pane& pane, const QRect& cells, double time);
    void addCoins(Pane& pane, const QRect& cells, const Lane& lane, double wobble);
    void addMovers(Pane& pane, const QRect& cells, const Lane& lane, double time);
    QPoint toPixels(Vec cells) const;

    LevelPtr m_level;
    int m_cellPixels = 1;
    std::vector<std::size_t> m_uprightMovers; ///< those that keep to a column, in order of column
    TileCache m_tiles;
    SpriteCache m_sprites;
};

} // namespace loopscope
