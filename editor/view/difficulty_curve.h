#pragma once

#include <QWidget>
#include <optional>

class QAbstractItemModel;

namespace loopscope {

/// Each level's tightest jump, in the order of the file. Tighter is higher.
class DifficultyCurve : public QWidget {
    Q_OBJECT

public:
    /// `levels` is a LevelList's model. It hides itself while no level has a figure.
    explicit DifficultyCurve(const QAbstractItemModel& levels, QWidget* parent = nullptr);

    /// Empty for a level without a figure.
    std::optional<QPointF> pointOf(int level) const;

signals:
    void levelClicked(int level);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void follow();
    double windowOf(int level) const;
    QRectF plotArea() const;
    double yOf(double ms) const;
    double xOf(int level) const;
    int levelAt(double x) const;

    const QAbstractItemModel& m_levels;
};

} // namespace loopscope
