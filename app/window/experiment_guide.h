#pragma once

#include "app/store/setup.h"

#include <QFrame>
#include <QVariantMap>

class QLabel;
class QMenu;

namespace loopscope {

class Autoplay;
class InputFiles;
class InspectPage;
class LevelLink;
class Session;

/// Runs experiments, and is the banner that says what to watch in one.
class ExperimentGuide : public QFrame {
    Q_OBJECT

public:
    ExperimentGuide(Session& session, InspectPage& page, LevelLink& levels, Autoplay& autoplay,
                    const InputFiles& inputs, QWidget* window);

    void fillMenu(QMenu& menu);
    QAction* presentAction() const { return m_present; }

    void runListed(int index);
    /// One of the user's own. It joins the list until the window closes, in place of any with its title.
    void run(const Setup& experiment);
    /// Takes the banner down and puts the view back as it was. The run stays as it is.
    void dismiss();

    /// The present set-up, to be saved.
    Setup current() const;

signals:
    void began();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setWaiting(bool isWaiting);
    void makeActions(QWidget* window);
    int count() const { return static_cast<int>(m_listed.size()); }
    void addToMenu(int index);
    void showBanner();
    void begin();
    void leave();
    void askToSave();

    Session& m_session;
    InspectPage& m_page;
    LevelLink& m_levels;
    Autoplay& m_autoplay;
    const InputFiles& m_inputs;
    std::vector<Setup> m_listed;
    int m_index = -1;
    std::optional<Setup> m_experiment;
    QVariantMap m_viewBefore;
    Scenario m_scenarioBefore;
    QLabel* m_title;
    QLabel* m_text;
    QLabel* m_prompt;
    bool m_isToWait = false; ///< once the run that is on its way has begun
    QMenu* m_menu = nullptr;
    QAction* m_endOfList = nullptr;
    QAction* m_previous = nullptr;
    QAction* m_next = nullptr;
    QAction* m_again = nullptr;
    QAction* m_present = nullptr;
    QAction* m_leave = nullptr;
    QAction* m_save = nullptr;
};

} // namespace loopscope
