#pragma once

#include <QComboBox>

namespace loopscope {

/// A box for a form, which long items do not widen.
inline QComboBox* makeChoiceBox(const char* name, const QString& accessibleName, const QString& toolTip)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setToolTip(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    return box;
}

} // namespace loopscope
