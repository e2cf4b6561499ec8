#include "core/game/camera.h"

#include <algorithm>

namespace loopscope {
namespace {

double followOnAxis(double start, double extent, double margin, double target, double levelExtent)
{
    if (levelExtent <= extent)
        return (levelExtent - extent) / 2;
    return std::clamp(std::clamp(start, target + margin - extent, target - margin), 0.0,
                      levelExtent - extent);
}

} // namespace

void Camera::follow(Vec target, Vec levelSize)
{
    auto& [position, size] = m_view;
    const double margin = size.x / 3;
    // In a view wider than the book's, the upper and lower margins would cross.
    const double verticalMargin = std::min(margin, size.y * 4 / 9);
    position = {followOnAxis(position.x, size.x, margin, target.x, levelSize.x),
                followOnAxis(position.y, size.y, verticalMargin, target.y, levelSize.y)};
    // Under an open top the player may be above the grid.
    position.y = std::min(position.y, target.y - std::min(0.75, verticalMargin));
}

void Camera::centreOn(Vec target, Vec levelSize)
{
    m_view.position = target - m_view.size * 0.5;
    follow(target, levelSize);
}

} // namespace loopscope
