#pragma once

#include <QAction>

#include <functional>

namespace loopscope {

/// An action whose shortcut works anywhere in `window`, even while the menu bar is hidden.
QAction* makeAction(QWidget* window, const QString& text, const QString& tip, const QKeySequence& key,
                    const std::function<void()>& triggered);

/// The same, for something that is on or off. `toggled` is not called for the first state.
QAction* makeToggle(QWidget* window, const QString& text, const QString& tip, bool on,
                    const std::function<void(bool)>& toggled);

/// Empty if the user calls it off. A name typed without an extension gets that of `proposed`.
QString askWhereToSave(QWidget* parent, const QString& title, const QString& proposed);

/// Says what went wrong, without stopping the loop. The text is never read as markup.
void showProblem(QWidget* parent, const QString& text);

} // namespace loopscope
