#include "app/panels/sweep_view.h"

#include "app/graphs/graph_style.h"
#include "app/panels/plain_label.h"
#include "app/session/session.h"
#include "app/store/loop_figures.h"
#include "editor/art/palette.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QHeaderView>
#include <QTableWidget>

namespace loopscope {
namespace {

/// The further a figure is from its ideal, the deeper its colour: blue below, and orange above.
QColor shadeOf(const LoopFigure& figure, const QPalette& palette)
{
    const double off = std::isnan(figure.value) ? 0 : (figure.value - figure.ideal) / figure.bad;
    return mixedColour(palette.base().color(), laneColour(off < 0 ? 0 : 1, palette),
                       std::min(std::abs(off), 1.0) * (isDarkPalette(palette) ? 0.5 : 0.62));
}

QString tipOfCell(const Sweep::Cell& cell)
{
    if (!cell.score)
        return cell.failure.isEmpty() ? QString() : "<p>" + cell.failure.toHtmlEscaped() + "</p>";
    QString html = "<table>";
    for (const LoopFigure& figure : loopFiguresOf(*cell.score))
        html += QString("<tr><td>%1&nbsp;&nbsp;<td align=right>%2").arg(figure.title, figure.textWithUnit());
    html += "</table>";
    for (const Finding& finding : cell.score->review.findings)
        html += QString("<p><b>%1</b> %2</p>")
                    .arg(QString::fromStdString(finding.id),
                         QString::fromStdString(finding.message).toHtmlEscaped());
    return html;
}

} // namespace

SweepView::SweepView(Session& session)
    : m_sweep(session),
      m_figure(new QComboBox),
      m_builtIn(new QCheckBox(tr("With the built-in loops"))),
      m_help(makePlainLabel()),
      m_table(new QTableWidget)
{
    m_figure->setObjectName("sweepFigure");
    for (const LoopFigure& figure : loopFiguresOf(LoopScore())) {
        if (figure.bad > 0)
            m_figure->addItem(figure.unit.isEmpty() ? figure.title
                                                    : tr("%1, %2").arg(figure.title, figure.unit),
                              figure.key);
    }
    m_figure->setCurrentIndex(m_figure->findData("animation_error_ms"));
    auto* label = new QLabel(tr("Show:"));
    label->setBuddy(m_figure);
    m_builtIn->setChecked(true);
    m_builtIn->setToolTip(tr("Each at its default settings, below the loops of your lanes"));
    m_help->setForegroundRole(QPalette::PlaceholderText);
    m_table->setObjectName("sweep");
    m_table->setAccessibleName(tr("Loops against displays"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setWordWrap(false);
    m_table->viewport()->setCursor(Qt::PointingHandCursor);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("-0000.0 ⚠"));
    m_table->horizontalHeader()->setTextElideMode(Qt::ElideMiddle);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 9 / 5);
    setFocusProxy(m_table);

    auto* bar = new QHBoxLayout;
    for (QWidget* part : QWidgetList{label, m_figure, m_builtIn})
        bar->addWidget(part);
    bar->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(bar);
    layout->addWidget(m_help);
    layout->addWidget(m_table, 1);

    connect(&m_sweep, &Sweep::reshaped, this, &SweepView::presentAll);
    connect(&m_sweep, &Sweep::cellDone, this, &SweepView::presentCell);
    connect(m_figure, &QComboBox::currentIndexChanged, this, &SweepView::presentAll);
    connect(m_builtIn, &QCheckBox::toggled, this, &SweepView::renew);
    connect(m_table, &QTableWidget::cellClicked, this, &SweepView::open);
    connect(m_table, &QTableWidget::cellActivated, this, &SweepView::open);
    session.observe(this, [this] { renew(); });
}

void SweepView::renew()
{
    if (isVisible())
        m_sweep.update(m_builtIn->isChecked());
}

void SweepView::showEvent(QShowEvent* /*event*/)
{
    renew();
}

void SweepView::hideEvent(QHideEvent* /*event*/)
{
    m_sweep.stop();
}

void SweepView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        presentAll();
    QWidget::changeEvent(event);
}

void SweepView::open(int row, int column)
{
    if (!isVisible())
        return; // some styles report one click twice
    emit opening();
    m_sweep.open(static_cast<std::size_t>(row), static_cast<std::size_t>(column));
}

void SweepView::presentAll()
{
    const std::vector<LoopFigure> figures = loopFiguresOf(LoopScore());
    m_help->setText(
        tr("%1. ⚠ marks a finding. Click a cell to run it. Only a capture shows what smoothing gains: on a "
           "simulated variable refresh, the clock is exact. A variable step looks smooth here, but makes the "
           "game differ between displays.")
            .arg(std::ranges::find(figures, m_figure->currentData().toString(), &LoopFigure::key)->help));
    m_table->setRowCount(static_cast<int>(m_sweep.loops().size()));
    m_table->setColumnCount(static_cast<int>(m_sweep.displays().size()));
    const auto heading = [](const QString& text, const QString& tip) {
        auto* item = new QTableWidgetItem(text);
        item->setToolTip("<nobr>" + tip.toHtmlEscaped() + "</nobr>");
        return item;
    };
    for (int column = 0; const Sweep::Display& display : m_sweep.displays()) {
        QString name = display.name;
        if (const qsizetype gap = name.lastIndexOf(' '); gap > 0 && name.size() > 8)
            name[gap] = '\n';
        m_table->setHorizontalHeaderItem(column++, heading(name, display.detail));
    }
    for (std::size_t loop = 0; loop < m_sweep.loops().size(); ++loop) {
        const QString spec = QString::fromStdString(m_sweep.loops()[loop].spec());
        QTableWidgetItem* item =
            heading(fontMetrics().elidedText(spec, Qt::ElideMiddle, 13 * fontMetrics().height()), spec);
        QFont own = font();
        own.setBold(loop < m_sweep.ownLoops());
        item->setFont(own);
        m_table->setVerticalHeaderItem(static_cast<int>(loop), item);
        for (std::size_t display = 0; display < m_sweep.displays().size(); ++display)
            presentCell(loop, display);
    }
}

void SweepView::presentCell(std::size_t loop, std::size_t display)
{
    const Sweep::Cell& cell = m_sweep.cell(loop, display);
    auto* item = new QTableWidgetItem(cell.isDone() ? tr("failed") : QString("…"));
    item->setTextAlignment(Qt::AlignCenter);
    item->setToolTip(tipOfCell(cell));
    if (cell.score) {
        const std::vector<LoopFigure> figures = loopFiguresOf(*cell.score);
        LoopFigure figure = *std::ranges::find(figures, m_figure->currentData().toString(), &LoopFigure::key);
        figure.decimals = figure.unit == "ms" ? std::min(figure.decimals, 2) : figure.decimals;
        item->setText(figure.text() + (cell.score->review.findings.empty() ? "" : " ⚠"));
        item->setBackground(shadeOf(figure, palette()));
    }
    m_table->setItem(static_cast<int>(loop), static_cast<int>(display), item);
}

} // namespace loopscope
