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
    std::optional<std::string> engine; ///< the stepper that the user's game runs, for the first lane
    bool overlay = false;              ///< as a lane with frames of its own, in place of replacing the run's

    /// One stream with the display that it suggests, for opening without asking.
    static CaptureChoice proposed(const LoadedFile& file, std::size_t stream);
};

class ColumnRows;
class DisplayRows;

/// Shown on opening a capture, or a table whose column must be chosen. It reads the file again itself when
/// the column or the unit changes.
class CaptureDialog : public QDialog {
    Q_OBJECT

public:
    /// `canOverlay` is false when the run has no room for another lane.
    CaptureDialog(LoadedFile file, bool canOverlay, QWidget* parent = nullptr);

    /// Preselects an engine, such as the one that was chosen last time.
    void setEngine(const std::string& id);

    /// The loop that runs on the frames if no engine is chosen.
    void setKeptLoop(const std::string& spec);

    /// Once the dialog has been accepted.
    CaptureChoice choice() const;

private:
    static QString countOfFrames(std::size_t count);
    void addLaneRows(bool canOverlay);
    void readAgain();
    void showFile();
    void showStream();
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
    QString m_keptLoop;
    ColumnRows* m_columns = nullptr;
    DisplayRows* m_display = nullptr;
    QPushButton* m_open = nullptr;
};

} // namespace loopscope
