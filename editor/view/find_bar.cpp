#include "editor/view/find_bar.h"

#include "editor/document/level_document.h"
#include "editor/tools/selection_edits.h"
#include "editor/view/legend_palette.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QToolButton>

namespace loopscope {
namespace {

char32_t chosenIn(const QComboBox& box)
{
    return box.currentData().toUInt();
}

} // namespace

FindBar::FindBar(Workbench& bench, QWidget* parent)
    : QWidget(parent),
      m_bench(bench),
      m_wanted(new QComboBox),
      m_replacement(new QComboBox),
      m_allLevels(new QCheckBox(tr("All levels")))
{
    m_wanted->setAccessibleName(tr("Character to find"));
    m_replacement->setAccessibleName(tr("Replacement"));
    for (QComboBox* box : {m_wanted, m_replacement})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 2, 4, 2);
    layout->setSpacing(4);
    const auto addButton = [&](const QString& text, const QString& tip, const std::function<void()>& run) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        connect(button, &QToolButton::clicked, this, run);
        layout->addWidget(button);
    };
    layout->addWidget(m_wanted, 1);
    addButton(tr("Next"), tr("Go to the next cell that has it (Enter)"), [this] { findNextCell(); });
    addButton(tr("Select"), tr("Select every cell of this level that has it"), [this] { selectAll(); });
    addButton(tr("Replace with"), tr("Replace it everywhere, or within the selection if there is one"),
              [this] { replaceAll(); });
    layout->addWidget(m_replacement, 1);
    layout->addWidget(m_allLevels);
    addButton(tr("Close"), tr("Hide this bar (Esc)"), [this] {
        hide();
        emit closed();
    });
    connect(&bench, &Workbench::surveyed, this, &FindBar::refill);
    hide();
}

void FindBar::open()
{
    show();
    refill();
    m_wanted->setCurrentIndex(std::max(0, m_wanted->findData(uint{m_bench.plan().at(m_bench.cursor())})));
    m_replacement->setCurrentIndex(std::max(0, m_replacement->findData(uint{m_bench.character()})));
    if (m_replacement->currentIndex() == m_wanted->currentIndex())
        m_replacement->setCurrentIndex(m_wanted->currentIndex() == 0 && m_wanted->count() > 1 ? 1 : 0);
    m_wanted->setFocus();
}

void FindBar::refill()
{
    if (isHidden())
        return;
    for (QComboBox* box : {m_wanted, m_replacement}) {
        const QVariant chosen = box->currentData();
        box->clear();
        for (const char32_t character : offeredCharacters(m_bench))
            box->addItem(cellIcon(character, m_bench.legend()), cellCaption(character, m_bench.legend()),
                         uint{character});
        box->setCurrentIndex(std::max(0, box->findData(chosen)));
    }
}

void FindBar::findNextCell()
{
    const auto found = findNext(m_bench, chosenIn(*m_wanted), m_allLevels->isChecked());
    if (!found) {
        emit notice(tr("No cell has %1").arg(quotedCharacter(chosenIn(*m_wanted))));
        return;
    }
    m_bench.setIndex(found->first);
    emit cellFound(found->second);
}

void FindBar::selectAll()
{
    m_bench.select(cellsWith(m_bench.plan(), chosenIn(*m_wanted)));
}

void FindBar::replaceAll()
{
    const char32_t wanted = chosenIn(*m_wanted);
    const char32_t replacement = chosenIn(*m_replacement);
    qint64 cells = 0;
    if (m_allLevels->isChecked()) {
        const int index = m_bench.index();
        cells = m_bench.document().replaceEverywhere(wanted, replacement);
        m_bench.setIndex(index);
    } else if (wanted != replacement) {
        Plan plan = m_bench.plan();
        const CellSet found = m_bench.unmasked(cellsWith(plan, wanted));
        for (const CellSet::Run& run : found.runs()) {
            std::fill_n(plan.rows[run.y].begin() + run.left, run.end - run.left, replacement);
            cells += run.end - run.left;
        }
        m_bench.edit(plan, tr("Replace"));
    }
    emit notice(tr("Cells replaced: %L1").arg(cells));
}

void FindBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        hide();
        emit closed();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        findNextCell();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace loopscope
