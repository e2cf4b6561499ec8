#include "app/files/capture_dialog.h"

#include "app/files/reading/byte_source.h"
#include "app/files/reading/capture_builder.h"
#include "core/loop/registry.h"
#include "core/time/units.h"
#include "editor/files/file_io.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QRegularExpression>
#include <QStyle>

#include <numeric>

namespace loopscope {
namespace {

enum RefreshChoice { FixedRefresh, VariableRefresh };

QLabel* makeWrappedLabel(const char* name)
{
    auto* label = new QLabel;
    label->setObjectName(name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QComboBox* makeCaptureBox(const char* name, const QString& accessibleName, const QString& toolTip)
{
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setToolTip(toolTip);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    return box;
}

QString shownFileName(const QString& path)
{
    return QFileInfo(QString::fromStdString(nameInMessages(path))).fileName();
}

/// The column whose name sounds most like a frame time; -1 if none does.
int likelyTimeColumn(const QStringList& names)
{
    static const QRegularExpression likely(R"(frame.?(time|ms)|delta|(^|[^a-z])dt([^a-z]|$)|duration)",
                                           QRegularExpression::CaseInsensitiveOption);
    const auto found = std::ranges::find_if(names, [](const QString& name) { return name.contains(likely); });
    return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

} // namespace

CaptureChoice CaptureChoice::proposed(const LoadedFile& file, std::size_t stream)
{
    QString label = shownFileName(file.path);
    if (file.capture->streams.size() > 1)
        label += ", " + file.capture->streams[stream].label();
    // No rate was asked of a capture, so it has no nominal one.
    return {.deltas = file.deltasOf(stream), .frames = {label.toStdString(), 0, file.displays[stream]}};
}

CaptureDialog::CaptureDialog(LoadedFile file, bool canOverlay, QWidget* parent)
    : QDialog(parent),
      m_file(std::move(file)),
      m_form(new QFormLayout),
      m_summary(makeWrappedLabel("summary")),
      m_notes(makeWrappedLabel("notes")),
      m_notesRow(new QWidget),
      m_stream(makeCaptureBox("stream", tr("Process"),
                              tr("The capture holds the frames of several processes or windows"))),
      m_column(makeCaptureBox("column", tr("Column"), tr("The column that holds each frame's length"))),
      m_unit(makeCaptureBox("unit", tr("Unit"), tr("The unit of the frame times"))),
      m_refresh(makeCaptureBox(
          "refresh", tr("Display"),
          tr("Smoothness is judged against the display, so the wrong one recommends the wrong loop"))),
      m_rate(new QDoubleSpinBox),
      m_displayHint(makeWrappedLabel("displayHint")),
      m_engine(
          makeCaptureBox("engine", tr("Engine"), tr("Runs a model of your engine's loop on these frames"))),
      m_overlay(new QRadioButton(tr("O&verlay as another lane")))
{
    setWindowTitle(tr("Open Capture"));
    QLabel* title = makeWrappedLabel("title");
    QFont bold = title->font();
    bold.setBold(true);
    title->setFont(bold);
    const int width = fontMetrics().averageCharWidth() * 88;
    title->setText(QFontMetrics(bold).elidedText(shownFileName(m_file.path), Qt::ElideMiddle, width));
    title->setMinimumWidth(width);

    auto* icon = new QLabel;
    icon->setPixmap(style()->standardIcon(QStyle::SP_MessageBoxWarning).pixmap(fontMetrics().height()));
    auto* notes = new QHBoxLayout(m_notesRow);
    notes->setContentsMargins({});
    notes->addWidget(icon, 0, Qt::AlignTop);
    notes->addWidget(m_notes, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(title);
    layout->addWidget(m_summary);
    layout->addWidget(m_notesRow);
    layout->addSpacing(fontMetrics().height() / 2);
    layout->addLayout(m_form);
    addFileRows();
    addDisplayRows();
    addLaneRows(canOverlay);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    m_open = buttons->button(QDialogButtonBox::Open);
    layout->addSpacing(fontMetrics().height() / 2);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&m_loader, &CaptureLoader::loaded, this, [this](const LoadedFile& again) {
        m_file = again;
        showFile();
    });
    connect(&m_loader, &CaptureLoader::failed, this, [this](const QString& path, const QString& message) {
        m_summary->setText(tr("The frames cannot be read this way."));
        showNotes({message.startsWith(path) ? shownFileName(path) + message.mid(path.size()) : message});
    });
    showFile();
    if (!m_file.capture)
        m_column->setCurrentIndex(likelyTimeColumn(m_file.columns));
}

void CaptureDialog::addFileRows()
{
    const Capture* capture = m_file.capture.get();
    m_column->addItems(capture != nullptr ? capture->columns : m_file.columns);
    m_column->setPlaceholderText(tr("Choose…"));
    m_column->setCurrentIndex(capture != nullptr ? static_cast<int>(capture->columns.indexOf(capture->column))
                                                 : -1);
    m_unit->addItems({tr("Seconds"), tr("Milliseconds"), tr("Microseconds"), tr("Nanoseconds")});
    m_unit->setCurrentIndex(static_cast<int>(
        capture != nullptr ? capture->unit : m_file.options.unit.value_or(TimeUnit::Millisecond)));
    m_form->addRow(tr("&Column:"), m_column);
    m_form->addRow(tr("&Unit:"), m_unit);
    m_form->addRow(tr("&Process:"), m_stream);
    m_form->setRowVisible(m_column, m_column->count() > 0);
    const bool unitIsOpen = capture == nullptr || capture->format == "list" || m_column->count() > 0;
    m_form->setRowVisible(m_unit, unitIsOpen && ByteSource::isPlainFile(m_file.path));
    m_column->setEnabled(ByteSource::isPlainFile(m_file.path));

    connect(m_column, &QComboBox::currentIndexChanged, this, [this] {
        const QSignalBlocker onlyOneRead(m_unit);
        if (const auto unit = timeUnitInHeading(m_column->currentText()))
            m_unit->setCurrentIndex(static_cast<int>(*unit));
        readAgain();
    });
    connect(m_unit, &QComboBox::currentIndexChanged, this, &CaptureDialog::readAgain);
    connect(m_stream, &QComboBox::currentIndexChanged, this, &CaptureDialog::showStream);
}

void CaptureDialog::addDisplayRows()
{
    m_refresh->addItems({tr("Fixed refresh rate"), tr("Variable refresh, or no vsync")});
    m_rate->setObjectName("rate");
    m_rate->setAccessibleName(tr("Refresh rate"));
    m_rate->setToolTip(tr("The display's refresh rate"));
    m_rate->setRange(limits::lowestRate, limits::highestRate);
    m_rate->setDecimals(3);
    m_rate->setSuffix(tr(" Hz"));
    m_rate->setValue(60);
    auto* row = new QHBoxLayout;
    row->addWidget(m_refresh, 1);
    row->addWidget(m_rate);
    auto* label = new QLabel(tr("&Display:"));
    label->setBuddy(m_refresh);
    m_form->addRow(label, row);
    m_displayHint->setWordWrap(false);
    m_displayHint->setForegroundRole(QPalette::PlaceholderText);
    m_form->addRow(QString(), m_displayHint);
    connect(m_refresh, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_rate->setVisible(index == FixedRefresh); });
}

void CaptureDialog::addLaneRows(bool canOverlay)
{
    m_engine->addItem(tr("Another, or not known"));
    for (const StepperInfo& stepper : allSteppers()) {
        if (stepper.isEngine)
            m_engine->addItem(QString::fromStdString(stepper.id + " – " + stepper.origin.text()),
                              QString::fromStdString(stepper.id));
    }
    m_form->addRow(tr("Your &engine:"), m_engine);

    auto* replace = new QRadioButton(tr("&Replace the run's frames"));
    replace->setToolTip(tr("Every lane plays at this capture's pace, with your engine as the first"));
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
    m_engine->setCurrentIndex(std::max(0, m_engine->findData(QString::fromStdString(id))));
}

void CaptureDialog::readAgain()
{
    if (m_column->count() > 0 && m_column->currentIndex() < 0)
        return;
    CaptureOptions options = m_file.options;
    // Two columns can have one name; their numbers tell them apart.
    int namesakes = 0;
    for (int index = 0; index < m_column->count(); ++index)
        namesakes += m_column->itemText(index) == m_column->currentText() ? 1 : 0;
    options.column = namesakes < 2 ? m_column->currentText() : QString::number(m_column->currentIndex() + 1);
    options.unit = static_cast<TimeUnit>(m_unit->currentIndex());
    m_open->setEnabled(false);
    m_summary->setText(tr("Reading…"));
    m_loader.cancelAll();
    m_loader.load(m_file.path, options);
}

void CaptureDialog::showFile()
{
    const Capture* capture = m_file.capture.get();
    m_open->setEnabled(capture != nullptr);
    m_form->setRowVisible(m_stream, capture != nullptr && capture->streams.size() > 1);
    showNotes(capture != nullptr ? capture->warnings : QStringList());
    if (capture == nullptr) {
        m_summary->setText(tr("Choose the column that holds the frame times."));
        return;
    }
    const QSignalBlocker shownBelow(m_stream);
    m_stream->clear();
    for (const CaptureStream& stream : capture->streams) {
        const QString name = stream.isCompositor()      ? tr("%1 (compositor)").arg(stream.process)
                             : stream.process.isEmpty() ? tr("Unnamed")
                                                        : stream.process;
        m_stream->addItem(
            QStringList{name, countOfFrames(std::ssize(stream.deltas)), stream.id()}.join(" · "));
    }
    m_stream->setCurrentIndex(static_cast<int>(capture->chosen));
    showStream();
}

void CaptureDialog::showStream()
{
    const std::vector<Nanoseconds>& deltas = m_file.capture->streams[m_stream->currentIndex()].deltas;
    const double seconds = toSeconds(std::reduce(deltas.begin(), deltas.end()));
    QStringList facts{captureFormatName(m_file.capture->format), countOfFrames(std::ssize(deltas)),
                      tr("%1 s").arg(locale().toString(seconds, 'f', seconds < 1 ? 3 : 1))};
    if (seconds > 0)
        facts << tr("%1 fps").arg(locale().toString(static_cast<double>(deltas.size()) / seconds, 'f', 1));
    m_summary->setText(facts.join(" · "));

    const double display = m_file.displays[m_stream->currentIndex()];
    m_refresh->setCurrentIndex(display > 0 ? FixedRefresh : VariableRefresh);
    m_rate->setValue(display > 0 ? display : 60);
    m_displayHint->setText(display > 0
                               ? tr("The frames keep to %1 Hz.").arg(locale().toString(display, 'g', 5))
                           : deltas.size() < 20 ? tr("The frames are too few to tell.")
                                                : tr("The frames keep to no steady rate."));
}

void CaptureDialog::showNotes(const QStringList& notes)
{
    QStringList sentences;
    for (const QString& note : notes)
        sentences << (note.startsWith(shownFileName(m_file.path)) ? note
                                                                  : note.left(1).toUpper() + note.mid(1)) +
                         '.';
    m_notes->setText(sentences.join('\n'));
    m_notesRow->setVisible(!notes.isEmpty());
}

CaptureChoice CaptureDialog::choice() const
{
    CaptureChoice result =
        CaptureChoice::proposed(m_file, static_cast<std::size_t>(m_stream->currentIndex()));
    // The proposal has more decimals than the box shows, and a long capture needs them to stay in step.
    if (m_refresh->currentIndex() == VariableRefresh)
        result.frames.displayHz = 0;
    else if (std::abs(m_rate->value() - result.frames.displayHz) > 0.00051)
        result.frames.displayHz = m_rate->value();
    if (m_engine->currentIndex() > 0)
        result.engine = m_engine->currentData().toString().toStdString();
    result.overlay = m_overlay->isChecked();
    return result;
}

} // namespace loopscope
