#include "app/panels/progress_strip.h"

#include "app/panels/plain_label.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace loopscope {

ProgressStrip::ProgressStrip(const QString& name, const QString& cancelTip)
    : m_label(makePlainLabel()), m_bar(new QProgressBar)
{
    m_label->setWordWrap(false);
    m_bar->setAccessibleName(name);
    m_bar->setMaximumSize(140, fontMetrics().height());
    auto* cancel = new QToolButton;
    cancel->setText(tr("Cancel"));
    cancel->setToolTip(cancelTip);
    connect(cancel, &QToolButton::clicked, this, &ProgressStrip::cancelled);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (QWidget* part : QWidgetList{m_label, m_bar, cancel})
        layout->addWidget(part);
    hide();
}

void ProgressStrip::present(const QString& text, int percent)
{
    setVisible(!text.isEmpty());
    m_label->setText(text);
    m_bar->setValue(percent);
}

} // namespace loopscope
