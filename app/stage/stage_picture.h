#pragma once

#include "app/stage/box_picture.h"
#include "app/stage/captions.h"
#include "app/stage/level_picture.h"
#include "core/run/lane_names.h"

#include <QCoreApplication>

#include <bitset>

namespace loopscope {

class Transport;

struct StageOptions {
    bool split = false;      ///< a pane for each lane, not ghosts in one
    bool showsPeaks = false; ///< a line at the highest that each player has been
    bool isInEditor = false; ///< it has the whole Edit page, which Esc gives back
    std::bitset<8> hiddenLanes;
    QString whyNoLevel;
    std::pair<int, QString> levelName{-1, {}}; ///< an index, and what the document calls that level
    std::optional<LevelArt> art;               ///< of that level
};

/// All that the stage shows of one frame, in device pixels. It is laid out first and drawn later, so that two
/// frames can be compared to find what changed.
class StagePicture {
    Q_DECLARE_TR_FUNCTIONS(StagePicture)

public:
    void setCanvas(QSize size, const QFont& font, double pixelRatio);

    /// `hint` is a line for the bottom edge. Returns the parts that differ from the last layout.
    QRegion layOut(const Transport& transport, const StageOptions& options, const QString& hint);
    void draw(QPainter& painter, const World& world, const QRect& part);

    /// How much of a level a pane shows.
    Vec viewCells() const { return m_viewCells; }

private:
    static QString transportState(const Transport& transport);
    void layOutLevel(const World& world, const std::vector<LaneName>& names, const StageOptions& options,
                     const std::vector<int>& lanes);
    void layOutBoxes(const World& world, const std::vector<LaneName>& names, const std::vector<int>& lanes);
    void addPeak(Pane& pane, const World& world, int lane, int slot, int cellPixels);
    void addVerdict(const World& world);
    void addCaption(const QImage& image, const QRect& within, Qt::Alignment alignment, int line = 0);

    QRect m_canvas;
    Vec m_viewCells{30, 22.5};
    LevelPicture m_level;
    Captions m_captions;
    std::vector<Pane> m_panes;
    std::vector<std::pair<int, BoxRow>> m_boxRows;
    double m_boxTrackLength = 0;
    std::vector<Sprite> m_overlay;
    std::weak_ptr<const Level> m_levelShown;
};

} // namespace loopscope
