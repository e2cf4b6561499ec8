#include "app/dialogs/display_rows.h"

#include "app/dialogs/choice_box.h"
#include "core/limits.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

namespace loopscope {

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
