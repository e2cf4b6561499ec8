#pragma once

#include <QScrollArea>

class QBoxLayout;
class QComboBox;
class QLabel;
class QListWidget;

namespace loopscope {

class OptionsForm;
class Session;

/// The narrow column of settings: the lanes, the selected lane's loop and frames, and the load.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(Session& session, QWidget* parent = nullptr);

    QSize sizeHint() const override;

protected:
    void changeEvent(QEvent* event) override;

private:
    void addLanes(QBoxLayout* column);
    void addLoop(QBoxLayout* column);
    void addFrames(QBoxLayout* column);
    void addLoad(QBoxLayout* column);
    void addBox(QBoxLayout* column);
    void presentLanes();
    void presentLoop();
    void presentFrames();

    Session& m_session;
    QWidget* m_lanesPart = nullptr;
    QListWidget* m_lanes = nullptr;
    QLabel* m_loopHeading = nullptr;
    QLabel* m_loopSummary = nullptr;
    OptionsForm* m_loopOptions = nullptr;
    QWidget* m_ownFramesPart = nullptr;
    QWidget* m_pacerPart = nullptr;
    QComboBox* m_pacer = nullptr;
    QLabel* m_framesNote = nullptr;
    OptionsForm* m_displayOptions = nullptr;
};

} // namespace loopscope
