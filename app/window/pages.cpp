#include "app/window/pages.h"

#include "app/panels/sweep_view.h"
#include "app/stage/stage_view.h"
#include "app/window/actions.h"
#include "app/window/inspect_page.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"

#include <QActionGroup>

namespace loopscope {

Pages::Pages(InspectPage& inspect, LevelEditor& editor, SweepView& sweep, QWidget* window)
    : m_inspect(inspect), m_editor(editor), m_actions(new QActionGroup(this))
{
    const auto addPage = [&](QWidget& page, const QString& text, const QString& tip, QKeyCombination key) {
        addWidget(&page);
        QAction* action = m_actions->addAction(makeAction(window, text, tip, key, [this, &page] {
            setEditing(&page == &m_editor);
            if (&page == &m_inspect || &page == &m_editor)
                return;
            setCurrentWidget(&page);
            pageActions()[currentIndex()]->setChecked(true);
            page.setFocus();
        }));
        action->setCheckable(true);
        action->setChecked(currentWidget() == &page);
    };
    addPage(inspect, tr("&Inspect"), tr("The running level beside its graphs"), Qt::CTRL | Qt::Key_1);
    addPage(editor, tr("&Edit"), tr("The level editor"), Qt::CTRL | Qt::Key_2);
    addPage(sweep, tr("S&weep"), tr("Every loop on every display"), Qt::CTRL | Qt::Key_3);
    connect(&editor, &LevelEditor::aboutToAct, this, [this] {
        if (!isEditing())
            setEditing(true);
    });
}

QList<QAction*> Pages::pageActions() const
{
    return m_actions->actions();
}

bool Pages::isEditing() const
{
    return currentWidget() == &m_editor;
}

void Pages::setEditing(bool editing)
{
    if (editing && !isEditing()) {
        emit aboutToEdit();
        m_editor.setPreview(&m_inspect.stage());
        setCurrentWidget(&m_editor);
        emit editingChanged(true);
    } else if (!editing && isEditing()) {
        m_editor.setPreview(nullptr);
        m_inspect.takeStageBack();
        setCurrentWidget(&m_inspect);
        emit editingChanged(false);
    } else if (!editing) {
        setCurrentWidget(&m_inspect);
    }
    pageActions()[currentIndex()]->setChecked(true);
    (editing ? m_editor.canvas() : m_inspect.mainView()).setFocus();
}

} // namespace loopscope
