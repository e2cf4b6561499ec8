#pragma once

#include <QLabel>

namespace loopscope {

/// A label that wraps, never reads its text as markup, and never widens its layout.
inline QLabel* makePlainLabel(const QString& text = {})
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

inline QLabel* makeHeading(const QString& text = {})
{
    QLabel* label = makePlainLabel(text);
    QFont bold; // only its weight is set, so the rest is still inherited
    bold.setBold(true);
    label->setFont(bold);
    return label;
}

} // namespace loopscope
