#include "app/panels/script_pane.h"

#include "app/panels/code_editor.h"
#include "app/panels/plain_label.h"
#include "app/session/session.h"
#include "app/store/script_lanes.h"
#include "editor/art/palette.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QToolButton>

namespace loopscope {
namespace {

QToolButton* makeScriptButton(const QString& text, const QString& tip)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(tip);
    return button;
}

/// The index of the button that was pressed. The first is the default, and Esc presses the last.
int askAboutScript(QWidget* parent, const QString& question, const QString& detail,
                   const QStringList& buttons)
{
    QMessageBox box(QMessageBox::Question, ScriptPane::tr("Script"), question, QMessageBox::NoButton, parent);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(detail);
    QList<QAbstractButton*> made;
    for (const QString& text : buttons)
        made << box.addButton(text, QMessageBox::ActionRole);
    box.setDefaultButton(qobject_cast<QPushButton*>(made.first()));
    box.setEscapeButton(made.last());
    box.exec();
    return static_cast<int>(made.contains(box.clickedButton()) ? made.indexOf(box.clickedButton())
                                                               : made.size() - 1);
}

QString shortNameOf(const ScriptDocument& document)
{
    return QFileInfo(document.name()).fileName();
}

} // namespace

ScriptPane::ScriptPane(Session& session)
    : LivePanel(session, std::chrono::milliseconds(500)),
      m_desk(session),
      m_files(new QComboBox),
      m_editor(new CodeEditor),
      m_intro(makePlainLabel()),
      m_status(makePlainLabel()),
      m_save(makeScriptButton(tr("Save"), tr("Save the script. Ctrl+S does so while you are typing in it"))),
      m_reload(makeScriptButton(tr("Reload"), tr("Take the file as it is now. Undo brings your text back")))
{
    m_files->setAccessibleName(tr("Open scripts"));
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    QToolButton* open = makeScriptButton(tr("Open…"), tr("Run a file of JavaScript in the selected lane"));
    m_save->setMenu(new QMenu(m_save));
    m_save->setPopupMode(QToolButton::MenuButtonPopup);
    m_save->menu()->addAction(tr("Save Script As…"), this, [this] { save(*m_desk.current(), true); });

    m_intro->setText(tr("Write a loop in JavaScript, as for a web page, and watch it run as you type. It "
                        "calls update(seconds) for each step, and draw(alpha) for each picture.\n\nStart "
                        "from a template, or open a file."));
    m_intro->setAlignment(Qt::AlignTop);
    m_intro->setContentsMargins(8, 4, 8, 4);
    m_status->setObjectName("scriptStatus");
    m_status->setTextFormat(Qt::RichText);
    m_status->setContentsMargins(6, 2, 6, 2);

    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 3, 4, 3);
    bar->setSpacing(4);
    bar->addWidget(makeTemplatesButton());
    bar->addWidget(open);
    bar->addWidget(m_files, 100);
    bar->addStretch(1);
    bar->addWidget(m_reload);
    bar->addWidget(m_save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(m_intro, 1);
    layout->addWidget(m_editor, 1);
    layout->addWidget(m_status);

    const auto saveCurrent = [this] { save(*m_desk.current(), false); };
    connect(open, &QToolButton::clicked, this, &ScriptPane::askToOpen);
    connect(m_save, &QToolButton::clicked, this, saveCurrent);
    connect(m_editor, &CodeEditor::saveRequested, this, saveCurrent);
    connect(m_reload, &QToolButton::clicked, this,
            [this] { attempt([this] { m_desk.current()->reload(); }); });
    connect(m_files, &QComboBox::activated, this,
            [this](int index) { m_desk.choose(*m_desk.documents()[index]); });
    connect(m_status, &QLabel::linkActivated, this, [this] { m_editor->goToLine(m_editor->errorLine()); });
    connect(&m_desk, &ScriptDesk::changed, this, &ScriptPane::present);
    connect(&m_desk, &ScriptDesk::adopted, this, &ScriptPane::wanted);
    connect(&session, &Session::scriptFailed, this, &ScriptPane::wanted);
    connect(&session, &Session::progressChanged, this, &ScriptPane::refresh);
    present();
}

ScriptPane::~ScriptPane()
{
    m_desk.disconnect(this);
    delete m_editor; // before the document that it shows
}

QToolButton* ScriptPane::makeTemplatesButton()
{
    QToolButton* button = makeScriptButton(tr("Templates"), tr("Start a new script in the selected lane"));
    button->setObjectName("templates");
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    for (const ScriptTemplate& each : scriptTemplates()) {
        if (each.file == "mistake-1.js")
            button->menu()->addSeparator();
        button->menu()->addAction(each.title, this, [this, each] {
            m_desk.begin(each.file, each.source);
            m_editor->setFocus();
            emit wanted();
        });
    }
    return button;
}

void ScriptPane::present()
{
    ScriptDocument* current = m_desk.current();
    m_intro->setVisible(current == nullptr);
    for (QWidget* part : QWidgetList{m_files, m_save, m_editor, m_status})
        part->setVisible(current != nullptr);
    m_save->menu()->actions().first()->setEnabled(current != nullptr);
    m_reload->setVisible(current != nullptr && current->isInConflict());
    if (current == nullptr)
        return;
    m_editor->present(*current);
    m_files->clear();
    for (const ScriptDocument* document : m_desk.documents()) {
        m_files->addItem(document->isModified() ? tr("%1 (unsaved)").arg(shortNameOf(*document))
                                                : shortNameOf(*document));
        if (document == current)
            m_files->setCurrentIndex(m_files->count() - 1);
    }
    const std::optional<InputError> failure = m_desk.failure();
    const QString error = failure ? QString::fromUtf8(failure->what()) : QString();
    if (std::exchange(m_shownError, error) != error)
        m_editor->setErrorLine(failure ? static_cast<int>(failure->where().line) : 0);
    refresh();
}

void ScriptPane::refresh()
{
    if (m_desk.current() == nullptr)
        return;
    const std::optional<int> lane = m_desk.lane();
    QString text;
    if (const std::optional<InputError> failure = m_desk.failure()) {
        const QString line =
            failure->where().line > 0
                ? QString("<a href='line'>%1</a> ").arg(tr("Line %1:").arg(failure->where().line))
                : QString();
        text = line + QString("<span style='color:%1'>%2</span>")
                          .arg(isDarkPalette(palette()) ? "#ff8a80" : "#b71c1c",
                               QString::fromStdString(failure->cause()).toHtmlEscaped());
    } else if (m_desk.current()->isInConflict()) {
        text = tr("Another program has changed the file, and you have unsaved changes here.");
    } else if (session().isBusy()) {
        text = tr("Running the frames so far under this code…");
    } else if (!lane) {
        text = tr("No lane runs this script. An edit gives it to the selected lane.");
    } else if (const Lane& own = session().run().now().lanes()[*lane];
               own.totals().steps() == 0 && own.lastFrame().number > 30) {
        text = tr("This script: %1.").arg(idleScriptAdvice());
    } else {
        text = tr("Each edit runs all the frames so far again. Esc leaves the text.");
    }
    m_status->setText(text);
}

bool ScriptPane::attempt(const std::function<void()>& work)
{
    try {
        work();
        return true;
    } catch (const InputError& error) {
        QMessageBox box(QMessageBox::Warning, tr("Script"), QString::fromUtf8(error.what()), QMessageBox::Ok,
                        this);
        box.setTextFormat(Qt::PlainText);
        box.exec();
        return false;
    }
}

void ScriptPane::askToOpen()
{
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Open a Script"), {}, tr("JavaScript (*.js);;All files (*)"));
    if (!path.isEmpty() && attempt([&] { m_desk.open(path); }))
        emit wanted();
}

bool ScriptPane::save(ScriptDocument& document, bool asksWhere)
{
    QString path = document.name();
    if (asksWhere || !document.hasFile())
        path = QFileDialog::getSaveFileName(this, tr("Save Script"), path,
                                            tr("JavaScript (*.js);;All files (*)"));
    else if (document.isInConflict() &&
             askAboutScript(this, tr("Another program has changed %1.").arg(shortNameOf(document)),
                            tr("Saving discards its changes."), {tr("&Save"), tr("Cancel")}) != 0)
        return false;
    return !path.isEmpty() && attempt([&] { document.saveAs(path); });
}

bool ScriptPane::mayClose()
{
    return std::ranges::all_of(m_desk.documents(), [this](ScriptDocument* document) {
        if (!document->isModified())
            return true;
        const int choice =
            askAboutScript(this, tr("Save the changes to %1?").arg(shortNameOf(*document)),
                           tr("Otherwise they are lost."), {tr("&Save"), tr("&Discard"), tr("Cancel")});
        return choice == 0 ? save(*document, false) : choice == 1;
    });
}

void ScriptPane::offerRecovery()
{
    for (const QString& path : ScriptDocument::abandonedFiles()) {
        ScriptDocument::Recovered work;
        if (!attempt([&] { work = ScriptDocument::readRecovered(path); })) {
            QFile::rename(path, path + ".unread"); // so that it is neither lost nor asked about again
            continue;
        }
        const int choice = askAboutScript(this, tr("Recover the unsaved script %1?").arg(work.name),
                                          tr("Loopscope ended before it was saved."),
                                          {tr("&Recover"), tr("&Discard"), tr("&Later")});
        if (choice == 1 || (choice == 0 && m_desk.recover(work)))
            QFile::remove(path);
        if (choice == 0)
            emit wanted();
    }
}

bool ScriptPane::mayRun(const Scenario& scenario, QWidget* parent)
{
    QStringList listings;
    for (const LaneChoice& lane : scenario.lanes) {
        if (const LoopScript* script = lane.script())
            listings << "// " + QString::fromStdString(script->file).simplified() + '\n' +
                            QString::fromStdString(script->source);
    }
    if (listings.isEmpty())
        return true;
    listings.removeDuplicates();
    QTextDocument code(listings.join("\n\n"));
    QDialog dialog(parent);
    dialog.setObjectName("scriptConsent");
    dialog.setWindowTitle(tr("Run This Script?"));
    QLabel* about = makePlainLabel();
    about->setText(tr("This set-up has code of its own. A script is given no files and no network, but run "
                      "it only if you trust where it came from."));
    auto* view = new CodeEditor;
    view->setReadOnly(true);
    view->present(code);
    view->setLineWrapMode(QPlainTextEdit::WidgetWidth); // so that nothing is out of sight to the right
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("&Run"), QDialogButtonBox::AcceptRole)->setAutoDefault(false);
    connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    for (QWidget* part : QWidgetList{about, view, buttons})
        layout->addWidget(part);
    buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
    dialog.resize(QSize(44, 30) * dialog.fontMetrics().height());
    return dialog.exec() == QDialog::Accepted;
}

} // namespace loopscope
