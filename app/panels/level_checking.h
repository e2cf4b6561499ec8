#pragma once

#include "app/panels/jump_marks.h"

#include <QPointer>
#include <QVariantMap>

class QAction;

namespace loopscope {

class CheckPanel;
class LevelCanvas;
class LevelEditor;

/// Adds checking to an editor: the background checker, its panel, the badges and the canvas overlay.
/// It is a child of the editor, and `document` must be the editor's.
class LevelChecking : public QObject {
    Q_OBJECT

public:
    LevelChecking(const LevelDocument& document, LevelEditor& editor);
    ~LevelChecking() override;

    /// For a menu, with separators.
    QList<QAction*> actions() const { return m_actions; }

    /// The rate whose verdict is shown.
    double rate() const { return m_rate; }

    QVariantMap saveState() const;
    /// What is missing gets its default.
    void restoreState(const QVariantMap& state);

    /// Answered by routeReady, as BackgroundChecker::requestRoute says.
    void requestRoute(int levelIndex, double rate) { m_checker.requestRoute(levelIndex, rate); }

    BackgroundChecker& checker() { return m_checker; }

signals:
    /// `route` wins the level as it is now, under `fixed:rate=RATE` and with seed 0. It is to be shown
    /// from so many seconds in.
    void watchRequested(int levelIndex, double rate, std::shared_ptr<const loopscope::KeyScript> route,
                        double fromSeconds);
    /// `route` is null if none was found.
    void routeReady(int levelIndex, double rate, std::shared_ptr<const loopscope::KeyScript> route);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeActions();
    const RateCheck& chosenCheck() const;
    const Jump* chosenJump() const;
    void chooseJump(std::optional<std::size_t> jump);
    void goToNextJump();
    void addOverlay();
    void showBadge(int index);
    void showChosen();
    void showAll();

    LevelEditor& m_editor;
    BackgroundChecker m_checker;
    double m_rate = 60; ///< the one that the overlay and Watch are about
    QList<QAction*> m_actions;
    QVariantMap m_firstState;
    std::optional<std::size_t> m_jump; ///< of the chosen verdict's route
    JumpMarks m_marks;
    QAction* m_watch = nullptr;
    QAction* m_nextJump = nullptr;
    QAction* m_showRoute = nullptr;
    QAction* m_showArea = nullptr;
    QAction* m_showMissed = nullptr;
    // The editor's other children may go before this one.
    QPointer<CheckPanel> m_panel;
    QPointer<LevelCanvas> m_canvas;
};

} // namespace loopscope
