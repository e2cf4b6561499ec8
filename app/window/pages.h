#pragma once

#include <QStackedWidget>

class QActionGroup;

namespace loopscope {

class InspectPage;
class LevelEditor;
class SweepView;

/// Inspect or Edit, with the one stage on whichever is shown.
class Pages : public QStackedWidget {
    Q_OBJECT

public:
    Pages(InspectPage& inspect, LevelEditor& editor, SweepView& sweep, QWidget* window);

    /// One for each page, checked while it is shown.
    QList<QAction*> pageActions() const;

    bool isEditing() const;
    /// Also gives the focus to the page's canvas or stage.
    void setEditing(bool editing);

signals:
    void aboutToEdit();
    void editingChanged(bool editing);

private:
    InspectPage& m_inspect;
    LevelEditor& m_editor;
    QActionGroup* m_actions;
};

} // namespace loopscope
