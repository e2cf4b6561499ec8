#include "app/panels/capture_dialog_rows.h"

#include "app/store/loader.h"
#include "core/limits.h"
#include "core/qt/byte_source.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QRegularExpression>

namespace loopscope {

ColumnRows::ColumnRows(QFormLayout& form, const LoadedFile& file)
    : QObject(&form),
      m_column(makeChoiceBox("column", tr("Column"), tr("The column that holds each frame's length"))),
      m_unit(makeChoiceBox("unit", tr("Unit"), tr("The unit of the frame times")))
{
    const Capture* capture = file.capture.get();
    m_column->addItems(capture != nullptr ? capture->columns : file.columns);
    m_column->setPlaceholderText(tr("Choose…"));
    m_column->setCurrentIndex(capture != nullptr ? static_cast<int>(capture->columns.indexOf(capture->column))
                                                 : -1);
    m_unit->addItems({tr("Seconds"), tr("Milliseconds"), tr("Microseconds"), tr("Nanoseconds")});
    m_unit->setCurrentIndex(static_cast<int>(
        capture != nullptr ? capture->unit : file.options.unit.value_or(TimeUnit::Millisecond)));
    form.addRow(tr("&Column:"), m_column);
    form.addRow(tr("&Unit:"), m_unit);
    const bool canReadAgain = ByteSource::isPlainFile(file.path);
    const bool unitIsOpen = capture == nullptr || capture->format == "list" || m_column->count() > 0;
    form.setRowVisible(m_column, m_column->count() > 0);
    form.setRowVisible(m_unit, unitIsOpen && canReadAgain);
    m_column->setEnabled(canReadAgain);
    m_mayGuessUnit = unitIsOpen && canReadAgain && !file.options.unit;

    const auto announce = [this] {
        if (m_column->count() == 0 || m_column->currentIndex() >= 0)
            emit changed();
    };
    connect(m_unit, &QComboBox::currentIndexChanged, this, [this, announce] {
        m_mayGuessUnit = false;
        announce();
    });
    connect(m_column, &QComboBox::currentIndexChanged, this, [this, announce] {
        const QSignalBlocker onlyOneChange(m_unit);
        if (const auto unit = timeUnitInHeading(m_column->currentText()))
            m_unit->setCurrentIndex(static_cast<int>(*unit));
        announce();
    });
}

void ColumnRows::guess()
{
    static const QRegularExpression likely(R"(frame.?(time|ms)|delta|(^|[^a-z])dt([^a-z]|$)|duration)",
                                           QRegularExpression::CaseInsensitiveOption);
    for (int index = 0; index < m_column->count() && m_column->currentIndex() < 0; ++index) {
        if (m_column->itemText(index).contains(likely))
            m_column->setCurrentIndex(index);
    }
}

bool ColumnRows::adoptLikelyUnit(const Capture& capture)
{
    if (!m_mayGuessUnit || !capture.likelyUnit || m_guessedFor == m_column->currentIndex() ||
        timeUnitInHeading(m_column->currentText()))
        return false;
    m_guessedFor = m_column->currentIndex();
    const QSignalBlocker notTheUsersChoice(m_unit);
    m_unit->setCurrentIndex(static_cast<int>(*capture.likelyUnit));
    return true;
}

CaptureOptions ColumnRows::appliedTo(CaptureOptions options) const
{
    // Two columns can have one name; their numbers tell them apart.
    int namesakes = 0;
    for (int index = 0; index < m_column->count(); ++index)
        namesakes += m_column->itemText(index) == m_column->currentText() ? 1 : 0;
    options.column = namesakes < 2 ? m_column->currentText() : QString::number(m_column->currentIndex() + 1);
    options.unit = static_cast<TimeUnit>(m_unit->currentIndex());
    return options;
}

DisplayRows::DisplayRows(QFormLayout& form)
    : QObject(&form),
      m_refresh(makeChoiceBox(
          "refresh", tr("Display"),
          tr("Smoothness is judged against the display, so the wrong one recommends the wrong loop"))),
      m_rate(new QDoubleSpinBox),
      m_hint(new QLabel)
{
    m_refresh->addItems({tr("Fixed refresh rate"), tr("Variable refresh, or no vsync")});
    m_rate->setObjectName("rate");
    m_rate->setAccessibleName(tr("Refresh rate"));
    m_rate->setToolTip(tr("The display's refresh rate"));
    m_rate->setRange(limits::lowestRate, limits::highestRate);
    m_rate->setDecimals(3);
    m_rate->setSuffix(tr(" Hz"));
    m_rate->setValue(60);
    QSizePolicy keepsItsPlace = m_rate->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_rate->setSizePolicy(keepsItsPlace);
    auto* row = new QHBoxLayout;
    row->addWidget(m_refresh, 1);
    row->addWidget(m_rate);
    auto* label = new QLabel(tr("&Display:"));
    label->setBuddy(m_refresh);
    form.addRow(label, row);
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    form.addRow(QString(), m_hint);
    connect(m_refresh, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_rate->setVisible(index == FixedRefresh); });
}

void DisplayRows::propose(double hz, std::size_t frames)
{
    m_proposedHz = hz;
    m_refresh->setCurrentIndex(hz > 0 ? FixedRefresh : VariableRefresh);
    m_rate->setValue(hz > 0 ? hz : 60);
    m_hint->setText(hz > 0        ? tr("The frames keep to %1 Hz.").arg(m_hint->locale().toString(hz, 'g', 5))
                    : frames < 20 ? tr("The frames are too few to tell.")
                                  : tr("The frames keep to no steady rate."));
}

double DisplayRows::hz() const
{
    if (m_refresh->currentIndex() == VariableRefresh)
        return 0;
    // The proposal has more decimals than the box shows, and a long capture needs them to stay in step.
    return std::abs(m_rate->value() - m_proposedHz) > 0.00051 ? m_rate->value() : m_proposedHz;
}

} // namespace loopscope
