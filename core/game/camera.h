#pragma once

#include "core/game/geometry.h"

namespace loopscope {

/// The part of a level that is in view.
class Camera {
public:
    /// In cells. Until this is called, the view is as large as the book's.
    void resize(Vec size) { m_view.size = size; }
    const Box& view() const { return m_view; }

    /// Moves only if `target` is within a third of the view's width of an edge, and never past the level's
    /// edges. A level smaller than the view is centred.
    void follow(Vec target, Vec levelSize);
    void centreOn(Vec target, Vec levelSize);

private:
    Box m_view{{}, {30, 22.5}};
};

} // namespace loopscope
