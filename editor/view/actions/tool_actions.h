#pragma once

#include "editor/view/actions/action_making.h"

class QActionGroup;

namespace loopscope {

/// Choosing the tool, how it works, and what it paints.
class ToolActions : public QObject {
    Q_OBJECT

public:
    explicit ToolActions(const EditorParts& parts);

    const ActionLists& lists() const { return m_lists; }
    /// Keys 1 to 9, which are in no menu.
    const QList<QAction*>& paletteKeys() const { return m_paletteKeys; }
    /// By its ToolInfo::key.
    void choose(Qt::Key toolKey);

signals:
    void hintChanged(const QString& hint);

private:
    void addTools(QAction* typing);
    void addPaletteActions();

    EditorParts m_parts;
    QActionGroup* m_tools;
    ActionLists m_lists;
    QList<QAction*> m_paletteKeys;
};

} // namespace loopscope
