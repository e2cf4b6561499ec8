#include "app/window/help_menu.h"

#include "app/dialogs/capture_guide.h"
#include "app/window/action_search.h"
#include "app/window/actions.h"

#include <QCoreApplication>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>

namespace loopscope {

HelpMenu::HelpMenu(QMainWindow& window) : QMenu(tr("&Help"), window.menuBar())
{
    const auto findAction = [&window] { (new ActionSearch(*window.menuBar(), &window))->open(); };
    const auto showGuide = [&window] {
        auto* guide = new CaptureGuide(&window);
        guide->setAttribute(Qt::WA_DeleteOnClose);
        guide->show();
    };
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
                         tr("How to get your own game's frame times in here"), Qt::Key_F1, showGuide));
    addAction(makeAction(&window, tr("&About Loopscope"), tr("The version, and credits"), {}, showAbout));
}

} // namespace loopscope
