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
#include <numeric>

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

/// Over all the rates. Null until each is measured, and if no route has a jump.
const Jump* tightestOfLevel(const BackgroundChecker& checker, int index)
{
    const Jump* tightest = nullptr;
    for (const double rate : checker.rates()) {
        const RateCheck& check = checker.at(index, rate);
        if (standingOf(check) != LevelStanding::Winnable || !check.tightness)
            return nullptr;
        if (check.tightest() != nullptr && (tightest == nullptr || check.tightest()->ms < tightest->ms))
            tightest = check.tightest();
    }
    return tightest;
}

bool needsExactStep(const BackgroundChecker& checker, int index)
{
    return std::ranges::any_of(checker.rates(), [&](double rate) {
        const Jump* jump = checker.at(index, rate).tightest();
        return jump != nullptr && jump->window.steps == 1;
    });
}

QString badgeText(const BackgroundChecker& checker, int index)
{
    if (const Jump* jump = tightestOfLevel(checker, index))
        return windowInMs(*jump);
    const LevelStanding standing = checker.standing(index);
    if (standing == LevelStanding::Checking)
        return LevelChecking::tr("Checking");
    if (standing == LevelStanding::RateDependent)
        return LevelChecking::tr("By rate");
    const QList<double> lost = unwinnableRates(checker, index);
    return lost.isEmpty() || lost == checker.rates()
               ? standingTitle(standing)
               : LevelChecking::tr("Fails at %1").arg(rateTitle(lost.first()));
}

/// The coin or exit that makes the level unwinnable, at the first rate where one does. Or else a jump that
/// needs one exact step.
std::optional<PlanProblem> problemFound(const BackgroundChecker& checker, int index)
{
    for (const double rate : checker.rates()) {
        const RateCheck& check = checker.at(index, rate);
        if (standingOf(check) != LevelStanding::Unwinnable || missedCells(check.result).empty())
            continue;
        const Cell coin = missedCells(check.result).front();
        const bool atEveryRate = unwinnableRates(checker, index) == checker.rates();
        return PlanProblem{
            .text = atEveryRate ? describeCheck(check)
                                : LevelChecking::tr("%1. %2").arg(rateTitle(rate), describeCheck(check)),
            .cell = QPoint(coin.x, coin.y)};
    }
    for (const double rate : checker.rates()) {
        if (const Jump* jump = checker.at(index, rate).tightest(); jump != nullptr && jump->window.steps == 1)
            return PlanProblem{.text = describeJump(*jump, rate, {}),
                               .cell = QPoint(jump->cell.x, jump->cell.y)};
    }
    return std::nullopt;
}

} // namespace

LevelChecking::LevelChecking(const LevelDocument& document, LevelEditor& editor)
    : QObject(&editor), m_editor(editor), m_checker(document), m_canvas(&editor.canvas())
{
    makeActions();
    m_firstState = saveState();
    m_panel =
        new CheckPanel(document, m_checker, {m_watch, m_nextJump}, {m_showRoute, m_showArea, m_showMissed});
    editor.addPanel(m_panel, tr("Check"));
    addOverlay();
    editor.installEventFilter(this);
    m_panel->installEventFilter(this);

    connect(m_panel, &CheckPanel::chosen, this, [this](int level, double rate) {
        m_rate = rate;
        m_editor.setCurrentIndex(level);
        chooseJump({});
    });
    connect(m_panel, &CheckPanel::activated, this, [this] {
        if (const auto coins = missedCells(chosenCheck().result); !coins.empty())
            m_editor.goTo(coins.front());
        else
            m_watch->trigger();
    });
    connect(&editor, &LevelEditor::currentIndexChanged, this, [this](int index) {
        m_checker.setCurrentLevel(index);
        chooseJump({});
    });
    connect(&m_checker, &BackgroundChecker::reset, this, &LevelChecking::showAll);
    connect(&m_checker, &BackgroundChecker::levelUpdated, this, [this](int index) {
        showBadge(index);
        if (index == m_editor.currentIndex())
            showChosen();
    });
    connect(&m_checker, &BackgroundChecker::routeReady, this, &LevelChecking::routeReady);

    m_checker.setCurrentLevel(editor.currentIndex());
    m_checker.setMeasuresJumps(editor.isVisible());
    showAll();
}

LevelChecking::~LevelChecking()
{
    delete m_panel;
    if (m_canvas) {
        m_canvas->setOverlay(checkOverlayName, {});
        m_canvas->setButtons({});
    }
}

void LevelChecking::addOverlay()
{
    m_editor.setOverlay(checkOverlayName, [this](QPainter& painter, const QRectF& visible) {
        m_marks.clear();
        if (!m_checker.isEnabled() && chosenCheck().progress != RateCheck::Final)
            return;
        paintCheck(painter, visible.toAlignedRect(), chosenCheck(),
                   {m_showRoute->isChecked(), m_showArea->isChecked(), m_showMissed->isChecked()});
        if (m_showRoute->isChecked() || m_panel->isVisible())
            m_marks.paint(painter, visible, chosenCheck(), m_jump,
                          chosenJump() != nullptr ? describeWindow(*chosenJump(), m_rate, m_checker.rates())
                                                  : QString());
    });
    m_canvas->setButtons([this](QPointF point) -> std::function<void()> {
        const auto jump = m_marks.jumpAt(point);
        if (!jump)
            return {};
        return [this, jump] { chooseJump(jump == m_jump ? std::nullopt : jump); };
    });
}

const Jump* LevelChecking::chosenJump() const
{
    const RateCheck& check = chosenCheck();
    return check.tightest() != nullptr && m_jump && *m_jump < check.tightness->jumps.size()
               ? &check.tightness->jumps[*m_jump]
               : nullptr;
}

void LevelChecking::chooseJump(std::optional<std::size_t> jump)
{
    m_jump = jump;
    showChosen();
}

/// From the tightest to the widest, and round again.
void LevelChecking::goToNextJump()
{
    emit m_editor.aboutToAct();
    // With no rate in sight, the jump meant is the one whose figure the list shows.
    const Jump* listed = m_panel->isVisible() ? nullptr : tightestOfLevel(m_checker, m_editor.currentIndex());
    for (const double rate : m_checker.rates()) {
        if (!m_jump && listed != nullptr && m_checker.at(m_editor.currentIndex(), rate).tightest() == listed)
            m_rate = rate;
    }
    if (chosenCheck().tightest() == nullptr)
        return;
    const std::vector<Jump>& jumps = chosenCheck().tightness->jumps;
    std::vector<std::size_t> order(jumps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return jumps[index].window.steps; });
    const auto place = static_cast<std::size_t>(std::ranges::find(order, m_jump) - order.begin());
    chooseJump(order[place + 1 < order.size() ? place + 1 : 0]);
    m_editor.showPanel(m_panel);
    if (m_canvas->cellSize() < 12)
        m_canvas->zoomToBookSize();
    // Its whole arc is brought into view before the cursor goes to the take-off.
    const QRect arc = chosenCheck().arcs[*m_jump].boundingRect().toAlignedRect().adjusted(-6, -1, 6, 1) &
                      m_editor.workbench().plan().bounds();
    for (const QPoint corner : {arc.topLeft(), arc.bottomRight()})
        m_editor.goTo({corner.x(), corner.y()});
    m_editor.goTo(jumps[*m_jump].cell);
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
        constexpr double runUp = 1;
        if (const auto route = chosenCheck().result.route)
            emit watchRequested(
                m_editor.currentIndex(), m_rate, route,
                chosenJump() == nullptr
                    ? 0
                    : std::max(0.0, static_cast<double>(chosenJump()->firstStep) / m_rate - runUp));
    });
    m_nextJump = add("nextJump", tr("Next Tightest &Jump"),
                     tr("Go through the route's jumps, the tightest first (Ctrl+J)"));
    m_nextJump->setIconText(tr("Tightest"));
    m_nextJump->setShortcut(Qt::CTRL | Qt::Key_J);
    connect(m_nextJump, &QAction::triggered, this, &LevelChecking::goToNextJump);

    addSeparator();
    m_showRoute = addLayer("showRoute", tr("Show &Route"), tr("Route"),
                           tr("Draw the winning route and its jumps on the canvas"));
    m_showArea = addLayer("showArea", tr("Show &Area Reached"), tr("Area"),
                          tr("Tint the cells that the player can get to"));
    m_showMissed = addLayer("showMissedCoins", tr("Show &Missed Coins"), tr("Missed"),
                            tr("Ring the coins, or the exit, that were not reached"));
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
    if (event->type() == QEvent::PaletteChange && m_canvas && watched == &m_editor)
        showAll();
    if ((event->type() == QEvent::Show || event->type() == QEvent::Hide) && m_canvas) {
        // Only while editing, so that no work disturbs a loop that is being looked at.
        if (watched == &m_editor)
            m_checker.setMeasuresJumps(event->type() == QEvent::Show);
        m_canvas->update();
    }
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
    const Jump* tightest = tightestOfLevel(m_checker, index);
    const bool isExact = needsExactStep(m_checker, index);
    const bool isFlagged =
        standing == LevelStanding::Winnable && (isExact || m_checker.muchTighterRate(index));
    QString tip = describeStanding(m_checker, index);
    if (tightest != nullptr)
        tip += ' ' + tr("The tightest jump allows %1.").arg(windowInMs(*tightest));
    if (isExact)
        tip += ' ' + tr("A jump needs one exact step.");
    const bool needsNoJump = std::ranges::all_of(m_checker.rates(), [&](double rate) {
        const RateCheck& check = m_checker.at(index, rate);
        return check.progress == RateCheck::Final && check.tightness && check.tightness->jumps.empty();
    });
    m_editor.setBadge(index,
                      {standingIcon(isFlagged ? LevelStanding::RateDependent : standing, m_editor.palette()),
                       badgeText(m_checker, index), tip,
                       tightest != nullptr ? tightest->ms
                       : needsNoJump       ? Tightness::mostMs
                                           : 0});
}

void LevelChecking::showChosen()
{
    if (chosenJump() == nullptr)
        m_jump.reset();
    m_nextJump->setEnabled(chosenCheck().tightest() != nullptr);
    m_panel->showChoice(m_editor.currentIndex(), m_rate, m_jump);
    m_editor.problems().setFoundProblem(problemFound(m_checker, m_editor.currentIndex()));
    const bool hasRoute = standingOf(chosenCheck()) == LevelStanding::Winnable;
    m_watch->setEnabled(hasRoute);
    m_watch->setToolTip(
        hasRoute ? (m_jump ? tr("Play the route for %1 from just before the chosen jump (%2)")
                           : tr("Play the route for %1 on the stage (%2)"))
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
