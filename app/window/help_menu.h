#pragma once

#include <QMenu>

class QMainWindow;

namespace loopscope {

class HelpMenu : public QMenu {
    Q_OBJECT

public:
    explicit HelpMenu(QMainWindow& window);
};

} // namespace loopscope
