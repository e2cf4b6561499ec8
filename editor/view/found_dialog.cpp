#include "editor/view/found_dialog.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTreeWidget>

namespace loopscope {
namespace {

struct FoundDialog {
    Q_DECLARE_TR_FUNCTIONS(FoundDialog)
};

QTreeWidget* makeFindsTable(const std::vector<Find>& finds)
{
    auto* table = new QTreeWidget;
    table->setAccessibleName(FoundDialog::tr("Found in this file"));
    table->setHeaderLabels(
        {FoundDialog::tr("Level"), FoundDialog::tr("Line"), FoundDialog::tr("Size"), FoundDialog::tr("Why")});
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    for (const Find& find : finds) {
        const QString size = find.size.isValid()
                                 ? FoundDialog::tr("%1 × %2").arg(find.size.width()).arg(find.size.height())
                                 : QString();
        auto* item = new QTreeWidgetItem(table, {find.key, QString::number(find.line), size, find.reason});
        item->setCheckState(0, find.isTaken ? Qt::Checked : Qt::Unchecked);
        item->setDisabled(find.key.isEmpty());
    }
    table->header()->resizeSections(QHeaderView::ResizeToContents);
    return table;
}

} // namespace

Overrules askAboutFinds(QWidget* parent, const std::vector<Find>& finds)
{
    QDialog dialog(parent);
    dialog.setObjectName("found");
    dialog.setWindowTitle(FoundDialog::tr("Found in This File"));
    auto* about = new QLabel(FoundDialog::tr(
        "What is ticked is a level. A change here is kept in the rules file, and clears the history."));
    about->setWordWrap(true);
    QTreeWidget* table = makeFindsTable(finds);
    auto* sample = new QPlainTextEdit;
    sample->setAccessibleName(FoundDialog::tr("Its first rows"));
    sample->setReadOnly(true);
    sample->setTabChangesFocus(true);
    sample->setLineWrapMode(QPlainTextEdit::NoWrap);
    sample->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    QObject::connect(table, &QTreeWidget::currentItemChanged, sample, [&](QTreeWidgetItem* item) {
        sample->setPlainText(item != nullptr ? finds[table->indexOfTopLevelItem(item)].sample : QString());
    });
    table->setCurrentItem(table->topLevelItem(0));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(about);
    layout->addWidget(table, 3);
    layout->addWidget(sample, 2);
    layout->addWidget(buttons);
    dialog.resize(720, 480);
    Overrules changes;
    if (dialog.exec() != QDialog::Accepted)
        return changes;
    for (int row = 0; const Find& find : finds) {
        if (const bool isTicked = table->topLevelItem(row++)->checkState(0) == Qt::Checked;
            isTicked != find.isTaken)
            changes[find.key] = isTicked;
    }
    return changes;
}

} // namespace loopscope
