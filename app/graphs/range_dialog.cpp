#include "app/graphs/range_dialog.h"

#include "app/graphs/graph.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>

namespace loopscope {

RangeDialog::RangeDialog(const Graph& graph, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Range of %1").arg(graph.kind().title));
    auto* form = new QFormLayout(this);
    const auto addField = [&](const QString& label, double value) {
        auto* field = new QDoubleSpinBox(this);
        field->setRange(-1e9, 1e9);
        field->setSuffix(' ' + graph.kind().unit);
        field->setValue(value);
        form->addRow(label, field);
        return field;
    };
    m_high = addField(tr("&Top:"), graph.axis().high);
    m_low = addField(tr("&Bottom:"), graph.axis().low);
    m_high->setFocus();
    m_high->selectAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this);
    form->addRow(buttons);
    for (QDoubleSpinBox* field : {m_high, m_low}) {
        connect(field, &QDoubleSpinBox::valueChanged, this,
                [this, buttons] { buttons->button(QDialogButtonBox::Ok)->setEnabled(low() < high()); });
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

double RangeDialog::low() const
{
    return m_low->value();
}

double RangeDialog::high() const
{
    return m_high->value();
}

} // namespace loopscope
