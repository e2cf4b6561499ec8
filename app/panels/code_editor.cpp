#include "app/panels/code_editor.h"

#include "app/graphs/graph_style.h"
#include "editor/art/palette.h"

#include <QFontDatabase>
#include <QPainter>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

namespace loopscope {
namespace {

constexpr int indentWidth = 4;

class ScriptHighlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

    void setDark(bool isDark)
    {
        if (std::exchange(m_isDark, isDark) != isDark)
            rehighlight();
    }

protected:
    void highlightBlock(const QString& text) override
    {
        static const QRegularExpression token(
            R"re((//.*|/\*.*?(?:\*/|$))|("(?:\\.|[^"\\])*+"?|'(?:\\.|[^'\\])*+'?|`(?:\\.|[^`\\])*+`?)|(\b\d[\w.]*))re"
            R"re(|\b(break|case|catch|class|const|continue|default|delete|do|else|extends|false|finally|for|function|if|in)re"
            R"re(|instanceof|let|new|null|of|return|static|super|switch|this|throw|true|try|typeof|undefined|var|while)\b)re"
            R"re(|(?<!\.)\b(update|draw|watch|(?:request|cancel)AnimationFrame|(?:set|clear)(?:Timeout|Interval))\b)re");
        // Comments, strings, numbers, keywords, and what Loopscope gives the script.
        constexpr std::array<QRgb, 5> onLight{0x5f6b73, 0x0a7a43, 0xb34d00, 0x7a3fe0, 0x0062a3};
        constexpr std::array<QRgb, 5> onDark{0x97a3ab, 0x6fd6a0, 0xf0a050, 0xbc9aff, 0x66c0f4};
        const auto colour = [&](qsizetype from, qsizetype length, int kind) {
            setFormat(static_cast<int>(from), static_cast<int>(length),
                      QColor((m_isDark ? onDark : onLight)[kind]));
        };
        const bool beginsInComment = previousBlockState() == 1;
        const qsizetype commentEnd = beginsInComment ? text.indexOf("*/") : 0;
        const qsizetype start = commentEnd < 0 ? text.size() : beginsInComment ? commentEnd + 2 : 0;
        colour(0, start, 0);
        bool endsInComment = commentEnd < 0;
        constexpr qsizetype longestColoured = 5000; // a minified library is one line
        for (const QRegularExpressionMatch& match : token.globalMatch(text.left(longestColoured), start)) {
            colour(match.capturedStart(), match.capturedLength(), match.lastCapturedIndex() - 1);
            endsInComment = match.captured().startsWith("/*") && !match.captured().mid(2).endsWith("*/");
        }
        setCurrentBlockState(endsInComment && text.size() <= longestColoured ? 1 : 0);
    }

private:
    bool m_isDark = false;
};

} // namespace

CodeEditor::CodeEditor(QWidget* parent) : QPlainTextEdit(parent), m_gutter(new QWidget(this))
{
    setAccessibleName(tr("Script"));
    setAccessibleDescription(tr("Tab indents. Esc leaves the text."));
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
}

void CodeEditor::present(QTextDocument& code)
{
    if (&code == document())
        return;
    if (code.findChild<QSyntaxHighlighter*>() == nullptr) {
        code.setDocumentLayout(new QPlainTextDocumentLayout(&code));
        new ScriptHighlighter(&code);
    }
    m_error = {};
    setDocument(&code);
    restyle();
}

void CodeEditor::restyle()
{
    document()->setDefaultFont(font());
    setTabStopDistance(indentWidth * fontMetrics().horizontalAdvance(' '));
    if (auto* highlighter = dynamic_cast<ScriptHighlighter*>(document()->findChild<QSyntaxHighlighter*>()))
        highlighter->setDark(isDarkPalette(palette()));
    setErrorLine(errorLine());
    placeGutter();
}

void CodeEditor::setErrorLine(int line)
{
    m_error = line > 0 ? QTextCursor(document()->findBlockByNumber(std::min(line, blockCount()) - 1))
                       : QTextCursor();
    QTextEdit::ExtraSelection mark{m_error, {}};
    mark.format.setBackground(mixedColour(palette().base().color(), Qt::red, 0.18));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections(line > 0 ? QList{mark} : QList<QTextEdit::ExtraSelection>());
    m_gutter->update();
}

void CodeEditor::goToLine(int line)
{
    setTextCursor(QTextCursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1)));
    centerCursor();
    setFocus();
}

void CodeEditor::placeGutter()
{
    const int width = fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10)) + "  ");
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void CodeEditor::paintGutter()
{
    QPainter painter(m_gutter);
    painter.fillRect(m_gutter->rect(), palette().window());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > m_gutter->height())
            break;
        const bool isAtFault = block.blockNumber() + 1 == errorLine();
        const QRectF box(0, line.top(), m_gutter->width(), fontMetrics().height());
        if (isAtFault)
            painter.fillRect(box, QColor(0xc62828));
        painter.setPen(isAtFault ? Qt::white : palette().placeholderText().color());
        painter.drawText(box.adjusted(0, 0, -fontMetrics().horizontalAdvance(' '), 0), Qt::AlignRight,
                         QString::number(block.blockNumber() + 1));
    }
}

bool CodeEditor::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Save)) {
        event->accept(); // here it saves the script, and not the levels
        return true;
    }
    const bool isHandled = QPlainTextEdit::event(event);
    if (event->type() == QEvent::PaletteChange)
        restyle();
    return isHandled;
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == m_gutter && event->type() == QEvent::Paint)
        paintGutter();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEditor::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

void CodeEditor::indentLines(bool outwards)
{
    QTextCursor cursor = textCursor();
    const QTextBlock last =
        document()->findBlock(std::max(cursor.selectionEnd() - 1, cursor.selectionStart()));
    cursor.beginEditBlock();
    for (QTextBlock block = document()->findBlock(cursor.selectionStart()); block != last.next();
         block = block.next()) {
        static const QRegularExpression oneLevel("^(\t| {0,4})");
        QTextCursor start(block);
        if (outwards)
            start.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor,
                               static_cast<int>(oneLevel.match(block.text()).capturedLength()));
        start.insertText(QString(outwards ? 0 : indentWidth, ' '));
    }
    cursor.endEditBlock();
}

void CodeEditor::keyPressEvent(QKeyEvent* event)
{
    const int key = isReadOnly() ? 0 : event->key();
    if (event->matches(QKeySequence::Save)) {
        emit saveRequested();
    } else if (key == Qt::Key_Escape) {
        parentWidget()->setFocus();
    } else if (key == Qt::Key_Backtab || (key == Qt::Key_Tab && textCursor().hasSelection())) {
        indentLines(key == Qt::Key_Backtab);
    } else if (key == Qt::Key_Tab) {
        insertPlainText(QString(indentWidth - textCursor().positionInBlock() % indentWidth, ' '));
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        static const QRegularExpression indent(R"(^\s*)");
        const QString before = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText('\n' + indent.match(before).captured() +
                        QString(before.endsWith('{') ? indentWidth : 0, ' '));
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace loopscope
