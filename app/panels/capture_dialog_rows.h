#pragma once

#include "app/captures/capture.h"
#include "core/frames/frames.h"

#include <QComboBox>
#include <QObject>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;

namespace loopscope {

/// A box for a form, which long items do not widen.
inline QComboBox* makeChoiceBox(const char* name, const QString& accessibleName, const QString& toolTip)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setToolTip(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    return box;
}

struct LoadedFile;

/// The rows of a form that ask which column holds the frame times, and in what unit. They show only what
/// the file leaves open.
class ColumnRows : public QObject {
    Q_OBJECT

public:
    ColumnRows(QFormLayout& form, const LoadedFile& file);

    /// Chooses the column whose name sounds most like a frame time, if any does.
    void guess();
    /// Moves to the unit that `capture` looks like, or to timestamps, unless the user or a heading has said
    /// otherwise. True if it did.
    bool adoptLikelyUnit(const Capture& capture);
    /// `options`, with the column and the unit that are chosen.
    CaptureOptions appliedTo(CaptureOptions options) const;

    /// Emits changed().
    void announce();

signals:
    /// Not while a column is still to be chosen.
    void changed();

private:
    QComboBox* m_column;
    QComboBox* m_unit;
    QCheckBox* m_timestamps;
    bool m_isOpen = false; ///< the file leaves these choices open
    bool m_mayGuessTimestamps = false;
    bool m_mayGuessUnit = false;
    std::optional<int> m_guessedFor; ///< the column; one guess each, so that two units cannot take turns
};

/// The row of a form that leaves out the start and the end of a capture.
class RangeRow : public QObject {
    Q_OBJECT

public:
    RangeRow(QFormLayout& form, const LoadedFile& file);

    CaptureOptions appliedTo(CaptureOptions options) const;

signals:
    void changed();

private:
    QDoubleSpinBox* m_from;
    QDoubleSpinBox* m_until;
};

/// The rows of a form that ask what display a capture was shown on.
class DisplayRows : public QObject {
    Q_OBJECT

public:
    explicit DisplayRows(QFormLayout& form);

    /// Chooses the capture's display times, or else the rate that so many frames suggest, and says why.
    void propose(double hz, std::size_t frames, bool isMeasured);
    /// Changes nothing while the proposal stands.
    void applyTo(Frames& frames) const;

private:
    enum Refresh { FixedRefresh, VariableRefresh, Measured };

    QComboBox* m_refresh;
    QDoubleSpinBox* m_rate;
    QLabel* m_hint;
    double m_proposedHz = 0;
    Refresh m_proposed = FixedRefresh;
};

} // namespace loopscope
