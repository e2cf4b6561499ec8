#include "editor/view/rules_panel.h"

#include "core/game/jump_shape.h"
#include "core/limits.h"
#include "editor/document/level_document.h"
#include "editor/document/presets.h"
#include "editor/formats/rules_file.h"
#include "editor/tools/workbench.h"
#include "editor/view/jump_arc.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QWheelEvent>

namespace loopscope {
namespace {

/// Scrolling the panel must not change the rules.
template <typename Box>
class WithoutWheel : public Box {
public:
    WithoutWheel() { this->setFocusPolicy(Qt::StrongFocus); }

private:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

double asRuleValue(double value)
{
    return std::clamp(std::round(value * 10'000) / 10'000, lowestRuleValue, highestRuleValue);
}

} // namespace

RulesPanel::RulesPanel(Workbench& bench, QWidget* parent)
    : QScrollArea(parent), m_bench(bench), m_form(new QFormLayout), m_arc(new JumpArc)
{
    auto* page = new QWidget;
    page->setLayout(m_form);
    m_form->setContentsMargins(6, 6, 6, 6);
    m_form->setVerticalSpacing(3);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    addPresets();
    addJump();
    addGame();
    addSpeeds();

    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&bench, &Workbench::levelReplaced, this, &RulesPanel::refill);
    refill();
}

void RulesPanel::addPresets()
{
    auto* button = new QPushButton(tr("Use a Preset"));
    button->setToolTip(tr("Replace the legend and the physics with those for a well-known game."));
    button->setMenu(new QMenu(button));
    for (const Preset& preset : presets()) {
        button->menu()->addAction(QString::fromStdString(preset.title.text()), this, [this, &preset] {
            m_bench.document().setRules(withPreset(m_bench.document().set(), preset));
        });
    }
    button->menu()->addSeparator();
    button->menu()->addAction(tr("Only the Book's Speeds"), this, [this] {
        change([](FileRules& rules) {
            const FileRules usual;
            std::tie(rules.runSpeed, rules.gravity, rules.jumpSpeed) =
                std::tie(usual.runSpeed, usual.gravity, usual.jumpSpeed);
        });
    });
    m_form->addRow(button);
}

void RulesPanel::addJump()
{
    m_form->addRow(m_arc);
    const auto add = [this](const QString& title, const QString& unit, Range range,
                            double JumpShape::* member) {
        const auto withValue = [this, member, least = range.least](double value) {
            JumpShape shape = JumpShape::of(rulesInPlay());
            shape.*member = std::max(value, least);
            shape.seconds = std::max(shape.seconds, 2 * JumpShape::stepLength);
            Rules rules = shape.appliedTo(rulesInPlay());
            for (double* speed : {&rules.runSpeed, &rules.gravity, &rules.jumpSpeed})
                *speed = asRuleValue(*speed);
            return rules;
        };
        const auto set = [withValue](FileRules& rules, double value) {
            const Rules wanted = withValue(value);
            std::tie(rules.runSpeed, rules.gravity, rules.jumpSpeed) =
                std::tie(wanted.runSpeed, wanted.gravity, wanted.jumpSpeed);
        };
        auto* box = addNumber(title, unit, range,
                              {[member](const Rules& rules) { return JumpShape::of(rules).*member; }, set});
        // The arc follows the typing. The rules wait for Enter, so that it is one step to undo.
        connect(box->findChild<QLineEdit*>(), &QLineEdit::textEdited, this, [this, box, withValue] {
            m_arc->setRules(withValue(box->locale().toDouble(box->cleanText())));
        });
        connect(box, &QDoubleSpinBox::editingFinished, this, &RulesPanel::refill);
    };
    add(tr("Jump height"), tr(" cells"), {0.1, 500, 2, 0.25}, &JumpShape::height);
    add(tr("Time to the top"), tr(" s"), {0.05, 60, 2, 0.05}, &JumpShape::seconds);
    add(tr("Jump length"), tr(" cells"), {0.1, 1000, 2, 0.25}, &JumpShape::distance);
    addNumber(tr("Air jumps"), {}, {0, limits::airJumps, 0},
              {[](const Rules& rules) { return rules.mechanics.airJumps; },
               [](FileRules& rules, double value) { rules.mechanics.airJumps = qRound(value); }});
}

void RulesPanel::addGame()
{
    addHeading(tr("The game"));
    addChoice(tr("Goal"), {tr("All coins"), tr("An exit"), tr("Coins, then an exit"), tr("The right edge")},
              {[](const Rules& rules) { return static_cast<int>(rules.mechanics.goal); },
               [](FileRules& rules, int choice) { rules.mechanics.goal = static_cast<Goal>(choice); }});
    addChoice(tr("Above the grid"), {tr("Wall"), tr("Open")},
              {[](const Rules& rules) { return rules.mechanics.openAbove ? 1 : 0; },
               [](FileRules& rules, int choice) { rules.mechanics.openAbove = choice == 1; }});
    addChoice(tr("Below the grid"), {tr("Wall"), tr("Lava")},
              {[](const Rules& rules) { return rules.lavaBelow ? 1 : 0; },
               [](FileRules& rules, int choice) { rules.lavaBelow = choice == 1; }});
    for (const auto& [title, side] :
         {std::pair(tr("Player width"), &Vec::x), {tr("Player height"), &Vec::y}}) {
        addNumber(title, tr(" cells"), {limits::leastPlayerSide, limits::mostPlayerSide, 2, 0.1},
                  {[member = side](const Rules& rules) { return rules.mechanics.playerSize.*member; },
                   [member = side](FileRules& rules, double value) {
                       rules.mechanics.playerSize.*member = value;
                   }});
    }
    for (const auto& [title, axis] : {std::pair(tr("Start column"), &Cell::x), {tr("Start row"), &Cell::y}}) {
        const auto get = [member = axis](const Rules& rules) {
            return rules.mechanics.start ? (*rules.mechanics.start).*member + 1 : 0;
        };
        const auto set = [member = axis](FileRules& rules, double value) {
            Cell start = rules.mechanics.start.value_or(Cell());
            start.*member = qRound(value) - 1;
            rules.mechanics.start = value > 0 ? std::optional(start) : std::nullopt;
        };
        QDoubleSpinBox* box = addNumber(title, {}, {0, limits::levelSide, 0}, {get, set});
        box->setSpecialValueText(tr("None"));
        box->setToolTip(tr("Where the player starts in a level that has no player of its own."));
    }
}

void RulesPanel::addSpeeds()
{
    addHeading(tr("Speeds"));
    const Range range{lowestRuleValue, highestRuleValue};
    const auto addOwn = [&](const QString& title, const QString& unit, double Rules::* shown,
                            double FileRules::* stored) {
        addNumber(title, unit, range,
                  {[shown](const Rules& rules) { return rules.*shown; },
                   [stored](FileRules& rules, double value) { rules.*stored = value; }});
    };
    addOwn(tr("Run speed"), tr(" cells/s"), &Rules::runSpeed, &FileRules::runSpeed);
    addOwn(tr("Jump speed"), tr(" cells/s"), &Rules::jumpSpeed, &FileRules::jumpSpeed);
    addOwn(tr("Gravity"), tr(" cells/s²"), &Rules::gravity, &FileRules::gravity);
    for (const auto& [title, speed] : {std::pair(tr("Spring speed"), &Mechanics::springSpeed),
                                       {tr("Walker speed"), &Mechanics::walkerSpeed}}) {
        addNumber(title, tr(" cells/s"), range,
                  {[member = speed](const Rules& rules) { return rules.mechanics.*member; },
                   [member = speed](FileRules& rules, double value) { rules.mechanics.*member = value; }});
    }
}

void RulesPanel::addHeading(const QString& title)
{
    auto* label = new QLabel(title);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setContentsMargins(0, 6, 0, 0);
    m_form->addRow(label);
}

QDoubleSpinBox* RulesPanel::addNumber(const QString& title, const QString& unit, Range range,
                                      const Access<double>& access)
{
    auto* box = new WithoutWheel<QDoubleSpinBox>;
    box->setDecimals(range.decimals);
    box->setRange(range.least, range.most);
    box->setSingleStep(range.step);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    box->setAccessibleName(title);
    m_form->addRow(title, box);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, set = access.set](double value) { change([&](FileRules& rules) { set(rules, value); }); });
    m_refills.emplace_back([box, get = access.get](const Rules& rules) {
        const QSignalBlocker blocker(box);
        box->setValue(get(rules));
    });
    return box;
}

void RulesPanel::addChoice(const QString& title, const QStringList& choices, const Access<int>& access)
{
    auto* box = new WithoutWheel<QComboBox>;
    box->addItems(choices);
    box->setAccessibleName(title);
    m_form->addRow(title, box);
    connect(box, &QComboBox::activated, this,
            [this, set = access.set](int choice) { change([&](FileRules& rules) { set(rules, choice); }); });
    m_refills.emplace_back([box, get = access.get](const Rules& rules) { box->setCurrentIndex(get(rules)); });
}

Rules RulesPanel::rulesInPlay() const
{
    return m_bench.document().rules().forEdition(m_bench.legend().edition());
}

void RulesPanel::change(const std::function<void(FileRules&)>& edit)
{
    FileRules rules = m_bench.document().rules();
    edit(rules);
    m_bench.document().setRules(rules);
}

void RulesPanel::refill()
{
    const Rules rules = rulesInPlay();
    for (const auto& refillOne : m_refills)
        refillOne(rules);
    m_arc->setRules(rules);
}

} // namespace loopscope
