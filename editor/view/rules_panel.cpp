#include "editor/view/rules_panel.h"

#include "editor/document/level_document.h"
#include "editor/formats/rules_file.h"
#include "editor/tools/workbench.h"
#include "editor/view/level_dialogs.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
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
    : QScrollArea(parent),
      m_bench(bench),
      m_below(new WithoutWheel<QComboBox>),
      m_meaningsForm(new QFormLayout)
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

    auto* note = new QLabel(tr("What each character stands for, in all levels of this file:"));
    note->setWordWrap(true);
    form->addRow(note);
    form->addRow(m_meaningsForm);
    auto* add = new QPushButton(tr("Add a character…"));
    add->setToolTip(tr("Give a meaning to a character that the level does not have yet."));
    connect(add, &QPushButton::clicked, this, [this] {
        if (const char32_t character = askForCharacter(this); character != noCell)
            change([&](FileRules& rules) {
                rules.meanings.emplace(character, m_bench.legend().playsAs(character));
            });
    });
    auto* reset = new QPushButton(tr("Use the book's rules"));
    reset->setToolTip(tr("Put every rule and meaning back as it is in the book."));
    connect(reset, &QPushButton::clicked, this, [this] { m_bench.document().setRules({}); });
    form->addRow(add);
    form->addRow(reset);

    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&bench, &Workbench::levelReplaced, this, &RulesPanel::refill);
    connect(&bench, &Workbench::surveyed, this, &RulesPanel::refill);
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

void RulesPanel::addMeaning(char32_t character)
{
    auto* box = new WithoutWheel<QComboBox>;
    const auto usual = Legend(m_bench.legend().edition()).kindOf(character);
    for (const Kind kind : allKinds)
        box->addItem(kindTitle(kind));
    if (!usual)
        box->addItem(tr("No meaning"));
    box->setAccessibleName(tr("Meaning of %1").arg(quotedCharacter(character)));
    auto* label = new QLabel(quotedCharacter(character));
    label->setTextFormat(Qt::PlainText);
    m_meaningsForm->addRow(label, box);
    m_meanings.push_back(box);
    connect(box, &QComboBox::activated, this, [this, character](int choice) {
        change([&](FileRules& rules) {
            rules.meanings.erase(character);
            if (choice < std::ssize(allKinds) &&
                allKinds.at(choice) != Legend(m_bench.legend().edition()).kindOf(character))
                rules.meanings[character] = allKinds.at(choice);
        });
    });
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

    // The user's own come first, in an order that giving one a meaning does not change.
    const std::vector<char32_t> usual = Legend(legend.edition()).characters();
    std::vector<char32_t> characters = legend.characters();
    std::ranges::copy(m_bench.survey().unknownCharacters, std::back_inserter(characters));
    std::erase_if(characters,
                  [&](char32_t character) { return std::ranges::find(usual, character) != usual.end(); });
    std::ranges::sort(characters);
    characters.erase(std::unique(characters.begin(), characters.end()), characters.end());
    characters.resize(std::min<std::size_t>(characters.size(), 100));
    std::ranges::copy(usual, std::back_inserter(characters));
    if (std::exchange(m_characters, characters) != characters) {
        // One of the boxes may be in the middle of its signal.
        while (QLayoutItem* item = m_meaningsForm->count() > 0 ? m_meaningsForm->takeAt(0) : nullptr) {
            item->widget()->hide();
            item->widget()->deleteLater();
            delete item;
        }
        while (m_meaningsForm->rowCount() > 0)
            m_meaningsForm->removeRow(0);
        m_meanings.clear();
        for (const char32_t character : characters)
            addMeaning(character);
    }
    for (std::size_t row = 0; row < characters.size(); ++row) {
        const auto kind = legend.kindOf(characters[row]);
        m_meanings[row]->setCurrentIndex(kind ? static_cast<int>(*kind) : static_cast<int>(allKinds.size()));
    }
}

} // namespace loopscope
