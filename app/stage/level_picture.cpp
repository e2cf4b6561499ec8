#include "app/stage/level_picture.h"

#include "core/run/world.h"
#include "editor/art/level_picture.h"

#include <QPainter>

#include <cmath>
#include <ranges>

namespace loopscope {
namespace {

constexpr int posesInACycle = 12;

int poseIndex(double phase)
{
    return static_cast<int>((phase - std::floor(phase)) * posesInACycle) % posesInACycle;
}

QImage clearImage(int width, int height)
{
    QImage image(width, height, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    return image;
}

} // namespace

std::optional<LevelArt> LevelArt::of(const Plan& plan, const Legend& legend)
{
    const auto hasOwnLook = [&](char32_t character) {
        return legend.hasOwnLook(character) && (legend.isOwn() || legend.kindOf(character));
    };
    return std::ranges::any_of(legend.characters(), hasOwnLook) ? std::optional(LevelArt{plan, legend})
                                                                : std::nullopt;
}

Sprite SpriteCache::ownActor(Kind kind, QPoint corner, char32_t character, const Legend& legend)
{
    QImage& image = m_images[quint64{character} << 32U | 1U << 31U];
    if (image.isNull()) {
        image = clearImage(m_cellPixels, m_cellPixels);
        QPainter painter(&image);
        paintOwnLook(painter, image.rect(), character, legend);
    }
    const Vec size = startBox(kind, {}, m_playerSize).size;
    const double down = kind == Kind::Coin ? (size.y - 1) / 2 : size.y - 1;
    return {image, corner + (QPointF((size.x - 1) / 2, down) * m_cellPixels).toPoint()};
}

void SpriteCache::setSizes(int cellPixels, Vec playerSize)
{
    if (cellPixels != m_cellPixels || playerSize != m_playerSize)
        m_images.clear();
    m_cellPixels = cellPixels;
    m_playerSize = playerSize;
}

Sprite SpriteCache::actor(Kind kind, QPoint corner, art::Pose pose, bool isGhost)
{
    const int index = poseIndex(pose.phase);
    pose.phase = static_cast<double>(index) / posesInACycle;
    const quint64 flags = (pose.facesLeft ? 1 : 0) + (pose.airborne ? 2 : 0) + (isGhost ? 4 : 0);
    QImage& image =
        m_images[quint64{pose.colour.rgb()} << 32U | flags << 16U | static_cast<quint64>(kind) << 8U | index];
    const int margin = static_cast<int>(std::ceil(art::actorMargin * m_cellPixels));
    if (image.isNull()) {
        const Vec size = startBox(kind, {}, m_playerSize).size * m_cellPixels;
        image =
            clearImage(static_cast<int>(size.x) + 1 + 2 * margin, static_cast<int>(size.y) + 1 + 2 * margin);
        QPainter painter(&image);
        art::paintActor(painter, kind, QRectF(margin, margin, size.x, size.y), pose);
        if (isGhost) {
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(image.rect(), QColor(0, 0, 0, 170));
        }
    }
    return {image, corner - QPoint(margin, margin)};
}

Sprite SpriteCache::ember(QPoint centre, double age)
{
    const int index = poseIndex(age);
    QImage& image = m_images[static_cast<quint64>(index)];
    if (image.isNull()) {
        const int size = std::max(2, m_cellPixels / 5);
        image = clearImage(size, size);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(255, 220 - 10 * index, 90, 240 - 20 * index));
        painter.drawEllipse(image.rect());
    }
    return {image, centre - image.rect().center()};
}

LevelPicture::LevelPicture()
    : m_tiles([this](QPainter& painter, const QRect& cells, int cellPixels) {
          paintTiles(painter, cells, cellPixels);
      })
{
}

void LevelPicture::paintTiles(QPainter& painter, const QRect& cells, int cellPixels) const
{
    art::paintTiles(painter, cells, cellPixels,
                    [this](int x, int y) { return hasOwnLook({x, y}) ? Kind::Empty : m_level->at(x, y); });
    if (m_art)
        paintOwnLooks(painter, cells, cellPixels, m_art->plan, m_art->legend, false);
    // What lies outside the grid is real, but it is not the level.
    const QRect grid(-cells.topLeft() * cellPixels, QSize(m_level->width(), m_level->height()) * cellPixels);
    for (const QRect& outside : QRegion(QRect(QPoint(), cells.size() * cellPixels)) - grid)
        painter.fillRect(outside, QColor(10, 13, 28, 175));
}

Sprite LevelPicture::actorFrom(Cell cell, Kind kind, QPoint corner, const art::Pose& pose)
{
    return hasOwnLook(cell)
               ? m_sprites.ownActor(kind, corner, m_art->plan.at({cell.x, cell.y}), m_art->legend)
               : m_sprites.actor(kind, corner, pose);
}

void LevelPicture::setLevel(const LevelPtr& level, int cellPixels, const std::optional<LevelArt>& art)
{
    if (art != m_art) {
        m_art = art;
        m_tiles.clear();
        m_sprites.clear();
        const char32_t player = art ? art->legend.characterFor(Kind::Player) : noCell;
        m_playerCharacter = art && art->legend.hasOwnLook(player) ? player : noCell;
    }
    m_cellPixels = cellPixels;
    m_sprites.setSizes(cellPixels, level->playerSize());
    if (level == m_level)
        return;
    m_level = level;
    m_tiles.clear();
    m_uprightMovers.clear();
    const auto movers = level->movers();
    for (std::size_t index = 0; index < movers.size(); ++index) {
        if (!movers[index].movesSideways())
            m_uprightMovers.push_back(index);
    }
    std::ranges::sort(m_uprightMovers, {}, [&](std::size_t index) { return movers[index].cell.x; });
}

QPoint LevelPicture::toPixels(Vec cells) const
{
    constexpr double farAway = 1e8; // a player who has fallen out of the level falls for ever
    return {qRound(std::clamp(cells.x * m_cellPixels, -farAway, farAway)),
            qRound(std::clamp(cells.y * m_cellPixels, -farAway, farAway))};
}

Pane LevelPicture::layOut(const World& world, const QRect& area, const std::vector<Figure>& figures)
{
    const Scene& scene = *figures.front().scene;
    const Vec size{1.0 * area.width() / m_cellPixels, 1.0 * area.height() / m_cellPixels};
    // The run's camera, fitted to this pane, which may have another size or show another lane.
    Camera camera = world.camera();
    const Vec centre = camera.view().centre();
    const Vec levelSize{1.0 * m_level->width(), 1.0 * m_level->height()};
    camera.resize(size);
    camera.centreOn(centre, levelSize);
    camera.follow(scene.drawnPlayer().centre(), levelSize);
    const Vec corner = camera.view().position;

    Pane pane{area, area.topLeft() - toPixels(corner)};
    const QRect cells = QRectF(corner.x, corner.y, size.x, size.y).toAlignedRect().adjusted(-2, -2, 2, 2) &
                        QRect(0, 0, m_level->width(), m_level->height());
    const double wobble = std::lerp(scene.drawnFrom().wobble, scene.drawnTo().wobble, scene.blend());
    addEmbers(pane, cells, wobble / wobbleSpeed);
    addCoins(pane, cells, scene, wobble);
    addMovers(pane, cells, scene, wobble / wobbleSpeed);

    for (const auto& figure : std::views::reverse(figures)) {
        const State& state = figure.scene->drawnTo();
        const Vec position = figure.scene->drawnPlayer().position;
        const art::Pose pose{.facesLeft = state.player.facesLeft,
                             .airborne = std::abs(state.player.velocity.y) > 2,
                             .phase = state.player.velocity.x == 0 ? 0 : position.x / 2.2,
                             .colour = state.status == Status::Lost ? QColor(0x8a4a44) : figure.colour};
        // Rounded once, from the camera, so that a player whom the camera follows does not shimmer.
        const QPoint place = area.topLeft() + toPixels(position - corner);
        pane.sprites.push_back(m_playerCharacter != noCell && figure.scene == &scene
                                   ? m_sprites.ownActor(Kind::Player, place, m_playerCharacter, m_art->legend)
                                   : m_sprites.actor(Kind::Player, place, pose, figure.scene != &scene));
    }
    return pane;
}

void LevelPicture::addEmbers(Pane& pane, const QRect& cells, double time)
{
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        for (int x = cells.left(); x <= cells.right(); ++x) {
            if (m_level->at(x, y) != Kind::Lava || m_level->at(x, y - 1) != Kind::Empty || hasOwnLook({x, y}))
                continue;
            const double cycle = time * 0.6 + (x * 37 + y * 11) % 100 / 100.0;
            const double age = cycle - std::floor(cycle);
            const Vec place{x + 0.5 + 0.3 * std::sin(std::floor(cycle) * 2.4 + x), y - age * 1.1};
            pane.sprites.push_back(m_sprites.ember(pane.origin + toPixels(place), age));
        }
    }
}

void LevelPicture::addCoins(Pane& pane, const QRect& cells, const Scene& scene, double wobble)
{
    for (int y = cells.top(); y <= cells.bottom(); ++y) {
        const std::size_t end = m_level->firstCoinFrom({cells.right() + 1, y});
        for (std::size_t index = m_level->firstCoinFrom({cells.left(), y}); index < end; ++index) {
            const Coin& coin = m_level->coins()[index];
            if (!scene.drawnTo().isTaken(index))
                pane.sprites.push_back(actorFrom(coin.cell, Kind::Coin,
                                                 pane.origin + toPixels(coinBox(coin, wobble).position),
                                                 {.phase = wobble / 10 + coin.cell.x * 0.17}));
        }
    }
}

void LevelPicture::addMovers(Pane& pane, const QRect& cells, const Scene& scene, double time)
{
    const auto movers = m_level->movers();
    const auto add = [&](std::size_t index) {
        const Mover& mover = movers[index];
        const MoverState& now = scene.drawnTo().movers[index];
        const double before = scene.drawnFrom().movers[index].place;
        // A drip that has gone back to its start is not seen on the way.
        const bool jumped = mover.kind == Kind::DrippingLava && now.place < before;
        const Vec position =
            mover.boxAt(std::lerp(before, now.place, jumped ? std::floor(scene.blend()) : scene.blend()))
                .position;
        if (!now.isGone() && QRectF(cells).contains(position.x, position.y + 1))
            pane.sprites.push_back(actorFrom(mover.cell, mover.kind, pane.origin + toPixels(position),
                                             {.facesLeft = now.velocity < 0, .phase = time * 1.8}));
    };
    const std::size_t end = m_level->firstMoverFrom({0, cells.bottom() + 1});
    for (std::size_t index = m_level->firstMoverFrom({0, cells.top()}); index < end; ++index) {
        if (movers[index].movesSideways())
            add(index);
    }
    const auto columnOf = [&](std::size_t index) { return movers[index].cell.x; };
    std::for_each(
        std::ranges::lower_bound(m_uprightMovers, cells.left(), {}, columnOf),
        std::ranges::upper_bound(m_uprightMovers, std::max(cells.right(), cells.left()), {}, columnOf), add);
}

void LevelPicture::draw(QPainter& painter, const Pane& pane, const QRect& part)
{
    const QRect area = pane.area & part;
    if (area.isEmpty())
        return;
    m_tiles.draw(painter, area, pane.origin, m_cellPixels);
    for (const Sprite& sprite : pane.sprites) {
        if (const QRect seen = sprite.rect() & area; !seen.isEmpty())
            painter.drawImage(seen.topLeft(), sprite.image, seen.translated(-sprite.corner));
    }
}

} // namespace loopscope
