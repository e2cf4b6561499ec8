#pragma once

#include <QPlainTextEdit>

namespace loopscope {

/// Edits JavaScript, with colours, line numbers, and a mark at the line of an error.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit CodeEditor(QWidget* parent = nullptr);

    /// The document must outlive its time here.
    void present(QTextDocument& code);
    /// From 1; 0 for none.
    void setErrorLine(int line);
    int errorLine() const { return m_error.isNull() ? 0 : m_error.blockNumber() + 1; }
    void goToLine(int line);

signals:
    void saveRequested();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void restyle();
    void placeGutter();
    void paintGutter();
    void indentLines(bool outwards);

    QWidget* m_gutter;
    QTextCursor m_error; ///< it moves with the text
};

} // namespace loopscope
