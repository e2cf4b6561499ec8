#include "app/panels/record_dialog.h"

#include "app/panels/plain_label.h"
#include "core/qt/shell.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace loopscope {

RecordDialog::RecordDialog(const QVariantMap& state, QWidget* parent)
    : QDialog(parent),
      m_command(new QLineEdit(state["command"].toString())),
      m_folder(new QLineEdit(state["folder"].toString())),
      m_hint(makePlainLabel())
{
    setWindowTitle(tr("Record a Program"));
    auto* layout = new QGridLayout(this);
    QLabel* about = makePlainLabel();
    about->setText(tr("Starts a game as it is, and graphs each frame that it presents through OpenGL, Vulkan "
                      "or SDL. What it prints is kept with the frames."));
    layout->addWidget(about, 0, 0, 1, 3);
    const auto addRow = [&](const QString& name, QLineEdit* field, const QString& browse,
                            void (RecordDialog::*choose)()) {
        const int row = layout->rowCount();
        auto* label = new QLabel(name);
        label->setBuddy(field);
        auto* button = new QPushButton(browse);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, choose);
        connect(field, &QLineEdit::textChanged, this, &RecordDialog::check);
        layout->addWidget(label, row, 0);
        layout->addWidget(field, row, 1);
        layout->addWidget(button, row, 2);
    };
    m_command->setObjectName("command");
    m_command->setPlaceholderText(tr("./game --level 2"));
    m_command->setMinimumWidth(fontMetrics().averageCharWidth() * 52);
    m_folder->setObjectName("folder");
    m_folder->setPlaceholderText(QDir::currentPath());
    addRow(tr("&Command:"), m_command, tr("&Program…"), &RecordDialog::chooseProgram);
    addRow(tr("&Start in:"), m_folder, tr("&Folder…"), &RecordDialog::chooseFolder);
    m_hint->setForegroundRole(QPalette::PlaceholderText);
    layout->addWidget(m_hint, 3, 1, 1, 2);
    layout->setRowStretch(4, 1);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_record = buttons->addButton(tr("&Record"), QDialogButtonBox::AcceptRole);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout->addWidget(buttons, 5, 0, 1, 3);
    m_record->setDefault(true);
    m_command->selectAll();
    check();
}

QVariantMap RecordDialog::state() const
{
    return {{"command", m_command->text()}, {"folder", m_folder->text()}};
}

RecordOrder RecordDialog::order() const
{
    static const QRegularExpression firstProgram(R"re(^\s*(?:\w+=\S*\s+)*(?|'([^']*)'|"([^"]*)"|(\S+)))re");
    static const QRegularExpression home("^~(?=/|$)");
    const QString line = m_command->text();
    // Without a shell between, a crash is reported as the program's own.
    static const QRegularExpression plain(R"(^\s*[\w./+-]+(\s+[\w./:=,+@-]+)*\s*$)");
    return {.command =
                line.contains(plain) ? QProcess::splitCommand(line) : QStringList{"/bin/sh", "-c", line},
            .name = QFileInfo(firstProgram.match(line).captured(1)).fileName(),
            .folder = m_folder->text().replace(home, QDir::homePath())};
}

void RecordDialog::check()
{
    const bool hasFolder = QDir(order().folder).exists();
    m_record->setEnabled(hasFolder && !m_command->text().trimmed().isEmpty());
    m_hint->setText(hasFolder ? tr("Write the command as you would in a terminal.")
                              : tr("There is no such folder."));
}

void RecordDialog::chooseProgram()
{
    const QFileInfo file(QFileDialog::getOpenFileName(this, tr("Choose a Program"), order().folder));
    if (!file.exists())
        return;
    m_folder->setText(file.path());
    m_command->setText(quotedForShell("./" + file.fileName()));
}

void RecordDialog::chooseFolder()
{
    if (const QString path = QFileDialog::getExistingDirectory(this, tr("Start In"), order().folder);
        !path.isEmpty())
        m_folder->setText(path);
}

} // namespace loopscope
