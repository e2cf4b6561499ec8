#pragma once

namespace loopscope {

/// In cells; y grows downward.
struct Vec {
    double x = 0;
    double y = 0;

    friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec operator*(Vec a, double factor) { return {a.x * factor, a.y * factor}; }
    bool operator==(const Vec&) const = default;
};

struct Cell {
    int x = 0;
    int y = 0;

    bool operator==(const Cell&) const = default;
};

struct Box {
    Vec position; ///< of the top left corner
    Vec size;

    constexpr Vec centre() const { return position + size * 0.5; }

    /// Strictly: a shared edge does not count.
    constexpr bool overlaps(const Box& other) const
    {
        return position.x + size.x > other.position.x && position.x < other.position.x + other.size.x &&
               position.y + size.y > other.position.y && position.y < other.position.y + other.size.y;
    }
};

constexpr Vec blended(Vec from, Vec to, double fraction)
{
    return to * fraction + from * (1 - fraction);
}

} // namespace loopscope
