#include "app/panels/level_checking.h"

#include "app/panels/check_panel.h"
#include "app/panels/verdict_style.h"
#include "editor/document/level_document.h"
#include "editor/view/icons.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"
#include "editor/view/problem_list.h"

#include <QAction>
#include <QEvent>
#include <QPainter>

namespace loopscope {
namespace {

constexpr auto checkOverlayName = "check";

void drawWatchIcon(QPainter& painter)
{
    painter.drawEllipse(QRectF(3, 3, 18, 18));
    painter.setBrush(painter.pen().color());
    painter.drawPolygon(QPolygonF{{{10.5, 9}, {15, 12}, {10.5, 15}}});
}

QList<double> unwinnableRates(const BackgroundChecker& checker, int index)
{
    QList<double> rates = checker.rates();
    rates.removeIf(
        [&](double rate) { return standingOf(checker.at(index, rate)) != LevelStanding::Unwinnable; });
    return rates;
}

QString badgeText(const BackgroundChecker& checker, int index)
{
    const LevelStanding standing = checker.standing(index);
    if (standing == LevelStanding::Checking)
        return LevelChecking::tr("Checking");
    if (standing == LevelStanding::RateDependent)
        return LevelChecking::tr("Rate matters");
    const QList<double> lost = unwinnableRates(checker, index);
    return lost.isEmpty() || lost == checker.rates()
               ? standingTitle(standing)
               : LevelChecking::tr("Fails at %1").arg(rateTitle(lost.first()));
}

/// The coin that makes the level unwinnable, at the first rate where one does.
std::optional<PlanProblem> unreachableCoin(const BackgroundChecker& checker, int index)
{
    for (const double rate : checker.rates()) {
        const RateCheck& check = checker.at(index, rate);
        if (standingOf(check) != LevelStanding::Unwinnable || check.result.missedCoins.empty())
            continue;
        const Cell coin = check.result.missedCoins.front();
        const bool atEveryRate = unwinnableRates(checker, index) == checker.rates();
        return PlanProblem{
            .text = atEveryRate ? describeCheck(check)
                                : LevelChecking::tr("%1. %2").arg(rateTitle(rate), describeCheck(check)),
            .cell = QPoint(coin.x, coin.y)};
    }
    return std::nullopt;
}

} // namespace

LevelChecking::LevelChecking(const LevelDocument& document, LevelEditor& editor)
    : QObject(&editor), m_editor(editor), m_checker(document), m_canvas(&editor.canvas())
{
    makeActions();
    m_firstState = saveState();
    m_panel = new CheckPanel(document, m_checker, m_watch, {m_showRoute, m_showArea, m_showMissed});
    editor.addPanel(m_panel, tr("Check"));
    editor.setOverlay(checkOverlayName, [this](QPainter& painter, const QRectF& visible) {
        if (m_checker.isEnabled() || chosenCheck().progress == RateCheck::Final)
            paintCheck(painter, visible.toAlignedRect(), chosenCheck(),
                       {m_showRoute->isChecked(), m_showArea->isChecked(), m_showMissed->isChecked()});
    });
    editor.installEventFilter(this);

    connect(m_panel, &CheckPanel::chosen, this, [this](int level, double rate) {
        m_rate = rate;
        m_editor.setCurrentIndex(level);
        showChosen();
    });
    connect(m_panel, &CheckPanel::activated, this, [this] {
        if (const auto& coins = chosenCheck().result.missedCoins; !coins.empty())
            m_editor.goTo(coins.front());
        else
            m_watch->trigger();
    });
    connect(&editor, &LevelEditor::currentIndexChanged, this, [this](int index) {
        m_checker.setCurrentLevel(index);
        showChosen();
    });
    connect(&m_checker, &BackgroundChecker::reset, this, &LevelChecking::showAll);
    connect(&m_checker, &BackgroundChecker::levelUpdated, this, [this](int index) {
        showBadge(index);
        if (index == m_editor.currentIndex())
            showChosen();
    });
    connect(&m_checker, &BackgroundChecker::routeReady, this, &LevelChecking::routeReady);

    m_checker.setCurrentLevel(editor.currentIndex());
    showAll();
}

LevelChecking::~LevelChecking()
{
    delete m_panel;
    if (m_canvas)
        m_canvas->setOverlay(checkOverlayName, {});
}

void LevelChecking::makeActions()
{
    const auto add = [this](const char* name, const QString& text, const QString& toolTip) {
        auto* action = new QAction(text, this);
        action->setObjectName(name);
        action->setToolTip(toolTip);
        m_actions << action;
        return action;
    };
    const auto addSeparator = [&] { add("", {}, {})->setSeparator(true); };
    const auto addLayer = [&](const char* name, const QString& text, const QString& shortText,
                              const QString& toolTip) {
        QAction* action = add(name, text, toolTip);
        action->setIconText(shortText);
        action->setCheckable(true);
        connect(action, &QAction::toggled, m_canvas, qOverload<>(&QWidget::update));
        connect(action, &QAction::triggered, &m_editor, &LevelEditor::aboutToAct);
        return action;
    };

    m_watch = add("watchRoute", tr("&Watch Route"), {});
    m_watch->setIconText(tr("Watch"));
    m_watch->setIcon(drawnIcon(drawWatchIcon));
    m_watch->setShortcut(Qt::CTRL | Qt::Key_F5);
    connect(m_watch, &QAction::triggered, this, [this] {
        // A copy, since a receiver may change the verdict.
        if (const auto route = chosenCheck().result.route)
            emit watchRequested(m_editor.currentIndex(), m_rate, route);
    });

    addSeparator();
    m_showRoute =
        addLayer("showRoute", tr("Show &Route"), tr("Route"), tr("Draw the winning route on the canvas"));
    m_showArea = addLayer("showArea", tr("Show &Area Reached"), tr("Area"),
                          tr("Tint the cells that the player can get to"));
    m_showMissed = addLayer("showMissedCoins", tr("Show &Missed Coins"), tr("Missed coins"),
                            tr("Ring the coins that were not reached"));
    m_showMissed->setChecked(true);

    addSeparator();
    QAction* enabled = add("checkWhileEditing", tr("&Check While Editing"),
                           tr("Check each level in the background after every edit"));
    enabled->setCheckable(true);
    enabled->setChecked(true);
    connect(enabled, &QAction::toggled, &m_checker, &BackgroundChecker::setEnabled);
}

QVariantMap LevelChecking::saveState() const
{
    QVariantMap state;
    for (const QAction* action : m_actions) {
        if (action->isCheckable())
            state[action->objectName()] = action->isChecked();
    }
    return state;
}

void LevelChecking::restoreState(const QVariantMap& state)
{
    for (QAction* action : m_actions) {
        const QString name = action->objectName();
        action->setChecked(state.value(name, m_firstState.value(name)).toBool());
    }
}

bool LevelChecking::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_canvas)
        showAll();
    return QObject::eventFilter(watched, event);
}

const RateCheck& LevelChecking::chosenCheck() const
{
    return m_checker.at(m_editor.currentIndex(), m_rate);
}

void LevelChecking::showBadge(int index)
{
    const LevelStanding standing = m_checker.standing(index);
    if ((standing == LevelStanding::Checking && !m_checker.isEnabled()) ||
        !m_editor.workbench().document().rules().isPlayable) {
        m_editor.setBadge(index, {});
        return;
    }
    m_editor.setBadge(index, {standingIcon(standing, m_editor.palette()), badgeText(m_checker, index),
                              describeStanding(m_checker, index)});
}

void LevelChecking::showChosen()
{
    m_panel->showChoice(m_editor.currentIndex(), m_rate);
    m_editor.problems().setFoundProblem(unreachableCoin(m_checker, m_editor.currentIndex()));
    const bool hasRoute = standingOf(chosenCheck()) == LevelStanding::Winnable;
    m_watch->setEnabled(hasRoute);
    m_watch->setToolTip(
        hasRoute ? tr("Play the route for %1 on the stage (%2)")
                       .arg(rateTitle(m_rate), m_watch->shortcut().toString(QKeySequence::NativeText))
                 : tr("There is no route to watch at %1").arg(rateTitle(m_rate)));
    m_canvas->update();
}

void LevelChecking::showAll()
{
    if (!m_checker.rates().contains(m_rate))
        m_rate = m_checker.rates().first();
    for (int index = 0; index < m_checker.count(); ++index)
        showBadge(index);
    showChosen();
}

} // namespace loopscope
