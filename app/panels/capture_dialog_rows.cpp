#include "app/panels/capture_dialog_rows.h"

#include "app/store/loader.h"
#include "core/limits.h"
#include "core/qt/byte_source.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QRegularExpression>

namespace loopscope {

ColumnRows::ColumnRows(QFormLayout& form, const LoadedFile& file)
    : QObject(&form),
      m_column(makeChoiceBox("column", tr("Column"), tr("The column that holds each frame's length"))),
      m_unit(makeChoiceBox("unit", tr("Unit"), tr("The unit of the frame times"))),
      m_timestamps(new QCheckBox(tr("The numbers are &timestamps, not lengths")))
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
    m_timestamps->setObjectName("timestamps");
    m_timestamps->setChecked(file.options.timestamps);
    form.addRow(QString(), m_timestamps);
    const bool canReadAgain = ByteSource::isPlainFile(file.path);
    const bool unitIsOpen = capture == nullptr || capture->format == "list" || m_column->count() > 0;
    form.setRowVisible(m_column, m_column->count() > 0);
    form.setRowVisible(m_unit, unitIsOpen && canReadAgain);
    m_column->setEnabled(canReadAgain);
    m_isOpen = unitIsOpen && canReadAgain;
    form.setRowVisible(m_timestamps, m_isOpen);
    m_mayGuessUnit = m_mayGuessTimestamps = m_isOpen && !file.options.unit;
    connect(m_unit, &QComboBox::currentIndexChanged, this, [this] {
        m_mayGuessUnit = false;
        announce();
    });
    connect(m_timestamps, &QCheckBox::clicked, this, [this] {
        m_mayGuessTimestamps = false;
        announce();
    });
    connect(m_column, &QComboBox::currentIndexChanged, this, [this] {
        const QSignalBlocker onlyOneChange(m_unit);
        if (const auto unit = timeUnitInHeading(m_column->currentText()))
            m_unit->setCurrentIndex(static_cast<int>(*unit));
        announce();
    });
}

void ColumnRows::announce()
{
    if (m_column->count() == 0 || m_column->currentIndex() >= 0)
        emit changed();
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
    if (capture.looksLikeTimestamps && std::exchange(m_mayGuessTimestamps, false)) {
        m_timestamps->setChecked(true);
        return true;
    }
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
    if (!m_isOpen)
        return options;
    options.timestamps = m_timestamps->isChecked();
    // Two columns can have one name; their numbers tell them apart.
    int namesakes = 0;
    for (int index = 0; index < m_column->count(); ++index)
        namesakes += m_column->itemText(index) == m_column->currentText() ? 1 : 0;
    options.column = namesakes < 2 ? m_column->currentText() : QString::number(m_column->currentIndex() + 1);
    options.unit = static_cast<TimeUnit>(m_unit->currentIndex());
    return options;
}

RangeRow::RangeRow(QFormLayout& form, const LoadedFile& file)
    : QObject(&form), m_from(new QDoubleSpinBox), m_until(new QDoubleSpinBox)
{
    const auto prepare = [this](QDoubleSpinBox* box, const char* name, const QString& title,
                                const QString& whenUnset, std::optional<Nanoseconds> time) {
        box->setObjectName(name);
        box->setAccessibleName(title);
        box->setToolTip(
            tr("Leaves out loading screens. A range that is selected on the graphs does the same"));
        box->setRange(0, 1e6);
        box->setSuffix(tr(" s"));
        box->setSpecialValueText(whenUnset);
        box->setKeyboardTracking(false);
        box->setValue(toSeconds(time.value_or(Nanoseconds(0))));
        connect(box, &QDoubleSpinBox::valueChanged, this, &RangeRow::changed);
    };
    prepare(m_from, "skip", tr("From"), tr("the start"), file.options.skip);
    prepare(m_until, "until", tr("Until"), tr("the end"), file.options.until);
    auto* row = new QHBoxLayout;
    row->addWidget(m_from, 1);
    row->addWidget(new QLabel(tr("until")));
    row->addWidget(m_until, 1);
    auto* label = new QLabel(tr("&From:"));
    label->setBuddy(m_from);
    form.addRow(label, row);
    form.setRowVisible(row, ByteSource::isPlainFile(file.path));
}

CaptureOptions RangeRow::appliedTo(CaptureOptions options) const
{
    const auto timeIn = [](const QDoubleSpinBox* box) {
        return box->value() > 0 ? std::optional(fromSeconds(box->value())) : std::nullopt;
    };
    options.skip = timeIn(m_from);
    options.until = timeIn(m_until);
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

void DisplayRows::propose(double hz, std::size_t frames, bool isMeasured)
{
    m_proposedHz = hz;
    m_proposed = isMeasured ? Measured : hz > 0 ? FixedRefresh : VariableRefresh;
    m_refresh->removeItem(Measured);
    if (isMeasured)
        m_refresh->addItem(tr("As the capture measured it"));
    m_refresh->setCurrentIndex(m_proposed);
    m_rate->setValue(hz > 0 ? hz : 60);
    m_hint->setText(isMeasured    ? tr("The capture says when each frame was shown.")
                    : hz > 0      ? tr("The frames keep to %1 Hz.").arg(m_hint->locale().toString(hz, 'g', 5))
                    : frames < 20 ? tr("The frames are too few to tell.")
                                  : tr("The frames keep to no steady rate."));
}

void DisplayRows::applyTo(Frames& frames) const
{
    // The proposal has more decimals than the box shows, and a long capture needs them to stay in step.
    const bool isOtherRate = std::abs(m_rate->value() - m_proposedHz) > 0.00051;
    const int chosen = m_refresh->currentIndex();
    if (chosen != m_proposed || (chosen == FixedRefresh && isOtherRate))
        frames.giveDisplay(chosen == VariableRefresh ? 0 : isOtherRate ? m_rate->value() : m_proposedHz);
}

} // namespace loopscope
