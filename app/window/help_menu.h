#pragma once

#include <QDialog>
#include <QMenu>
#include <QPointer>

class QLineEdit;
class QMainWindow;
class QMenuBar;
class QTreeWidget;

namespace loopscope {

/// Every action of the menus in one list: type a few words, press Enter.
class ActionSearch : public QDialog {
    Q_OBJECT

public:
    ActionSearch(const QMenuBar& menus, QWidget* parent);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addActionsOf(const QList<QAction*>& actions, const QString& path);
    void filter();
    void moveCurrent(bool down);
    void runCurrent();

    QLineEdit* m_words;
    QTreeWidget* m_list;
    QList<QPointer<QAction>> m_actions;
};

class HelpMenu : public QMenu {
    Q_OBJECT

public:
    explicit HelpMenu(QMainWindow& window);

    void showCaptureGuide();
};

} // namespace loopscope
