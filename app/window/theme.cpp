#include "app/window/theme.h"

#include "app/window/actions.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenu>
#include <QStyle>

namespace loopscope {
namespace {

QPalette themePalette(bool dark)
{
    const QColor window(dark ? 0x363940 : 0xefefef);
    const QColor text(dark ? 0xe4e6eb : 0x1a1a1a);
    const QColor quiet(dark ? 0x9a9fab : 0x6b6b6b);
    QPalette palette(dark ? window.lighter(125) : window, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, dark ? quiet.darker(130) : quiet.lighter(150));
    }
    palette.setColor(QPalette::Base, QColor(dark ? 0x1b1d21 : 0xffffff));
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::ToolTipBase, window);
    palette.setColor(QPalette::PlaceholderText, quiet);
    palette.setColor(QPalette::Highlight, QColor(0x308cc6));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, QColor(dark ? 0x74bdf2 : 0x0b62b0));
    return palette;
}

} // namespace

Theme::Theme(QWidget* window)
    : QObject(window), m_actions(new QActionGroup(this)), m_nativeStyle(QApplication::style()->name())
{
    const auto add = [&](const QString& name, const QString& text, const QString& tip) {
        QAction* action =
            m_actions->addAction(makeAction(window, text, tip, {}, [this, name] { choose(name); }));
        action->setCheckable(true);
        action->setChecked(name == m_chosen);
        action->setData(name);
    };
    add("system", tr("&System"), tr("Use the desktop's colours"));
    add("light", tr("&Light"), tr("Dark text on light"));
    add("dark", tr("&Dark"), tr("Light text on dark"));
}

void Theme::fillMenu(QMenu& menu) const
{
    menu.addActions(m_actions->actions());
}

void Theme::choose(const QString& name)
{
    const QString wanted = name == "light" || name == "dark" ? name : "system";
    if (std::exchange(m_chosen, wanted) == wanted)
        return;
    // The native styles of Windows and macOS paint in the system's colours, whatever the palette.
    if (const QString style = wanted == "system" ? m_nativeStyle : "fusion";
        style != QApplication::style()->name())
        QApplication::setStyle(style);
    QPalette palette = themePalette(wanted == "dark");
    if (wanted == "system")
        palette.setResolveMask(0); // a palette with nothing set falls back to the system's
    QApplication::setPalette(palette);
    for (QAction* action : m_actions->actions())
        action->setChecked(action->data() == wanted);
}

} // namespace loopscope
