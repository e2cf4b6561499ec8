#include "app/window/run_controls.h"

#include "app/panels/choosers.h"
#include "app/panels/options_form.h"
#include "app/session/session.h"
#include "app/window/actions.h"
#include "core/qt/control_key.h"
#include "core/run/lane_specs.h"
#include "editor/view/icons.h"

#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QToolBar>
#include <QToolButton>

namespace loopscope {
namespace {

void drawRunIcon(QPainter& painter, RunIcon icon)
{
    const auto solid = [&](const QPolygonF& shape) {
        painter.setBrush(painter.pen().color());
        painter.drawPolygon(shape);
    };
    QPen opaque = painter.pen(); // or an outline would show through its fill
    opaque.setColor(QColor(opaque.color().rgb()));
    painter.setPen(painter.pen().color().alphaF() > 0.5F ? opaque : painter.pen());
    if (icon == RunIcon::PreviousFrame || icon == RunIcon::Back)
        painter.setTransform(QTransform(-1, 0, 0, 1, 24, 0), true);
    switch (icon) {
    case RunIcon::Play:
        solid(QPolygonF({{7, 5}, {19, 12}, {7, 19}}));
        break;
    case RunIcon::Pause:
        solid(QPolygonF(QRectF(7, 5, 2.5, 14)));
        solid(QPolygonF(QRectF(14.5, 5, 2.5, 14)));
        break;
    case RunIcon::NextFrame:
    case RunIcon::PreviousFrame:
        solid(QPolygonF({{6, 6}, {14, 12}, {6, 18}}));
        painter.drawLine(18, 5, 18, 19);
        break;
    case RunIcon::Restart:
        painter.drawArc(QRectF(5, 5, 15, 15), 200 * 16, 300 * 16);
        painter.drawPolyline(QPolygonF({{5, 3.5}, {5.5, 8.5}, {10.5, 8.5}}));
        break;
    case RunIcon::Add:
        painter.drawLine(12, 5, 12, 19);
        painter.drawLine(5, 12, 19, 12);
        break;
    case RunIcon::Hitch:
        painter.drawPolyline(QPolygonF({{2, 18}, {9, 18}, {12, 4}, {15, 18}, {22, 18}}));
        break;
    case RunIcon::Back:
    case RunIcon::Forward:
        painter.drawPolyline(QPolygonF({{9, 5}, {16, 12}, {9, 19}}));
        break;
    }
}

} // namespace

QIcon runIcon(RunIcon icon)
{
    return drawnIcon([icon](QPainter& painter) { drawRunIcon(painter, icon); });
}

namespace {

constexpr std::array playSpeeds{0.1, 0.25, 0.5, 1.0, 2.0, 4.0};

int indexOfSpeed(double speed)
{
    return static_cast<int>(std::ranges::lower_bound(playSpeeds, speed) - playSpeeds.begin());
}

QAction* withLoopMenu(QAction* action, QWidget* window, const Session& session,
                      const std::function<void(const std::string&)>& chosen)
{
    auto* menu = new QMenu(window);
    fillWithLoops(menu, session, chosen);
    action->setMenu(menu);
    return action;
}

} // namespace

RunControls::RunControls(Session& session, QWidget* window) : QObject(window), m_session(session)
{
    makeTransportActions(window);
    makeLaneActions(window);
    session.observe(this, [this] { present(); });
}

void RunControls::makeTransportActions(QWidget* window)
{
    Transport& transport = m_session.transport();
    m_play =
        makeAction(window, {}, tr("Play or pause"), Qt::Key_F6, [&transport] { transport.togglePlay(); });
    m_previousFrame = makeAction(window, tr("Pre&vious Frame"), tr("Go back one frame"), Qt::Key_F7,
                                 [&transport] { transport.stepBack(); });
    m_nextFrame = makeAction(window, tr("&Next Frame"), tr("Run one frame"), Qt::Key_F8,
                             [&transport] { transport.stepForward(); });
    m_previousStep = makeAction(window, tr("Previous Sub-step"), tr("Go back one step within the frame"),
                                Qt::SHIFT | Qt::Key_F7, [this] { moveSubStep(-1); });
    m_nextStep = makeAction(window, tr("Next Sub-step"), tr("Go through the frame one step at a time"),
                            Qt::SHIFT | Qt::Key_F8, [this] { moveSubStep(1); });
    m_resumeHere = makeAction(window, tr("Resume from &Here"),
                              tr("Forget what came after this frame, and carry on live"),
                              Qt::SHIFT | Qt::Key_F6, [this, &transport] {
                                  m_session.cutHere();
                                  transport.play();
                              });
    m_resumeHere->setIconText(tr("Resume here"));
    m_restart = makeAction(window, tr("&Restart"), tr("Start the level again"), Qt::CTRL | Qt::Key_R,
                           [this] { m_session.restart(); });
    m_newRun =
        makeAction(window, tr("New R&un"), tr("Clear the graphs and start again with the same settings"),
                   Qt::CTRL | Qt::SHIFT | Qt::Key_R, [this] { m_session.start(m_session.scenario()); });
    m_slower = makeAction(window, tr("&Slower"), tr("Slow motion: the loop still sees the same deltas"),
                          Qt::CTRL | Qt::Key_Comma, [this] { changeSpeed(-1); });
    m_faster = makeAction(window, tr("&Faster"), tr("Fast motion: the loop still sees the same deltas"),
                          Qt::CTRL | Qt::Key_Period, [this] { changeSpeed(1); });
    m_hitch = makeAction(window, tr("H&itch"), tr("Stall one frame, and see what the loop does with it"),
                         controlKey | Qt::Key_H, [this] { m_session.transport().hitch(fromMs(m_hitchMs)); });
    for (const auto& [action, icon] : {std::pair(m_previousFrame, RunIcon::PreviousFrame),
                                       {m_nextFrame, RunIcon::NextFrame},
                                       {m_previousStep, RunIcon::Back},
                                       {m_nextStep, RunIcon::Forward},
                                       {m_restart, RunIcon::Restart},
                                       {m_hitch, RunIcon::Hitch}})
        action->setIcon(runIcon(icon));
}

void RunControls::makeLaneActions(QWidget* window)
{
    m_addLane =
        withLoopMenu(makeAction(window, tr("&Add Lane"),
                                tr("Add a lane: another loop on the same frames and keys"), {}, {}),
                     window, m_session, [this](const std::string& id) { m_session.addLane(laneOfSpec(id)); });
    m_addLane->setIcon(runIcon(RunIcon::Add));
    m_duplicateLane =
        makeAction(window, tr("&Duplicate Lane"),
                   tr("Add a copy of the selected lane, to change one setting of"), Qt::CTRL | Qt::Key_L,
                   [this] { m_session.addLane(m_session.scenario().lanes[m_session.selectedLane()]); });
    m_removeLane = makeAction(window, tr("Re&move Lane"), tr("Remove the selected lane"),
                              Qt::CTRL | Qt::SHIFT | Qt::Key_L,
                              [this] { m_session.removeLane(m_session.selectedLane()); });
    m_replay = withLoopMenu(makeAction(window, tr("Replay Under"),
                                       tr("Run the same frames and keys again under another loop"), {}, {}),
                            window, m_session, [this](const std::string& id) {
                                m_session.replayUnder(m_session.selectedLane(), id);
                            });
    m_replay->setIconText(tr("Replay under"));
    m_box = makeAction(
        window, tr("Moving &Box"), tr("Show a moving box in place of the level; judder is plain on it"),
        Qt::CTRL | Qt::Key_B, [this] {
            m_session.edit([](Scenario& scenario) {
                scenario.boxSpeed = scenario.boxSpeed ? std::nullopt : std::optional(MovingBox::usualSpeed);
            });
        });
    m_box->setCheckable(true);
}

void RunControls::fillMenu(QMenu& menu) const
{
    for (const QList<QAction*>& group :
         {QList{m_play, m_restart, m_newRun, m_slower, m_faster, m_hitch},
          {m_previousFrame, m_nextFrame, m_previousStep, m_nextStep, m_resumeHere},
          {m_addLane, m_duplicateLane, m_removeLane, m_replay}}) {
        menu.addActions(group);
        menu.addSeparator();
    }
    menu.addAction(m_box);
}

void RunControls::fillToolBar(QToolBar& bar)
{
    const auto buttonOf = [&bar](QAction* action) {
        bar.addAction(action);
        return qobject_cast<QToolButton*>(bar.widgetForAction(action));
    };
    bar.addActions({m_play, m_previousFrame, m_nextFrame, m_restart});
    auto* speed = new QComboBox;
    speed->setObjectName("speed");
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Slow or fast motion. The loop sees the same deltas at any speed."));
    for (const double each : playSpeeds)
        speed->addItem(tr("%1×").arg(each));
    connect(speed, &QComboBox::activated, this,
            [this](int index) { m_session.transport().setSpeed(playSpeeds[index]); });
    m_session.observe(speed,
                      [this, speed] { speed->setCurrentIndex(indexOfSpeed(m_session.transport().speed())); });
    bar.addWidget(speed);

    bar.addSeparator();
    bar.addWidget(new QLabel(tr(" Frames ")));
    bar.addWidget(makeSourceChooser(m_session, false));
    bar.addWidget(makeRateBox(m_session, false));
    bar.addSeparator();
    bar.addWidget(new QLabel(tr(" Loop ")));
    bar.addWidget(makeLoopChooser(m_session));
    buttonOf(m_addLane)->setPopupMode(QToolButton::InstantPopup);

    bar.addSeparator();
    QToolButton* hitch = buttonOf(m_hitch);
    hitch->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    hitch->setAutoRaise(false);
    auto* length = new NumberBox(1, 60'000, "ms", tr("Length of a hitch"));
    length->setObjectName("hitchLength");
    length->setToolTip(tr("How long a hitch lasts"));
    length->setSingleStep(50);
    length->present(m_hitchMs);
    connect(m_hitch, &QAction::enabledChanged, length, &QWidget::setEnabled);
    connect(length, &QDoubleSpinBox::valueChanged, this, [this](double ms) { m_hitchMs = ms; });
    connect(hitch, &QToolButton::pressed, length,
            &QAbstractSpinBox::interpretText); // the button takes no focus
    bar.addWidget(length);
}

/// Sub-steps run on into the next or the previous frame.
void RunControls::moveSubStep(int by)
{
    Transport& transport = m_session.transport();
    const int lane = m_session.inspectedLane();
    const auto steps = [&] { return transport.shown().lanes()[lane].lastFrame().stepping.steps; };
    int wanted = transport.stepsRun() ? *transport.stepsRun() + by : by > 0 ? 0 : std::max(steps() - 1, 0);
    if (wanted > steps() || transport.shown().moment() == Moment()) {
        transport.stepForward();
        wanted = 0;
    } else if (wanted < 0) {
        transport.stepBack();
        wanted = steps();
    }
    transport.showSubStep(lane, wanted);
}

void RunControls::changeSpeed(int by)
{
    Transport& transport = m_session.transport();
    transport.setSpeed(
        playSpeeds[std::clamp<int>(indexOfSpeed(transport.speed()) + by, 0, playSpeeds.size() - 1)]);
}

void RunControls::present()
{
    const Transport& transport = m_session.transport();
    m_play->setText(transport.isPlaying() ? tr("&Pause") : tr("&Play"));
    m_play->setIcon(runIcon(transport.isPlaying() ? RunIcon::Pause : RunIcon::Play));
    m_resumeHere->setEnabled(transport.isInPast());
    m_hitch->setEnabled(!transport.isInPast() && m_session.scenario().frames.isEndless());
    m_addLane->setEnabled(std::ssize(m_session.scenario().lanes) < limits::lanes);
    m_duplicateLane->setEnabled(m_addLane->isEnabled());
    m_removeLane->setEnabled(m_session.canRemoveLane(m_session.selectedLane()));
    m_box->setChecked(m_session.scenario().boxSpeed.has_value());
}

} // namespace loopscope
