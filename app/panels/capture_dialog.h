#pragma once

#include "app/store/loader.h"
#include "core/run/scenario.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QRadioButton;

namespace loopscope {

/// What to do with a capture.
struct CaptureChoice {
    Frames frames;
    std::string loop;     ///< the spec of the loop that the user's game runs; empty for none
    bool overlay = false; ///< as a lane with frames of its own, in place of replacing the run's
};

class ColumnRows;
class DisplayRows;
class RangeRow;

/// Shown on opening a capture, or a table whose column must be chosen. It reads the file again itself when
/// the column or the unit changes.
class CaptureDialog : public QDialog {
    Q_OBJECT

public:
    /// `canOverlay` is false when the run has no room for another lane.
    CaptureDialog(LoadedFile file, bool canOverlay, QWidget* parent = nullptr);

    /// Preselects an engine, such as the one that was chosen last time.
    void setEngine(const std::string& id);

    /// Proposes to overlay it, if there is room.
    void proposeOverlay();
    /// Once the dialog has been accepted.
    CaptureChoice choice() const;

private:
    static QString countOfFrames(std::size_t count);
    void addLaneRows(bool canOverlay);
    void readAgain();
    void showFile();
    void showStream();
    void offerOwnLoop(const QString& spec);
    void showEngineHint();
    void showNotes(const QStringList& notes);

    LoadedFile m_file;
    CaptureLoader m_loader;
    QFormLayout* m_form;
    QLabel* m_summary;
    QLabel* m_notes;
    QWidget* m_notesRow;
    QComboBox* m_stream;
    QComboBox* m_engine;
    QLabel* m_engineHint;
    QRadioButton* m_overlay;

    ColumnRows* m_columns = nullptr;
    RangeRow* m_range = nullptr;
    DisplayRows* m_display = nullptr;
    QPushButton* m_open = nullptr;
    QString m_ownLoop; ///< its spec, while it is the second of the engines
};

} // namespace loopscope
