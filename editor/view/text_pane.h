#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace loopscope {

class Workbench;

/// The plan as text. It has no history or cursor of its own: both are the workbench's.
class TextPane : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit TextPane(Workbench& bench, QWidget* parent = nullptr);

    /// The text of a larger level is not shown, since that would be slow.
    static constexpr int mostCells = 100'000;

signals:
    /// The text cursor was moved by the user.
    void cellChosen(QPoint cell);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void showPlan();
    void showCursor();
    void markCursor();
    void takeText();
    QPoint cellAtCursor() const;

    Workbench& m_bench;
    QSyntaxHighlighter* m_colours = nullptr;
    bool m_syncing = false;
    int m_typingRun = 0; ///< keystrokes in one row merge into one step
};

} // namespace loopscope
