#include "app/panels/choosers.h"

#include "app/panels/options_form.h"
#include "app/session/session.h"
#include "app/store/script_lanes.h"
#include "core/loop/registry.h"
#include "core/run/lane_specs.h"
#include "core/run/measured_loop.h"

#include <QMenu>

namespace loopscope {
namespace {

struct Choosers {
    Q_DECLARE_TR_FUNCTIONS(Choosers)
};

constexpr int sharedFrames = -1;

QString loopToolTip(const StepperInfo& info)
{
    return Choosers::tr("%1.\nOrigin: %2").arg(info.summary.text().c_str(), info.origin.text().c_str());
}

QString measuredToolTip()
{
    return QString::fromStdString(measuredSummary().text());
}

/// Null where the lane shares the first lane's.
Frames* chosenFrames(Scenario& scenario, int lane)
{
    auto& own = scenario.lanes[lane].ownFrames;
    return lane == 0 ? &scenario.frames : own ? &*own : nullptr;
}

} // namespace

QComboBox* makeLoopChooser(Session& session)
{
    auto* box = new QComboBox;
    box->setObjectName("loop");
    box->setAccessibleName(Choosers::tr("Loop"));
    box->setMaxVisibleItems(24);
    for (const StepperInfo& info : allSteppers()) {
        if (info.isEngine && !(&info - 1)->isEngine)
            box->insertSeparator(box->count());
        box->addItem(info.id.c_str());
        box->setItemData(box->count() - 1, loopToolTip(info), Qt::ToolTipRole);
    }
    box->insertSeparator(box->count());
    box->addItem(scriptId);
    box->setItemData(box->count() - 1, scriptSummary(), Qt::ToolTipRole);
    QObject::connect(box, &QComboBox::textActivated, box, [&session](const QString& text) {
        session.edit([&](Scenario& scenario) {
            LaneChoice& lane = scenario.lanes[session.selectedLane()];
            const std::string id = text.toStdString();
            if (id == scriptId && lane.script() == nullptr)
                lane = {.loop = "", .ownFrames = lane.ownFrames, .givenSteps = firstScriptLane().givenSteps};
            else if (lane.spec().substr(0, lane.spec().find(':')) != id)
                chooseLoop(lane,
                           id == measuredId ? offeredLoopOf(scenario.framesOf(session.selectedLane())) : id);
        });
    });
    session.observe(box, [&session, box] {
        const Scenario scenario = session.scenario();
        const LaneChoice& lane = scenario.lanes[session.selectedLane()];
        const QString measured = QString::fromUtf8(measuredId);
        const bool isOffered = !offeredLoopOf(scenario.framesOf(session.selectedLane())).empty();
        if (isOffered && box->itemText(0) != measured) {
            box->insertItem(0, measured);
            box->setItemData(0, measuredToolTip(), Qt::ToolTipRole);
        } else if (!isOffered && box->itemText(0) == measured) {
            box->removeItem(0);
        }
        const QString id = lane.loop.empty() ? QString::fromStdString(lane.spec()).section(':', 0, 0)
                                             : LoopSpec::parse(lane.loop).info->id.c_str();
        box->setPlaceholderText(id.isEmpty() ? Choosers::tr("none") : id);
        box->setCurrentIndex(id.isEmpty() ? -1 : box->findText(id));
        box->setToolTip(box->currentIndex() >= 0 ? box->currentData(Qt::ToolTipRole).toString()
                                                 : Choosers::tr("Choose a loop to run on these frames"));
    });
    return box;
}

QComboBox* makeSourceChooser(Session& session, bool ofSelectedLane)
{
    auto* box = new QComboBox;
    box->setObjectName(ofSelectedLane ? "laneSource" : "source");
    box->setAccessibleName(Choosers::tr("Source of frames"));
    box->setToolTip(Choosers::tr("Where the frames come from. Open a capture to use your own game's."));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(9);
    const auto lane = [&session, ofSelectedLane] { return ofSelectedLane ? session.selectedLane() : 0; };
    QObject::connect(box, &QComboBox::activated, box, [&session, box, lane] {
        const int kind = box->currentData().toInt();
        session.edit([&](Scenario& scenario) {
            Frames frames = scenario.framesOf(lane());
            if (kind != frames.kind && kind != sharedFrames)
                frames = {.kind = static_cast<Frames::Kind>(kind),
                          .pacer = frames.pacer,
                          .display = frames.display};
            if (frames != scenario.framesOf(lane()) && scenario.lanes[lane()].script() == nullptr)
                scenario.lanes[lane()]
                    .givenSteps.reset(); // they belong to the frames that they were logged with
            if (frames.isEndless() && !scenario.lanes[lane()].hasLoop())
                scenario.lanes[lane()].loop = Session::firstScenario().lanes.front().loop;
            if (lane() == 0)
                scenario.frames = frames;
            else
                scenario.lanes[lane()].ownFrames =
                    kind == sharedFrames ? std::nullopt : std::optional(frames);
        });
    });
    session.observe(box, [&session, box, lane] {
        Scenario scenario = session.scenario();
        const Frames* frames = chosenFrames(scenario, lane());
        box->clear();
        if (lane() > 0)
            box->addItem(Choosers::tr("The first lane's"), sharedFrames);
        box->addItem(Choosers::tr("Live timer"), Frames::Live);
        box->addItem(Choosers::tr("Simulated"), Frames::Simulated);
        if (frames != nullptr && !frames->isEndless())
            box->addItem(QString::fromStdString(frames->name), frames->kind);
        box->setCurrentIndex(frames != nullptr ? box->findData(frames->kind) : 0);
    });
    return box;
}

NumberBox* makeRateBox(Session& session, bool ofSelectedLane)
{
    auto* box = new NumberBox(0, limits::highestRate, "Hz", Choosers::tr("Frame rate"));
    box->setObjectName(ofSelectedLane ? "laneHz" : "hz");

    const auto lane = [&session, ofSelectedLane] { return ofSelectedLane ? session.selectedLane() : 0; };
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [&session, lane](double hz) {
        session.edit([&](Scenario& scenario) {
            Frames* frames = chosenFrames(scenario, lane());
            if (frames == nullptr)
                return;
            if (frames->isEndless())
                frames->display.set("hz", std::max(hz, limits::lowestRate));
            else if (hz >= limits::lowestRate || !frames->useMeasuredDisplay())
                frames->giveDisplay(hz < limits::lowestRate ? 0 : hz);
        });
    });
    session.observe(box, [&session, box, lane] {
        Scenario scenario = session.scenario();
        const Frames& frames = scenario.framesOf(lane());
        box->setEnabled(chosenFrames(scenario, lane()) != nullptr);
        box->setSpecialValueText(frames.displayTimes ? Choosers::tr("Measured") : Choosers::tr("Variable"));
        box->setToolTip(!frames.isEndless()
                            ? Choosers::tr("The refresh rate of the display that showed these frames. 0 is "
                                           "the capture's own display times, or else a variable display")
                            : Choosers::tr("Frames a second"));
        box->present(frames.nominalHz());
    });
    return box;
}

void fillWithLoops(QMenu* menu, const Session& session, const std::function<void(const std::string&)>& chosen)
{
    menu->setToolTipsVisible(true);
    const auto offered = [&session] { return offeredLoopOf(session.scenario().frames); };
    QAction* measured =
        menu->addAction(QString::fromUtf8(measuredId), menu, [chosen, offered] { chosen(offered()); });
    measured->setToolTip(measuredToolTip());
    session.observe(measured, [measured, offered] { measured->setVisible(!offered().empty()); });
    for (const StepperInfo& info : allSteppers()) {
        if (info.isEngine && !(&info - 1)->isEngine)
            menu->addSeparator();
        menu->addAction(QString::fromStdString(info.id + '\t' + info.origin.text()), menu,
                        [chosen, &info] { chosen(info.id); })
            ->setToolTip(loopToolTip(info));
    }
}

} // namespace loopscope
