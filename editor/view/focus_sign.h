#pragma once

#include <QStyledItemDelegate>

class QAbstractScrollArea;

// Delete and the arrows mean something else in each pane, so it has to be plain which one has the keys.
namespace loopscope {

/// Rings the pane while it has the focus. A list or table also gets a FocusDelegate.
void addFocusSign(QAbstractScrollArea& pane);

/// Draws the selection pale while its view lacks the focus.
class FocusDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace loopscope
