#pragma once

#include <QWidget>

class QCheckBox;
class QComboBox;

namespace loopscope {

class Workbench;

/// Finds, selects and replaces the cells of one character. Esc hides it.
class FindBar : public QWidget {
    Q_OBJECT

public:
    explicit FindBar(Workbench& bench, QWidget* parent = nullptr);

    /// Starts with the character under the cursor, to be replaced with the brush's.
    void open();

signals:
    void cellFound(QPoint cell);
    void closed();
    void notice(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refill();
    void findNextCell();
    void selectAll();
    void replaceAll();

    Workbench& m_bench;
    QComboBox* m_wanted;
    QComboBox* m_replacement;
    QCheckBox* m_allLevels;
};

} // namespace loopscope
