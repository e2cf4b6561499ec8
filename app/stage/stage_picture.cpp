#include "app/stage/stage_picture.h"

#include "app/graphs/graph_style.h"
#include "app/session/transport.h"

#include <QPainter>
#include <QPalette>
#include <QStyle>

namespace loopscope {
namespace {

QColor stageColour(int lane)
{
    static const QPalette night(art::skyColour(), art::skyColour());
    return laneColour(lane, night);
}

void addDifferences(QRegion& changed, const std::vector<Sprite>& before, const std::vector<Sprite>& after)
{
    for (std::size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
        if (index < before.size() && index < after.size() && before[index] == after[index])
            continue;
        changed += (index < before.size() ? before[index].rect() : QRect());
        changed += (index < after.size() ? after[index].rect() : QRect());
    }
}

/// As many columns as make the panes most like the book's view.
std::vector<QRect> splitIntoPanes(const QRect& whole, int count)
{
    const auto scaleWith = [&](int columns) {
        const int rows = (count + columns - 1) / columns;
        return std::min(whole.width() / 4.0 / columns, whole.height() / 3.0 / rows);
    };
    int columns = 1;
    for (int other = 2; other <= count; ++other)
        columns = scaleWith(other) > scaleWith(columns) ? other : columns;
    const int gap = count > 1 ? 2 : 0;
    const QSize size((whole.width() + gap) / columns,
                     (whole.height() + gap) / ((count + columns - 1) / columns));
    std::vector<QRect> panes(count);
    for (int index = 0; index < count; ++index)
        panes[index] = {QPoint(index % columns * size.width(), index / columns * size.height()),
                        size - QSize(gap, gap)};
    return panes;
}

} // namespace

void StagePicture::setCanvas(QSize size, const QFont& font, double pixelRatio)
{
    m_canvas = QRect(QPoint(), size.expandedTo({60, 60}));
    m_captions.setStyle(font, pixelRatio);
}

QRegion StagePicture::layOut(const Transport& transport, const StageOptions& options, const QString& hint)
{
    const World& world = transport.shown();
    const std::vector<Pane> panesBefore = std::exchange(m_panes, {});
    const std::vector<Sprite> overlayBefore = std::exchange(m_overlay, {});
    const std::size_t rowsBefore = std::exchange(m_boxRows, {}).size();
    const bool isSameLevel =
        std::exchange(m_levelShown, world.campaign().level()).lock() == world.campaign().level();

    std::vector<int> lanes;
    for (int lane = 0; lane < std::ssize(world.lanes()); ++lane) {
        if (!options.hiddenLanes[lane] && world.lanes()[lane].scene())
            lanes.push_back(lane);
    }
    if (lanes.empty() && world.leadLane())
        lanes.push_back(*world.leadLane());
    // Once the shared frames are over, a lane that still runs comes to the front, and the view follows it.
    if (world.level() != nullptr && !options.split && world.time() > world.lanes().front().lastFrame().time)
        std::ranges::stable_sort(lanes, {}, [&](int lane) { return !world.lanes()[lane].hasOwnFrames(); });
    if (world.showsBox())
        layOutBoxes(world, transport.laneNames(), lanes);
    else if (world.level() != nullptr)
        layOutLevel(world, transport.laneNames(), options, lanes);
    else
        addCaption(m_captions.banner(tr("Nothing to play"),
                                     world.leadLane() ? options.whyNoLevel
                                                      : tr("No loop runs on the shared frames."),
                                     Qt::white, m_canvas.width() * 9 / 10),
                   m_canvas, Qt::AlignCenter);

    if (const QString state = transportState(transport); !state.isEmpty()) {
        addCaption(m_captions.pill(state, m_canvas.width(), QColor(0xffd447)), m_canvas,
                   Qt::AlignBottom | Qt::AlignHCenter, hint.isEmpty() ? 0 : 1);
    }
    if (!hint.isEmpty())
        addCaption(m_captions.pill(hint, m_canvas.width() - m_captions.lineHeight() / 2), m_canvas,
                   Qt::AlignBottom | Qt::AlignHCenter);

    const auto isStill = [](const Pane& a, const Pane& b) {
        return a.area == b.area && a.origin == b.origin;
    };
    if (!isSameLevel || rowsBefore != m_boxRows.size() || !std::ranges::equal(panesBefore, m_panes, isStill))
        return m_canvas;
    QRegion changed;
    for (std::size_t index = 0; index < m_panes.size(); ++index) {
        constexpr std::size_t tooManyToTrack = 150;
        if (m_panes[index].sprites.size() > tooManyToTrack)
            return m_canvas;
        addDifferences(changed, panesBefore[index].sprites, m_panes[index].sprites);
    }
    for (const auto& [lane, row] : m_boxRows)
        changed += row.track | row.strobe;
    addDifferences(changed, overlayBefore, m_overlay);
    return changed;
}

QString StagePicture::transportState(const Transport& transport)
{
    if (!transport.isPlaying())
        return tr("Paused at frame %L1").arg(transport.shown().latestFrame().number);
    if (transport.speed() != 1)
        return (transport.isInPast() ? tr("Replaying at %1× speed") : tr("%1× speed")).arg(transport.speed());
    return transport.isInPast() ? tr("Replaying") : QString();
}

void StagePicture::layOutLevel(const World& world, const std::vector<LaneName>& names,
                               const StageOptions& options, const std::vector<int>& lanes)
{
    const auto areas = splitIntoPanes(m_canvas, options.split ? static_cast<int>(lanes.size()) : 1);
    const QSize size = areas.front().size();
    // About the book's view, or closer if the whole level fits.
    const Level& level = *world.level();
    const int usual = std::min(size.width() / 26, size.height() / 18);
    const int fitting = std::min(size.width() / level.width(), size.height() / level.height());
    const int cellPixels = std::max(std::clamp(fitting, usual, 2 * usual), 3);
    m_viewCells = {std::max(1.0 * size.width() / cellPixels, 1.0),
                   std::max(1.0 * size.height() / cellPixels, 1.0)};
    static const std::optional<LevelArt> noArt;
    m_level.setLevel(world.campaign().level(), cellPixels,
                     options.levelName.first == world.campaign().index() ? options.art : noArt);

    const bool isAlone = world.lanes().size() == 1;
    for (std::size_t index = 0; index < areas.size(); ++index) {
        const std::vector<int> inPane = options.split ? std::vector{lanes[index]} : lanes;
        std::vector<LevelPicture::Figure> figures(inPane.size());
        std::ranges::transform(inPane, figures.begin(), [&](int lane) {
            return LevelPicture::Figure{&*world.lanes()[lane].scene(),
                                        isAlone ? art::colourOf(Kind::Player) : stageColour(lane)};
        });
        Pane& pane = m_panes.emplace_back(m_level.layOut(world, areas[index], figures));

        const auto coins = static_cast<int>(level.coins().size());
        const bool hasLives =
            world.campaign().mode() == PlayMode::Campaign && inPane.front() == world.leadLane();
        const QImage score = m_captions.score(hasLives ? world.campaign().lives() : -1,
                                              coins - figures.front().scene->state().coinsLeft, coins);
        const bool showsScore = coins > 0 || hasLives;
        // A caption moves to the bottom while the player, who is the last sprite, is under it.
        const auto clearOfPlayer = [&](const QImage& caption, Qt::Alignment side) {
            const QSize reach = caption.size() + QSize(1, 1) * m_captions.lineHeight() / 2;
            const QRect place(
                QPoint(side == Qt::AlignLeft ? pane.area.left() : pane.area.right() - reach.width(),
                       pane.area.top()),
                reach);
            addCaption(caption, pane.area,
                       side |
                           (place.intersects(pane.sprites.back().rect()) ? Qt::AlignBottom : Qt::AlignTop));
        };
        if (showsScore)
            clearOfPlayer(score, Qt::AlignLeft);
        const int room =
            pane.area.width() - (showsScore ? score.width() : 0) - m_captions.lineHeight() * 3 / 4;
        const int current = world.campaign().index();
        const QString name =
            options.levelName.first == current ? options.levelName.second : tr("Level %1").arg(current + 1);
        if (isAlone)
            clearOfPlayer(m_captions.pill(name, room), Qt::AlignRight);
        for (int slot = 0; slot < std::ssize(inPane); ++slot) {
            const Status status = figures[slot].scene->state().status;
            const QString label = status == Status::Playing ? QString("%1")
                                  : status == Status::Won   ? tr("Won · %1")
                                                            : tr("Lost · %1");
            if (!isAlone)
                addCaption(m_captions.pill(
                               label.arg(QString::fromStdString(options.split ? names[inPane[slot]].brief
                                                                              : names[inPane[slot]].whole)),
                               room, figures[slot].colour),
                           pane.area, Qt::AlignTop | Qt::AlignRight, slot);
            if (options.showsPeaks)
                addPeak(pane, world, inPane[slot], slot, cellPixels);
        }
    }
    addVerdict(world);
}

void StagePicture::addPeak(Pane& pane, const World& world, int lane, int slot, int cellPixels)
{
    const double peak = world.lanes()[lane].scene()->peak();
    const double rise = world.level()->playerStart().position.y - peak;
    const int y = pane.origin.y() + qRound(peak * cellPixels);
    QImage line(pane.area.width(), std::max(1, cellPixels / 20), QImage::Format_RGB32);
    line.fill(stageColour(lane));
    pane.sprites.push_back({line, {pane.area.x(), y}});
    const QImage label = m_captions.pill(QString::number(rise, 'f', 2), pane.area.width(), stageColour(lane));
    const int slotWidth = m_captions.lineHeight() * 3;
    pane.sprites.push_back({label, {pane.area.x() + 4 + slot * slotWidth, y - label.height() / 2}});
}

void StagePicture::addVerdict(const World& world)
{
    const Status status = world.leadScene()->state().status;
    const Campaign& campaign = world.campaign();
    if (status == Status::Playing || campaign.mode() == PlayMode::OneLife)
        return;
    const bool isCampaign = campaign.mode() == PlayMode::Campaign;
    QString title = tr("Level cleared");
    QString detail;
    if (status == Status::Won && isCampaign && campaign.isLastLevel()) {
        title = tr("You won!");
        detail = tr("That was the last level.");
    } else if (status == Status::Lost) {
        const int left = campaign.lives() - 1;
        title = isCampaign && left == 0 ? tr("Game over") : tr("Ouch!");
        if (isCampaign)
            detail = left == 0   ? tr("Back to the first level.")
                     : left == 1 ? tr("One life left.")
                                 : tr("%1 lives left.").arg(left);
    }
    const QColor colour(status == Status::Won ? 0x9be8b8 : 0xff8a75);
    const QRect upperPart(0, 0, m_canvas.width(), m_canvas.height() * 2 / 3);
    addCaption(m_captions.banner(title, detail, colour, m_canvas.width() * 9 / 10), upperPart,
               Qt::AlignCenter);
}

void StagePicture::layOutBoxes(const World& world, const std::vector<LaneName>& names,
                               const std::vector<int>& lanes)
{
    const int line = m_captions.lineHeight();
    m_boxTrackLength = boxTrackLength(world, lanes);
    const int room = m_canvas.height() - line * 5 / 2; // the bottom edge has the pause sign and the hint
    const int height = std::min(room / static_cast<int>(lanes.size()), 2 * line + m_canvas.width() / 4);
    int y = (room - height * static_cast<int>(lanes.size())) / 2;
    for (const int lane : lanes) {
        const QRect area(0, std::exchange(y, y + height), m_canvas.width(), height);
        if (m_boxRows.emplace_back(lane, BoxRow(area, line * 5 / 4)).second.isLow) {
            addCaption(m_captions.pill(QString::fromStdString(names[lane].brief), area.width() / 5,
                                       stageColour(lane)),
                       area, Qt::AlignTop | Qt::AlignLeft);
            continue;
        }
        addCaption(m_captions.pill(QString::fromStdString(names[lane].whole), area.width() * 3 / 5,
                                   stageColour(lane)),
                   area, Qt::AlignTop | Qt::AlignLeft);
        const auto& drawn = world.lanes()[lane].scene()->box()->drawn();
        const double x = drawn.empty() ? 0 : drawn.back();
        QString distance = tr("%1 px").arg(x, 0, 'f', 0);
        if (x >= m_boxTrackLength)
            distance = tr("lap %1 · %2").arg(std::floor(x / m_boxTrackLength) + 1).arg(distance);
        addCaption(m_captions.pill(distance, area.width() * 2 / 5), area, Qt::AlignTop | Qt::AlignRight);
    }
}

void StagePicture::addCaption(const QImage& image, const QRect& within, Qt::Alignment alignment, int line)
{
    const int margin = m_captions.lineHeight() / 4;
    const int shift =
        line * (m_captions.lineHeight() + margin / 2) * (alignment.testFlag(Qt::AlignBottom) ? -1 : 1);
    const QRect place = QStyle::alignedRect(Qt::LeftToRight, alignment, image.size(),
                                            within.adjusted(margin, margin, -margin, -margin));
    m_overlay.push_back({image, place.topLeft() + QPoint(0, shift)});
}

void StagePicture::draw(QPainter& painter, const World& world, const QRect& part)
{
    QRegion bare(part);
    for (const Pane& pane : m_panes) {
        m_level.draw(painter, pane, part);
        bare -= pane.area;
    }
    for (const QRect& rect : bare)
        painter.fillRect(rect, art::skyColour().darker(m_panes.empty() ? 100 : 200));
    for (const auto& [lane, row] : m_boxRows) {
        constexpr double framesInStrobe = 36;
        const double hz =
            world.lanes().front().frames().nominalHz() > 0 ? world.lanes().front().frames().nominalHz() : 60;
        const double span =
            std::max(std::abs(world.leadScene()->box()->positionAt(framesInStrobe / hz)), 1.0);
        if (row.area.intersects(part))
            drawBoxRow(painter, row, *world.lanes()[lane].scene(), stageColour(lane), m_boxTrackLength, span);
    }
    for (const Sprite& sprite : m_overlay) {
        if (sprite.rect().intersects(part))
            painter.drawImage(sprite.corner, sprite.image);
    }
}

} // namespace loopscope
