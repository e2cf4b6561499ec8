#include "editor/view/rules_panel.h"

#include "editor/document/level_document.h"
#include "editor/formats/rules_file.h"
#include "editor/tools/workbench.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>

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

} // namespace

RulesPanel::RulesPanel(Workbench& bench, QWidget* parent)
    : QScrollArea(parent), m_bench(bench), m_below(new WithoutWheel<QComboBox>)
{
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    addNumber(*form, tr("Run speed"), tr(" cells/s"), &FileRules::runSpeed);
    addNumber(*form, tr("Jump speed"), tr(" cells/s"), &FileRules::jumpSpeed);
    addNumber(*form, tr("Gravity"), tr(" cells/s²"), &FileRules::gravity);
    m_below->addItems({tr("Wall"), tr("Lava")});
    m_below->setAccessibleName(tr("Below the grid"));
    form->addRow(tr("Below the grid"), m_below);
    connect(m_below, &QComboBox::activated, this,
            [this](int choice) { change([choice](FileRules& rules) { rules.lavaBelow = choice == 1; }); });

    auto* reset = new QPushButton(tr("Use the book's physics"));
    reset->setToolTip(tr("Put these four back as they are in the book."));
    connect(reset, &QPushButton::clicked, this, [this] {
        change([this](FileRules& rules) {
            for (const auto& number : m_numbers)
                rules.*number.second = FileRules().*number.second;
            rules.lavaBelow.reset();
        });
    });
    form->addRow(reset);

    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&bench, &Workbench::levelReplaced, this, &RulesPanel::refill);

    refill();
}

void RulesPanel::change(const std::function<void(FileRules&)>& edit)
{
    FileRules rules = m_bench.document().rules();
    edit(rules);
    m_bench.document().setRules(rules);
}

void RulesPanel::addNumber(QFormLayout& form, const QString& title, const QString& unit,
                           double FileRules::* member)
{
    auto* box = new WithoutWheel<QDoubleSpinBox>;
    box->setRange(lowestRuleValue, highestRuleValue);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    box->setAccessibleName(title);
    form.addRow(title, box);
    m_numbers.emplace_back(box, member);
    connect(box, &QDoubleSpinBox::valueChanged, this,
            [this, member](double value) { change([&](FileRules& rules) { rules.*member = value; }); });
}

void RulesPanel::refill()
{
    const FileRules& rules = m_bench.document().rules();
    const Legend& legend = m_bench.legend();
    for (const auto& [box, member] : m_numbers) {
        const QSignalBlocker blocker(box);
        box->setValue(rules.*member);
    }
    m_below->setCurrentIndex(rules.forEdition(legend.edition()).lavaBelow ? 1 : 0);
}

} // namespace loopscope
