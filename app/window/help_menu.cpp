#include "app/window/help_menu.h"

#include "app/panels/capture_guide.h"
#include "app/window/actions.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>
#include <QTreeWidget>

namespace loopscope {

ActionSearch::ActionSearch(const QMenuBar& menus, QWidget* parent)
    : QDialog(parent), m_words(new QLineEdit), m_list(new QTreeWidget)
{
    setWindowTitle(tr("Find an Action"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_words->setPlaceholderText(tr("Type a few words, then press Enter"));
    m_words->setAccessibleName(tr("Words to look for"));
    m_list->setAccessibleName(tr("Actions"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_words);
    layout->addWidget(m_list);
    resize(560, 420);

    addActionsOf(menus.actions(), {});
    connect(m_words, &QLineEdit::textChanged, this, &ActionSearch::filter);
    connect(m_list, &QTreeWidget::itemClicked, this, &ActionSearch::runCurrent);
    filter();
}

void ActionSearch::addActionsOf(const QList<QAction*>& actions, const QString& path)
{
    for (QAction* action : actions) {
        const QString name = path + action->text().replace(QRegularExpression("&(.)"), "\\1");
        if (action->menu() != nullptr) {
            addActionsOf(action->menu()->actions(), name + " › ");
        } else if (!action->isSeparator()) {
            auto* row =
                new QTreeWidgetItem(m_list, {name, action->shortcut().toString(QKeySequence::NativeText)});
            row->setToolTip(0, action->toolTip());
            row->setDisabled(!action->isEnabled());
            m_actions << action;
        }
    }
}

void ActionSearch::filter()
{
    const QStringList words = m_words->text().split(' ', Qt::SkipEmptyParts);
    const auto hasAll = [&](const QString& text) {
        return std::ranges::all_of(
            words, [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
    };
    QTreeWidgetItem* byName = nullptr;
    QTreeWidgetItem* byTip = nullptr;
    for (int index = m_list->topLevelItemCount() - 1; index >= 0; --index) {
        QTreeWidgetItem* row = m_list->topLevelItem(index);
        row->setHidden(!hasAll(row->text(0) + ' ' + row->toolTip(0)));
        if (!row->isHidden() && !row->isDisabled())
            (hasAll(row->text(0)) ? byName : byTip) = row;
    }
    m_list->setCurrentItem(byName != nullptr ? byName : byTip);
}

void ActionSearch::moveCurrent(bool down)
{
    QTreeWidgetItem* row = m_list->currentItem();
    do
        row = row == nullptr ? nullptr : down ? m_list->itemBelow(row) : m_list->itemAbove(row);
    while (row != nullptr && row->isDisabled());
    if (row != nullptr)
        m_list->setCurrentItem(row);
}

void ActionSearch::runCurrent()
{
    QAction* action = m_actions.value(m_list->indexOfTopLevelItem(m_list->currentItem()));
    if (action == nullptr)
        return;
    accept();
    QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection); // once the focus is back
}

void ActionSearch::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        runCurrent();
    else if (m_words->hasFocus() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down))
        moveCurrent(event->key() == Qt::Key_Down);
    else
        QDialog::keyPressEvent(event);
}

HelpMenu::HelpMenu(QMainWindow& window) : QMenu(tr("&Help"), window.menuBar())
{
    const auto findAction = [&window] { (new ActionSearch(*window.menuBar(), &window))->open(); };
    const auto showAbout = [&window] {
        QMessageBox::about(
            &window, tr("About Loopscope"),
            tr("<b>Loopscope %1</b><p>An oscilloscope for game loops, with a level editor.</p><p>The game's "
               "rules are from Marijn Haverbeke's <i>Eloquent JavaScript</i>. Each loop names its origin "
               "in its tooltip.</p>")
                .arg(QCoreApplication::applicationVersion()));
    };
    addAction(makeAction(&window, tr("&Find an Action…"), tr("Search all the menus"), Qt::CTRL | Qt::Key_K,
                         findAction));
    addAction(makeAction(&window, tr("&Capture My Game"),
                         tr("How to get your own game's frame times in here"), Qt::Key_F1,
                         [this] { showCaptureGuide(); }));
    addAction(makeAction(&window, tr("&About Loopscope"), tr("The version, and credits"), {}, showAbout));
}

void HelpMenu::showCaptureGuide()
{
    auto* guide = new CaptureGuide(parentWidget()->window());
    guide->setAttribute(Qt::WA_DeleteOnClose);
    guide->show();
}

} // namespace loopscope
