#pragma once

#include "editor/art/game_art.h"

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

} // namespace loopscope
