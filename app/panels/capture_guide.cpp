#include "app/panels/capture_guide.h"

#include "core/qt/file_io.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QLabel>
#include <QTextBlock>
#include <QTextBrowser>

namespace loopscope {
namespace {

/// Qt's Markdown sets code flush with the prose, and headings flush with what is above them.
void spaceOutGuide(QTextDocument& document, const QPalette& palette, int line)
{
    document.setDocumentMargin(line);
    QTextCharFormat code;
    code.setFontFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
    QColor tint = palette.color(QPalette::Text);
    tint.setAlpha(18);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        QTextCursor cursor(block);
        if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(tint);
            format.setNonBreakableLines(false);
            format.setTextIndent(line / 2.0);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(code);
        } else if (format.headingLevel() > 1) {
            format.setTopMargin(line);
        }
        cursor.setBlockFormat(format);
    }
}

} // namespace

CaptureGuide::CaptureGuide(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Capture My Game"));
    // Between the fences, every other part is a snippet, whose first line names its language.
    const QStringList parts = QString::fromUtf8(readFile(":/pages/capture-my-game.md", 1 << 20)).split("```");
    QStringList snippets;
    QString page;
    for (qsizetype index = 0; index < parts.size(); ++index) {
        if (index % 2 == 0) {
            page += parts[index];
            continue;
        }
        page += "```" + parts[index] + "```\n\n" +
                QString("[%1](copy:%2)\n").arg(tr("Copy")).arg(snippets.size());
        snippets << parts[index].section('\n', 1);
    }

    auto* browser = new QTextBrowser;
    browser->setAccessibleName(windowTitle());
    browser->setOpenLinks(false);
    browser->setMarkdown(page);
    spaceOutGuide(*browser->document(), palette(), fontMetrics().height());
    auto* status = new QLabel;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(status, 1);
    bottom->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(browser);
    layout->addLayout(bottom);
    resize(fontMetrics().averageCharWidth() * 132, fontMetrics().height() * 38);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browser, &QTextBrowser::anchorClicked, this, [=](const QUrl& link) {
        const QString snippet = snippets.value(link.path().toInt());
        QGuiApplication::clipboard()->setText(snippet);
        status->setText(snippet.count('\n') == 1 ? tr("Copied 1 line.")
                                                 : tr("Copied %1 lines.").arg(snippet.count('\n')));
    });
}

} // namespace loopscope
