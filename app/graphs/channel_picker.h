#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace loopscope {

struct GraphSource;

/// Lists the channels of the lanes' captures, to search and to tick.
class ChannelPicker : public QDialog {
    Q_OBJECT

public:
    /// `shown` are the keys of the graphs that are on.
    ChannelPicker(const GraphSource& source, const QStringList& shown, QWidget* parent);

signals:
    void toggled(const QString& graphKey, bool shown);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void filter();
    void tick(QTreeWidgetItem* item);

    QLineEdit* m_search;
    QTreeWidget* m_list;
    QLabel* m_note;
};

} // namespace loopscope
