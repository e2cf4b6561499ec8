#include "app/panels/settings_panel.h"

#include "app/graphs/graph_style.h"
#include "app/panels/choosers.h"
#include "app/panels/options_form.h"
#include "app/panels/plain_label.h"
#include "app/session/session.h"
#include "core/loop/registry.h"
#include "core/run/lane_specs.h"
#include "core/run/measured_loop.h"

#include <QCheckBox>
#include <QEvent>
#include <QFormLayout>
#include <QListWidget>
#include <QPushButton>

namespace loopscope {
namespace {

/// Godot has a switch of its own, which stands for ours too.
constexpr std::string_view enginesInterpolation = "physics_interpolation";

template <typename Layout>
Layout* addSettingsPart(QBoxLayout* column, QWidget*& part)
{
    part = new QWidget;
    auto* layout = new Layout(part);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    column->addWidget(part);
    return layout;
}

Settings settingsOfMeasured(const Scenario& scenario, int lane)
{
    const LoggedLoop none;
    const auto& log = scenario.framesOf(lane).measured;
    return measuredSettings(scenario.lanes[lane].spec(), log ? log->loop : none);
}

QLabel* makeQuietLabel()
{
    QLabel* label = makePlainLabel();
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

} // namespace

SettingsPanel::SettingsPanel(Session& session, QWidget* parent) : QScrollArea(parent), m_session(session)
{
    setAccessibleName(tr("Settings"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setWidgetResizable(true);
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(8, 8, 4, 8);
    addLanes(column);
    addLoop(column);
    addFrames(column);
    addLoad(column);
    addBox(column);
    column->addStretch();
    setWidget(content);
    session.observe(this, [this] {
        presentLanes();
        presentLoop();
        presentFrames();
    });
}

QSize SettingsPanel::sizeHint() const
{
    return {fontMetrics().horizontalAdvance("max_physics_steps_per_frame") + 34, 400};
}

void SettingsPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange && m_lanes != nullptr)
        presentLanes();
    QScrollArea::changeEvent(event);
}

void SettingsPanel::addLanes(QBoxLayout* column)
{
    auto* layout = addSettingsPart<QVBoxLayout>(column, m_lanesPart);
    m_lanes = new QListWidget;
    m_lanes->setObjectName("lanes");
    m_lanes->setIconSize({12, 12});
    m_lanes->setAccessibleName(tr("Lanes"));
    m_lanes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_lanes->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_lanes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(m_lanes, &QListWidget::currentRowChanged, this,
            [this](int row) { m_session.selectLane(std::max(row, 0)); });
    auto* remove = new QPushButton(tr("Remove lane"));
    connect(remove, &QPushButton::clicked, this, [this] { m_session.removeLane(m_session.selectedLane()); });
    m_session.observe(remove, [this, remove] {
        remove->setEnabled(m_session.canRemoveLane(m_session.selectedLane()));
        remove->setToolTip(remove->isEnabled()
                               ? tr("Remove the selected lane")
                               : tr("The first lane stays while the second has frames of its own"));
    });
    layout->addWidget(makeHeading(tr("Lanes")));
    layout->addWidget(m_lanes);
    layout->addWidget(remove);
    layout->addSpacing(8);
}

void SettingsPanel::addLoop(QBoxLayout* column)
{
    column->addWidget(m_loopHeading = makeHeading());
    column->addWidget(m_loopSummary = makeQuietLabel());
    column->addWidget(m_loopOptions = new OptionsForm);
    connect(m_loopOptions, &OptionsForm::edited, this, [this](const std::string& key, double value) {
        m_session.edit([&](Scenario& scenario) {
            LaneChoice& lane = scenario.lanes[m_session.selectedLane()];
            const bool isMeasured = playsLoggedSteps(lane);
            Settings settings = isMeasured ? settingsOfMeasured(scenario, m_session.selectedLane())
                                           : LoopSpec::parse(lane.loop).settings;
            settings.set(key, value);
            if (key == enginesInterpolation)
                settings.set("interpolate", 0);
            const std::string id = isMeasured ? std::string(measuredId) : LoopSpec::parse(lane.loop).info->id;
            chooseLoop(lane, settings.text().empty() ? id : id + ':' + settings.text());
        });
    });
}

void SettingsPanel::addFrames(QBoxLayout* column)
{
    column->addSpacing(8);
    column->addWidget(makeHeading(tr("Frames")));
    auto* own = addSettingsPart<QVBoxLayout>(column, m_ownFramesPart);
    own->addWidget(makeSourceChooser(m_session, true));
    own->addWidget(makeRateBox(m_session, true));

    m_pacer = new QComboBox;
    m_pacer->setObjectName("pacer");
    m_pacer->setAccessibleName(tr("Pacer"));
    m_pacer->setToolTip(tr("What decides when a live frame happens"));
    for (const PacerInfo& pacer : allPacers())
        m_pacer->addItem(pacer.id.c_str());
    connect(m_pacer, &QComboBox::textActivated, this, [this](const QString& id) {
        m_session.edit([&](Scenario& scenario) {
            scenario.framesOf(m_session.selectedLane()).pacer = id.toStdString();
        });
    });
    addSettingsPart<QFormLayout>(column, m_pacerPart)->addRow(tr("pacer"), m_pacer);
    column->addWidget(m_framesNote = makeQuietLabel());
    column->addWidget(m_displayOptions = new OptionsForm);
    connect(m_displayOptions, &OptionsForm::edited, this, [this](const std::string& key, double value) {
        m_session.edit(
            [&](Scenario& scenario) { scenario.framesOf(m_session.selectedLane()).display.set(key, value); });
    });
}

void SettingsPanel::addLoad(QBoxLayout* column)
{
    column->addSpacing(8);
    column->addWidget(makeHeading(tr("Load")));
    QWidget* part = nullptr;
    auto* form = addSettingsPart<QFormLayout>(column, part);
    const auto addCost = [&](const QString& label, const char* name, Nanoseconds Load::* cost,
                             const QString& help) {
        auto* box = new NumberBox(0, 1000, "ms", help);
        box->setObjectName(name);
        box->setToolTip(help);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, cost](double ms) {
            m_session.edit([&](Scenario& scenario) { scenario.load.*cost = fromMs(ms); });
        });
        m_session.observe(box, [this, box, cost] {
            box->present(toMs(m_session.scenario().load.*cost));
            box->setEnabled(m_session.scenario().frames.takesLoad());
        });
        form->addRow(label, box);
    };
    addCost(tr("per step"), "stepCost", &Load::step, tr("Extra time that each step takes"));
    addCost(tr("per draw"), "drawCost", &Load::draw, tr("Extra time that each frame's drawing takes"));
}

void SettingsPanel::addBox(QBoxLayout* column)
{
    QWidget* part = nullptr;
    auto* form = addSettingsPart<QFormLayout>(column, part);
    form->setContentsMargins(0, 8, 0, 0);
    auto* speed = new NumberBox(1, 100'000, "px/s", tr("The box's speed"));
    speed->setObjectName("boxSpeed");
    speed->setToolTip(tr("Whole pixels cause no judder where each frame moves a whole number of them"));
    auto* rounds = new QCheckBox(tr("whole pixels"));
    rounds->setObjectName("wholePixels");
    rounds->setToolTip(tr("Draw the box only at whole pixels, as a pixel-art game does"));
    form->addRow(makeHeading(tr("Box")));
    form->addRow(tr("speed"), speed);
    form->addRow(rounds);
    connect(speed, &QDoubleSpinBox::valueChanged, this,
            [this](double value) { m_session.edit([&](Scenario& scenario) { scenario.boxSpeed = value; }); });
    connect(rounds, &QCheckBox::clicked, this,
            [this](bool on) { m_session.edit([&](Scenario& scenario) { scenario.roundsToPixels = on; }); });
    m_session.observe(part, [this, part, speed, rounds] {
        const Scenario scenario = m_session.scenario();
        part->setVisible(scenario.boxSpeed.has_value());
        speed->present(scenario.boxSpeed.value_or(MovingBox::usualSpeed));
        rounds->setChecked(scenario.roundsToPixels);
    });
}

void SettingsPanel::presentLanes()
{
    const Scenario scenario = m_session.scenario();
    const std::vector<LaneName> names =
        scenario == m_session.running() ? m_session.transport().laneNames() : laneNames(scenario);
    const auto count = static_cast<int>(names.size());
    const QSignalBlocker quiet(m_lanes);
    while (m_lanes->count() > count)
        delete m_lanes->takeItem(count);
    for (int lane = 0; lane < count; ++lane) {
        QListWidgetItem* item = lane < m_lanes->count() ? m_lanes->item(lane) : new QListWidgetItem(m_lanes);
        item->setText(QString::fromStdString(names[lane].whole));
        item->setToolTip("<nobr>" + item->text().toHtmlEscaped() + "</nobr>");
        item->setData(Qt::DecorationRole, laneColour(lane, palette()));
    }
    m_lanes->setCurrentRow(m_session.selectedLane());
    m_lanes->setFixedHeight(m_lanes->sizeHintForRow(0) * count + 2 * m_lanes->frameWidth() + 2);
    m_lanesPart->setVisible(count > 1);
}

void SettingsPanel::presentLoop()
{
    const LaneChoice lane = m_session.scenario().lanes[m_session.selectedLane()];
    m_loopOptions->setVisible(!lane.loop.empty() || playsLoggedSteps(lane));
    if (playsLoggedSteps(lane)) {
        m_loopHeading->setText(tr("Loop: %1").arg(QString::fromUtf8(measuredId)));
        m_loopSummary->setText(QString::fromStdString(measuredSummary().text() + "."));
        m_loopOptions->present(settingsOfMeasured(m_session.scenario(), m_session.selectedLane()));
        return;
    }
    if (lane.loop.empty()) {
        m_loopHeading->setText(
            tr("Loop: %1")
                .arg(lane.givenSteps ? QString::fromStdString(lane.spec()).section(':', 0, 0) : tr("none")));
        m_loopSummary->setText(lane.script() != nullptr
                                   ? tr("A loop of your own. Its code is in the Script tab.")
                               : lane.givenSteps ? tr("Its steps were recorded, and are played as they are.")
                                                 : tr("This lane has only its frames."));
        return;
    }
    const LoopSpec spec = LoopSpec::parse(lane.loop);
    m_loopHeading->setText(tr("Loop: %1").arg(spec.info->id.c_str()));
    m_loopSummary->setText(QString::fromStdString(spec.info->summary.text() + "."));
    Settings shown = spec.settings;
    const bool hasOwnSwitch = shown.find(enginesInterpolation) != nullptr;
    if (hasOwnSwitch && shown.isOn("interpolate"))
        shown.set(enginesInterpolation, 1);
    m_loopOptions->present(shown, hasOwnSwitch ? "interpolate" : "");
}

void SettingsPanel::presentFrames()
{
    const Scenario scenario = m_session.scenario();
    const Frames& frames = scenario.framesOf(m_session.selectedLane());
    m_ownFramesPart->setVisible(m_session.selectedLane() > 0);
    m_pacerPart->setVisible(frames.needsPacer());
    m_pacer->setCurrentText(frames.pacer.c_str());
    m_displayOptions->setVisible(frames.isModelled());
    m_displayOptions->present(frames.display, "hz");
    m_framesNote->setVisible(frames.needsPacer() || (!frames.isEndless() && m_session.selectedLane() == 0));
    m_framesNote->setText(QString::fromStdString(
        frames.isEndless() ? pacerNamed(frames.pacer).summary.text() + '.' : frames.name));
}

} // namespace loopscope
