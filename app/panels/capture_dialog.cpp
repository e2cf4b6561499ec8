#include "app/panels/capture_dialog.h"

#include "app/panels/capture_dialog_rows.h"
#include "core/loop/registry.h"
#include "core/run/lane_specs.h"
#include "core/time/units.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QStyle>

#include <numeric>

namespace loopscope {

namespace {

QLabel* makeWrappedLabel(const char* name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

} // namespace

CaptureDialog::CaptureDialog(LoadedFile file, bool canOverlay, QWidget* parent)
    : QDialog(parent),
      m_file(std::move(file)),
      m_form(new QFormLayout),
      m_summary(makeWrappedLabel("summary")),
      m_notes(makeWrappedLabel("notes")),
      m_notesRow(new QWidget),
      m_stream(makeChoiceBox("stream", tr("Process"),
                             tr("The capture holds the frames of several processes or windows"))),
      m_engine(
          makeChoiceBox("engine", tr("Engine"), tr("Runs a model of your engine's loop on these frames"))),
      m_engineHint(makeWrappedLabel("engineHint")),
      m_overlay(new QRadioButton(tr("Co&mpare: overlay it on the frames that are open")))
{
    setWindowTitle(tr("Open Capture"));
    QLabel* title = makeWrappedLabel("title");
    QFont bold = title->font();
    bold.setBold(true);
    title->setFont(bold);
    const int width = fontMetrics().averageCharWidth() * 88;
    title->setText(QFontMetrics(bold).elidedText(m_file.name(), Qt::ElideMiddle, width));
    title->setMinimumWidth(width);

    auto* icon = new QLabel;
    icon->setPixmap(style()->standardIcon(QStyle::SP_MessageBoxWarning).pixmap(fontMetrics().height()));
    auto* notes = new QHBoxLayout(m_notesRow);
    notes->setContentsMargins({});
    notes->addWidget(icon, 0, Qt::AlignTop);
    notes->addWidget(m_notes, 1);
    // Notes come and go with the choices, so they have room kept below them, and nothing moves.
    m_notes->setAlignment(Qt::AlignTop);
    m_notesRow->setMinimumHeight(2 * fontMetrics().lineSpacing());
    QSizePolicy keepsItsPlace = m_notesRow->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    m_notesRow->setSizePolicy(keepsItsPlace);

    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(title);
    layout->addWidget(m_summary);
    layout->addSpacing(fontMetrics().height() / 2);
    layout->addLayout(m_form);
    m_columns = new ColumnRows(*m_form, m_file);
    m_form->addRow(tr("&Process:"), m_stream);
    m_range = new RangeRow(*m_form, m_file);
    m_display = new DisplayRows(*m_form);
    addLaneRows(canOverlay);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = buttons->button(QDialogButtonBox::Open);
    layout->addWidget(m_notesRow);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_columns, &ColumnRows::changed, this, &CaptureDialog::readAgain);
    connect(m_range, &RangeRow::changed, m_columns, &ColumnRows::announce);
    connect(m_stream, &QComboBox::currentIndexChanged, this, &CaptureDialog::showStream);
    connect(&m_loader, &CaptureLoader::loaded, this, [this](const LoadedFile& again) {
        m_file = again;
        showFile();
    });
    connect(&m_loader, &CaptureLoader::failed, this, [this](const QString& path, const QString& message) {
        m_summary->setText(tr("The frames cannot be read this way."));
        showNotes({message.startsWith(path) ? m_file.name() + message.mid(path.size()) : message});
    });
    showFile();
    if (m_file.capture)
        m_engine->setFocus();
    else
        m_columns->guess();
}

void CaptureDialog::addLaneRows(bool canOverlay)
{
    m_engine->addItem(tr("None: look only at the frames"));
    for (const StepperInfo& stepper : allSteppers()) {
        if (stepper.isEngine)
            m_engine->addItem(QString::fromStdString(stepper.id + " – " + stepper.origin.text()),
                              QString::fromStdString(stepper.id));
    }
    m_form->addRow(tr("Your &engine:"), m_engine);
    m_engineHint->setForegroundRole(QPalette::PlaceholderText);
    m_engineHint->setWordWrap(false);
    m_engineHint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_form->addRow(QString(), m_engineHint);
    connect(m_engine, &QComboBox::currentIndexChanged, this, &CaptureDialog::showEngineHint);
    showEngineHint();

    auto* replace = new QRadioButton(tr("Open it &alone"));
    replace->setToolTip(tr("The capture takes the place of the run that is open"));
    replace->setChecked(true);
    m_overlay->setObjectName("overlay");
    m_overlay->setEnabled(canOverlay);
    m_overlay->setToolTip(canOverlay ? tr("A new lane plays this capture beside the frames that are running")
                                     : tr("The run has no room for another lane"));
    m_form->addRow(tr("Frames:"), replace);
    m_form->addRow(QString(), m_overlay);
}

void CaptureDialog::setEngine(const std::string& id)
{
    if (m_ownLoop.isEmpty())
        m_engine->setCurrentIndex(std::max(0, m_engine->findData(QString::fromStdString(id))));
}

void CaptureDialog::offerOwnLoop(const QString& spec)
{
    if (spec == m_ownLoop)
        return;
    if (!std::exchange(m_ownLoop, spec).isEmpty()) {
        m_engine->setCurrentIndex(0);
        m_engine->removeItem(1);
    }
    if (!spec.isEmpty()) {
        m_engine->insertItem(1, tr("%1 – the game's own steps, from its log").arg(spec), spec);
        m_engine->setCurrentIndex(1);
    }
    showEngineHint();
}

void CaptureDialog::proposeOverlay()
{
    m_overlay->setChecked(m_overlay->isEnabled());
}

void CaptureDialog::showEngineHint()
{
    m_engineHint->setText(m_engine->currentIndex() == 1 && !m_ownLoop.isEmpty()
                              ? tr("Graphs the steps that it really took, and plays the level by them.")
                          : m_engine->currentIndex() > 0
                              ? tr("Runs a model of its loop, at its default settings, and plays the level.")
                              : tr("A loop can be added later, to look for judder."));
}

void CaptureDialog::readAgain()
{
    m_open->setEnabled(false);
    m_summary->setText(tr("Reading…"));
    m_loader.cancelAll();
    m_loader.load(m_file.path, m_range->appliedTo(m_columns->appliedTo(m_file.options)));
}

QString CaptureDialog::countOfFrames(std::size_t count)
{
    return count == 1 ? tr("1 frame") : tr("%1 frames").arg(count);
}

void CaptureDialog::showFile()
{
    const Capture* capture = m_file.capture.get();
    if (capture != nullptr && m_columns->adoptLikelyUnit(*capture)) {
        m_form->setRowVisible(m_stream, capture->streams.size() > 1);
        showNotes({});
        readAgain();
        return;
    }
    m_open->setEnabled(capture != nullptr);
    m_form->setRowVisible(m_stream, capture != nullptr && capture->streams.size() > 1);
    showNotes({});
    if (capture == nullptr) {
        m_summary->setText(tr("Choose the column that holds the frame times."));
        return;
    }
    const QSignalBlocker shownBelow(m_stream);
    const int chosenBefore =
        m_stream->count() == std::ssize(capture->streams) ? m_stream->currentIndex() : -1;
    m_stream->clear();
    for (const CaptureStream& stream : capture->streams) {
        const QString name = stream.isCompositor()      ? tr("%1 (compositor)").arg(stream.process)
                             : stream.process.isEmpty() ? tr("Unnamed")
                                                        : stream.process;
        m_stream->addItem(QStringList{name, countOfFrames(stream.deltas.size()), stream.id()}.join(" · "));
    }
    m_stream->setCurrentIndex(chosenBefore >= 0 ? chosenBefore : static_cast<int>(capture->chosen));
    showStream();
}

void CaptureDialog::showStream()
{
    const CaptureStream& stream = m_file.capture->streams[m_stream->currentIndex()];
    const Deltas& deltas = stream.deltas;
    const double seconds = toSeconds(std::reduce(deltas.begin(), deltas.end()));
    QStringList facts{captureFormatName(m_file.capture->format), countOfFrames(deltas.size()),
                      tr("%1 s").arg(locale().toString(seconds, 'f', seconds < 1 ? 3 : 1))};
    if (seconds > 0)
        facts << tr("%1 fps").arg(locale().toString(static_cast<double>(deltas.size()) / seconds, 'f', 1));
    m_summary->setText(facts.join(" · "));

    m_display->propose(m_file.displays[m_stream->currentIndex()], deltas.size(), stream.times.isSound());
    offerOwnLoop(QString::fromStdString(
        ownLoopOf(m_file.framesOf(static_cast<std::size_t>(m_stream->currentIndex())))));
    QStringList notes;
    std::ranges::transform(stream.warnings, std::back_inserter(notes), QString::fromStdString);
    showNotes(notes);
}

void CaptureDialog::showNotes(const QStringList& notes)
{
    QStringList sentences;
    for (const QString& note : notes) {
        //: A warning or an error, made into a sentence
        sentences << tr("%1.").arg(note.startsWith(m_file.name()) ? note
                                                                  : note.left(1).toUpper() + note.mid(1));
    }
    m_notes->setText(sentences.join('\n'));
    m_notesRow->setVisible(!notes.isEmpty());
}

CaptureChoice CaptureDialog::choice() const
{
    CaptureChoice result{m_file.framesOf(static_cast<std::size_t>(m_stream->currentIndex())),
                         m_engine->currentData().toString().toStdString(), m_overlay->isChecked()};
    m_display->applyTo(result.frames);

    return result;
}

} // namespace loopscope
