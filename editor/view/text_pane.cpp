#include "editor/view/text_pane.h"

#include "core/limits.h"
#include "editor/art/level_picture.h"
#include "editor/art/palette.h"
#include "editor/document/level_document.h"
#include "editor/document/number_cells.h"
#include "editor/tools/workbench.h"
#include "editor/view/focus_sign.h"

#include <QFontDatabase>
#include <QMenu>
#include <QScopedValueRollback>
#include <QSyntaxHighlighter>
#include <QUndoStack>

namespace loopscope {
namespace {

class LegendColours : public QSyntaxHighlighter {
public:
    LegendColours(const Workbench& bench, QPlainTextEdit& pane)
        : QSyntaxHighlighter(pane.document()), m_bench(bench), m_pane(pane)
    {
    }

private:
    QColor inkFor(char32_t character) const
    {
        const QPalette& palette = m_pane.palette();
        const auto kind = m_bench.legend().kindOf(character);
        if (holdsNumbers(m_bench.plan()))
            return palette.text().color();
        if (kind == Kind::Empty || (kind == Kind::Wall && !m_bench.legend().hasOwnLook(character)))
            return kind == Kind::Wall ? palette.text().color()
                                      : palette.color(QPalette::Disabled, QPalette::Text);
        const QColor colour = cellColour(character, m_bench.legend());
        const float hue = std::max(colour.hslHueF(), 0.0F);
        const bool isPaleHue = hue > 0.1F && hue < 0.55F; // yellow to cyan
        return QColor::fromHslF(hue, colour.hslSaturationF() < 0.1F ? 0 : 0.9F,
                                isDarkPalette(palette) ? 0.7F
                                : isPaleHue            ? 0.26F
                                                       : 0.42F);
    }

    void highlightBlock(const QString& text) override
    {
        const Row row = rowOf(text);
        int position = 0;
        for (auto run = row.begin(); run != row.end();) {
            const char32_t character = *run;
            const auto end =
                std::find_if(run, row.end(), [character](char32_t other) { return other != character; });
            const auto length = static_cast<int>(end - run) * (QChar::requiresSurrogates(character) ? 2 : 1);
            setFormat(position, length, inkFor(character));
            position += length;
            run = end;
        }
    }

    const Workbench& m_bench;
    const QPlainTextEdit& m_pane;
};

bool isHistoryKey(const QKeyEvent& event)
{
    return event.matches(QKeySequence::Undo) || event.matches(QKeySequence::Redo);
}

/// Enter goes to the next row, and a character replaces a cell in one change. False for any other key.
bool overwrite(QPlainTextEdit& pane, const QKeyEvent& event)
{
    const QTextCursor caret = pane.textCursor();
    if (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) {
        const bool hasNextRow = caret.block().next().isValid();
        pane.moveCursor(hasNextRow ? QTextCursor::NextBlock : QTextCursor::End);
        if (!hasNextRow)
            pane.insertPlainText("\n");
        return true;
    }
    if (caret.hasSelection() || caret.atBlockEnd() || event.text().isEmpty() ||
        !event.text().front().isPrint() || event.modifiers().testFlag(Qt::ControlModifier))
        return false;
    pane.moveCursor(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    pane.insertPlainText(event.text());
    return true;
}

} // namespace

TextPane::TextPane(Workbench& bench, QWidget* parent)
    : QPlainTextEdit(parent), m_bench(bench), m_colours(new LegendColours(bench, *this))
{
    setAccessibleName(tr("The plan as text"));
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(NoWrap);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setOverwriteMode(true); // inserting would push the rest of a row out of line
    addFocusSign(*this);
    QTextOption option = document()->defaultTextOption();
    option.setFlags(QTextOption::ShowTabsAndSpaces); // in the second edition they are cells
    document()->setDefaultTextOption(option);
    connect(&bench, &Workbench::planChanged, this, &TextPane::showPlan);
    connect(&bench, &Workbench::levelReplaced, this, [this] {
        showPlan();
        const QScopedValueRollback guard(m_syncing, true);
        m_colours->rehighlight();
    });
    connect(&bench, &Workbench::cursorMoved, this, &TextPane::showCursor);
    connect(this, &QPlainTextEdit::textChanged, this, &TextPane::takeText);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        markCursor();
        if (m_syncing || isReadOnly())
            return;
        const QScopedValueRollback guard(m_syncing, true);
        m_typingRun += cellAtCursor().y() != m_bench.cursor().y() ? 1 : 0;
        emit cellChosen(cellAtCursor());
    });
    showPlan();
}

QPoint TextPane::cellAtCursor() const
{
    const QTextCursor caret = textCursor();
    return {static_cast<int>(rowOf(caret.block().text().left(caret.positionInBlock())).size()),
            caret.blockNumber()};
}

void TextPane::showPlan()
{
    if (m_syncing)
        return;
    const Plan& plan = m_bench.plan();
    const QRect bounds = plan.bounds();
    {
        const QScopedValueRollback guard(m_syncing, true);
        ++m_typingRun;
        const bool tooLarge = bounds.width() * bounds.height() > mostCells;
        if (tooLarge && isReadOnly() && document()->isEmpty())
            return;
        // Numbers are shown in columns, which typing would not keep to.
        setReadOnly(tooLarge || holdsNumbers(plan));
        setPlaceholderText(
            tooLarge ? tr("The text steps aside for levels of more than %L1 cells, which it would slow down.")
                           .arg(mostCells)
                     : QString());
        if (isReadOnly() || blockCount() != plan.height()) {
            qsizetype width = 1;
            for (const char32_t cell : m_bench.legend().alphabet())
                width = std::max(width, labelOf(cell).size());
            setPlainText(tooLarge ? QString() : verbatimText(plan, static_cast<int>(width)));
        } else {
            QTextCursor change(document());
            for (QTextBlock line = document()->begin(); line.isValid(); line = line.next()) {
                if (const QString text = textOf(plan.rows[line.blockNumber()]); text != line.text()) {
                    change.setPosition(line.position());
                    change.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
                    change.insertText(QString(text).replace('\n', ' ').replace('\r', ' '));
                }
            }
        }
    }
    showCursor();
}

void TextPane::showCursor()
{
    const QPoint cell = m_bench.cursor();
    if (m_syncing || isReadOnly() || cell.y() >= std::min(blockCount(), m_bench.plan().height()))
        return;
    const QScopedValueRollback guard(m_syncing, true);
    QTextCursor caret(document()->findBlockByNumber(cell.y()));
    const auto offset = static_cast<int>(textOf(m_bench.plan().rows[cell.y()].mid(0, cell.x())).size());
    caret.setPosition(caret.position() + std::min(offset, caret.block().length() - 1));
    setTextCursor(caret);
    markCursor();
}

void TextPane::markCursor()
{
    QTextEdit::ExtraSelection mark{textCursor()};
    mark.cursor.clearSelection();
    if (!mark.cursor.atBlockEnd())
        mark.cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    QColor colour = palette().highlight().color();
    colour.setAlpha(110);
    mark.format.setBackground(colour);
    setExtraSelections({mark});
}

void TextPane::takeText()
{
    if (m_syncing || isReadOnly())
        return;
    const Plan typed = Plan::fromText(
        document()->toRawText().replace(QChar::ParagraphSeparator, '\n').replace(QChar::LineSeparator, '\n'));
    // Rows that were not touched stay exactly as they are, stray blanks and all.
    const auto [front, back] = commonEnds(m_bench.plan().rows, typed.rows);
    Plan plan = typed;
    const Plan touched =
        withoutStrayBlanks({{typed.rows.begin() + front, typed.rows.end() - back}}, m_bench.legend());
    std::ranges::copy(touched.rows, plan.rows.begin() + front);
    const QRect bounds = plan.bounds();
    const QPoint cell = cellAtCursor();
    if (plan != m_bench.plan() && bounds.width() <= limits::levelSide &&
        bounds.height() <= limits::levelSide) {
        const QScopedValueRollback guard(m_syncing, true);
        m_bench.edit(plan, tr("Edit text"), m_typingRun);
        emit cellChosen(cell);
    }
    if (typed != m_bench.plan() || bounds.width() * bounds.height() > mostCells) {
        const int position = textCursor().position();
        showPlan();
        QTextCursor caret = textCursor();
        caret.setPosition(std::min(position, document()->characterCount() - 1));
        setTextCursor(caret);
    }
}

bool TextPane::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride && isHistoryKey(*static_cast<QKeyEvent*>(event)))
        return false;
    if (event->type() == QEvent::PaletteChange && m_colours != nullptr) {
        const QScopedValueRollback guard(m_syncing, true);
        m_colours->rehighlight();
    }
    return QPlainTextEdit::event(event);
}

void TextPane::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Undo))
        m_bench.document().undoStack()->undo();
    else if (event->matches(QKeySequence::Redo))
        m_bench.document().undoStack()->redo();
    else if (event->key() == Qt::Key_Insert && event->modifiers() == Qt::NoModifier)
        setOverwriteMode(!overwriteMode());
    else if (!overwriteMode() || isReadOnly() || !overwrite(*this, *event))
        QPlainTextEdit::keyPressEvent(event);
}

void TextPane::contextMenuEvent(QContextMenuEvent* event)
{
    const std::unique_ptr<QMenu> menu(createStandardContextMenu());
    for (QAction* action : menu->actions()) {
        if (action->objectName() == "edit-undo" || action->objectName() == "edit-redo")
            menu->removeAction(action);
    }
    menu->exec(event->globalPos());
}

} // namespace loopscope
