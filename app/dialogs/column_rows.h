#pragma once

#include "app/captures/capture.h"

#include <QObject>

class QComboBox;
class QFormLayout;

namespace loopscope {

struct LoadedFile;

/// The rows of a form that ask which column holds the frame times, and in what unit. They show only what
/// the file leaves open.
class ColumnRows : public QObject {
    Q_OBJECT

public:
    ColumnRows(QFormLayout& form, const LoadedFile& file);

    /// Chooses the column whose name sounds most like a frame time, if any does.
    void guess();
    /// Moves to the unit that `capture` looks like, unless the user or a heading has named one. True if it
    /// did.
    bool adoptLikelyUnit(const Capture& capture);
    /// `options`, with the column and the unit that are chosen.
    CaptureOptions appliedTo(CaptureOptions options) const;

signals:
    /// Not while a column is still to be chosen.
    void changed();

private:
    QComboBox* m_column;
    QComboBox* m_unit;
    bool m_mayGuessUnit = false;
    std::optional<int> m_guessedFor; ///< the column; one guess each, so that two units cannot take turns
};

} // namespace loopscope
