#include "app/window/experiment_guide.h"

#include "app/graphs/graph_panel.h"
#include "app/panels/plain_label.h"
#include "app/session/session.h"
#include "app/store/input_files.h"
#include "app/window/actions.h"
#include "app/window/autoplay.h"
#include "app/window/inspect_page.h"
#include "app/window/level_link.h"
#include "app/window/run_controls.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"

#include "app/panels/script_pane.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QInputDialog>
#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>

#include <QApplication>
#include <QKeyEvent>

namespace loopscope {

ExperimentGuide::ExperimentGuide(Session& session, InspectPage& page, LevelLink& levels, Autoplay& autoplay,
                                 const InputFiles& inputs, QWidget* window)
    : m_session(session),
      m_page(page),
      m_levels(levels),
      m_autoplay(autoplay),
      m_inputs(inputs),
      m_title(makeHeading()),
      m_text(makePlainLabel()),
      m_prompt(makeHeading(tr("Press any key to start.")))
{
    for (const QString& path : readyExperiments())
        m_listed.push_back(readSetup(path));
    makeActions(window);
    setAccessibleName(tr("Experiment"));
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_title, 1);
    for (QAction* action : {m_previous, m_next, m_again, m_present, m_leave}) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::TabFocus);
        heading->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 4, 8, 8);
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addWidget(m_text);
    m_prompt->setObjectName("startPrompt");
    m_prompt->setForegroundRole(QPalette::Link);
    heading->insertWidget(1, m_prompt);
    m_prompt->setWordWrap(false);
    heading->insertSpacing(2, fontMetrics().height());
    page.addBanner(this);
    dismiss();
    connect(&session, &Session::started, this, [this] {
        if (m_experiment)
            m_session.transport().pauseAt(m_experiment->pauseAt);
        if (std::exchange(m_isToWait, false)) {
            m_session.transport().pause();
            setWaiting(true);
        }
    });
    connect(&session.transport(), &Transport::stateChanged, this, [this] {
        if (m_session.transport().isPlaying())
            setWaiting(false);
    });
}

void ExperimentGuide::makeActions(QWidget* window)
{
    m_previous = makeAction(window, tr("&Previous Experiment"), tr("Load the experiment before"),
                            Qt::SHIFT | Qt::Key_F9,
                            [this] { runListed((std::max(m_index, 0) + count() - 1) % count()); });
    m_next = makeAction(window, tr("&Next Experiment"), tr("Load the next experiment"), Qt::Key_F9, [this] {
        if (m_prompt->isVisibleTo(this) && m_present->isChecked())
            m_session.transport().play(); // a remote has no other key to start it with
        else
            runListed((m_index + 1) % count());
    });
    m_again = makeAction(window, tr("Run &Again"), tr("Start this experiment over, as it was loaded"),
                         Qt::CTRL | Qt::Key_F9, [this] { begin(); });
    m_leave = makeAction(window, tr("&Leave Experiment"),
                         tr("Go back to the lanes and frames that you had before"), {}, [this] { leave(); });
    m_save = makeAction(window, tr("&Save Set-up…"),
                        tr("Keep the lanes, frames, scene and view as an experiment of your own"), {},
                        [this] { askToSave(); });
    m_present =
        makeAction(window, tr("P&resent"),
                   tr("Full screen, with large text. Page Down and Page Up go through the experiments."),
                   Qt::Key_F11, {});
    m_present->setCheckable(true);
    connect(m_present, &QAction::toggled, this, [this](bool on) {
        // A presenter's remote sends these two keys.
        using Shortcuts = QList<QKeySequence>;
        m_next->setShortcuts(on ? Shortcuts{Qt::Key_F9, Qt::Key_PageDown} : Shortcuts{Qt::Key_F9});
        m_previous->setShortcuts(on ? Shortcuts{Qt::SHIFT | Qt::Key_F9, Qt::Key_PageUp}
                                    : Shortcuts{Qt::SHIFT | Qt::Key_F9});
        m_present->setShortcuts(on ? Shortcuts{Qt::Key_F11, Qt::Key_Escape} : Shortcuts{Qt::Key_F11});
        showBanner();
    });
    for (const auto& [action, text] : {std::pair(m_previous, tr("Previous")),
                                       {m_next, tr("Next")},
                                       {m_again, tr("Again")},
                                       {m_leave, tr("Leave")}})
        action->setIconText(text);
    m_previous->setIcon(runIcon(RunIcon::Back));
    m_next->setIcon(runIcon(RunIcon::Forward));
    m_again->setIcon(runIcon(RunIcon::Restart));
}

void ExperimentGuide::fillMenu(QMenu& menu)
{
    m_menu = &menu;
    m_endOfList = menu.addSeparator();
    menu.addActions({m_previous, m_next, m_again, m_present, m_leave, m_save});
    for (int index = 0; index < count(); ++index)
        addToMenu(index);
}

void ExperimentGuide::addToMenu(int index)
{
    const Setup& experiment = m_listed[index];
    const QString text = QString(index < 9 ? "&%1. %2" : "%1. %2")
                             .arg(QString::number(index + 1), QString(experiment.title).replace('&', "&&"));
    QAction* action = makeAction(m_menu->parentWidget()->window(), text, experiment.text.section(". ", 0, 0),
                                 {}, [this, index] { runListed(index); });
    action->setToolTip("<p>" + action->statusTip().toHtmlEscaped() + "</p>");
    m_menu->insertAction(m_endOfList, action);
}

void ExperimentGuide::run(const Setup& experiment)
{
    if (!ScriptPane::mayRun(experiment.scenario, window()))
        return;
    const auto own = m_listed.begin() + readyExperiments().size();
    const auto index = static_cast<int>(
        std::ranges::find(own, m_listed.end(), experiment.title, &Setup::title) - m_listed.begin());
    const bool isNew = index == count();
    m_listed.resize(std::max(count(), index + 1));
    m_listed[index] = experiment;
    if (isNew && m_menu != nullptr)
        addToMenu(index);
    runListed(index);
}

void ExperimentGuide::runListed(int index)
{
    if (!m_experiment) {
        m_viewBefore = m_page.saveState();
        m_scenarioBefore = m_session.scenario();
        if (m_scenarioBefore.frames.arrivesLate())
            m_scenarioBefore = Session::firstScenario(); // nothing will be reading it any more
    }
    m_experiment = m_listed[index];
    m_index = index;
    showBanner();
    begin();
}

void ExperimentGuide::showBanner()
{
    m_title->setText(m_experiment ? tr("%1 of %2: %3").arg(m_index + 1).arg(count()).arg(m_experiment->title)
                                  : tr("Page Down starts the experiments, and Esc leaves full screen"));
    m_text->setText(m_experiment ? m_experiment->text : QString());
    m_text->setVisible(!m_text->text().isEmpty());
    m_again->setEnabled(m_experiment.has_value());
    m_leave->setEnabled(m_experiment.has_value());
    setVisible(m_experiment || m_present->isChecked());
}

void ExperimentGuide::begin()
{
    const Setup& experiment = *m_experiment;
    emit began();
    m_autoplay.setOn(false);
    if (experiment.level)
        m_session.setLevels(std::make_shared<const Playlist>(Playlist{experiment.level}), 0);
    else
        m_levels.giveLevels(0);
    m_page.graphs().restoreState({});
    m_session.selectLane(0);
    if (experiment.speed)
        m_session.transport().setSpeed(*experiment.speed);
    m_isToWait = true;
    m_session.start(experiment.scenario,
                    event::Restarted{.mode = experiment.level ? PlayMode::Practice : PlayMode::Campaign,
                                     .script = experiment.script});
    m_page.graphs().setShownGraphs(experiment.graphs);
    for (int lane = 0; lane < m_session.run().laneCount(); ++lane)
        m_page.graphs().setLaneShown(lane, true);
    if (experiment.graphSpan)
        m_page.graphs().setLiveSpan(*experiment.graphSpan);
    m_page.splitAction()->setChecked(experiment.split);
    m_page.peaksAction()->setChecked(experiment.showsPeaks);
}

/// The audience reads the banner first, since the start of a run is often what is to be seen.
void ExperimentGuide::setWaiting(bool isWaiting)
{
    m_prompt->setVisible(isWaiting);
    if (isWaiting)
        QCoreApplication::instance()->installEventFilter(this);
    else
        QCoreApplication::instance()->removeEventFilter(this);
}

bool ExperimentGuide::eventFilter(QObject* watched, QEvent* event)
{
    const auto* target = qobject_cast<QWidget*>(watched);
    if (event->type() != QEvent::KeyPress || target == nullptr || target->window() != window() ||
        target->testAttribute(Qt::WA_InputMethodEnabled))
        return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    const bool isForMenus =
        key->key() == Qt::Key_Tab || key->key() == Qt::Key_Backtab || key->key() == Qt::Key_Shift ||
        (key->modifiers() & (Qt::AltModifier | Qt::ControlModifier | Qt::MetaModifier)) != 0 ||
        key->key() == Qt::Key_Alt || key->key() == Qt::Key_Control || key->key() == Qt::Key_Meta;
    if (isForMenus || target->inherits("QAbstractButton") || target->inherits("QComboBox") ||
        target->inherits("QMenuBar"))
        return false;
    m_session.transport().play();
    return true;
}

void ExperimentGuide::dismiss()
{
    m_isToWait = false;
    setWaiting(false);
    m_present->setChecked(false);
    if (m_experiment) {
        m_page.restoreView(m_viewBefore);
        m_session.transport().pauseAt({});
    }
    m_experiment.reset();
    m_index = -1;
    showBanner();
}

void ExperimentGuide::leave()
{
    dismiss();
    m_levels.giveLevels(0);
    m_session.transport().setSpeed(1);
    m_session.start(m_scenarioBefore, event::Restarted{});
    m_autoplay.setOn(true);
}

Setup ExperimentGuide::current() const
{
    const World& world = m_session.shown();
    return {.title = m_experiment ? m_experiment->title : QString(),
            .text = m_experiment ? m_experiment->text : QString(),
            .scenario = m_session.running(),
            .level = world.campaign().level(),
            .script = world.script(),
            .pauseAt = m_experiment ? m_experiment->pauseAt : std::nullopt,
            .speed = m_session.transport().speed(),
            .graphs = m_page.graphs().shownGraphs(),
            .graphSpan = m_experiment ? m_experiment->graphSpan : std::nullopt,
            .split = m_page.splitAction()->isChecked(),
            .showsPeaks = m_page.peaksAction()->isChecked()};
}

void ExperimentGuide::askToSave()
{
    Setup experiment = current();
    if (std::ranges::any_of(m_session.scenario().lanes, [](const LaneChoice& lane) {
            return lane.loop.empty() && lane.givenSteps && lane.script() == nullptr;
        })) {
        showProblem(window(), tr("A set-up cannot hold steps that were logged or recorded. Use File › Save "
                                 "Recording, which does."));
        return;
    }
    QInputDialog question(window());
    question.setWindowTitle(tr("Save Set-up"));
    question.setLabelText(tr("A set-up starts a new run with these lanes, frames and level.\n"
                             "To keep this run with its keys and hitches, use File › Save Recording.\n\n"
                             "What should people watch, and why does it happen?"));
    question.setOption(QInputDialog::UsePlainTextEditForTextInput);
    question.setTextValue(experiment.text);
    if (auto* field = question.findChild<QPlainTextEdit*>()) {
        field->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        field->setTabChangesFocus(true);
    }
    const QString path = question.exec() == QDialog::Accepted
                             ? askWhereToSave(window(), tr("Save Set-up"), tr("My set-up") + ".json")
                             : QString();
    if (path.isEmpty())
        return;
    experiment.text = question.textValue();
    experiment.title = QFileInfo(path).completeBaseName();
    try {
        refuseToOverwrite(path, m_inputs.allButSetups());
        writeAtomically(path, setupToJson(experiment));
        m_session.announce(tr("Saved %1").arg(path));
    } catch (const InputError& error) {
        showProblem(window(), QString::fromUtf8(error.what()));
    }
}

} // namespace loopscope
