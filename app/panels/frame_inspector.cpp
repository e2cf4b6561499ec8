#include "app/panels/frame_inspector.h"

#include "app/graphs/graph_style.h"
#include "app/panels/plain_label.h"
#include "app/panels/press_trail.h"
#include "app/session/session.h"
#include "core/text/text.h"

#include <QAction>
#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace loopscope {

AccumulatorGauge::AccumulatorGauge()
{
    setAccessibleName(tr("Accumulator gauge"));
    setToolTip(tr("Solid: time in the accumulator. Hatched: what this frame's steps have taken out."));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void AccumulatorGauge::present(const FrameSteps& frame, int stepsRun, bool accumulates, const QColor& colour)
{
    m_frame = frame;
    m_stepsRun = stepsRun;
    m_accumulates = accumulates;
    m_colour = colour;
    update();
}

/// A loop without an accumulator is shown with the time that it has to run.
double AccumulatorGauge::full() const
{
    return m_accumulates ? m_frame.accumulatorBefore : m_frame.simulated();
}

double AccumulatorGauge::level() const
{
    return m_stepsRun >= m_frame.steps ? m_frame.accumulator : full() - m_stepsRun * m_frame.step;
}

QSize AccumulatorGauge::sizeHint() const
{
    return {160, fontMetrics().height() * 3};
}

void AccumulatorGauge::paintEvent(QPaintEvent* /*event*/)
{
    const double step = m_frame.step > 0 ? m_frame.step : 1.0 / 60;
    const double stepsAcross = std::max(2.0, std::ceil(full() / step));
    const int textHeight = fontMetrics().height();
    const QRect bar = rect().adjusted(0, 0, -1, -textHeight - 3);
    const auto upTo = [&](double seconds) {
        return QRect(bar.topLeft(),
                     QSize(qRound(std::max(seconds, 0.0) / step / stepsAcross * bar.width()), bar.height()));
    };
    QPainter painter(this);
    painter.fillRect(bar, palette().base());
    painter.fillRect(upTo(full()), QBrush(m_colour, Qt::BDiagPattern));
    painter.fillRect(upTo(level()), m_colour);
    painter.setPen(palette().placeholderText().color());
    painter.drawRect(bar);

    const int labelWidth = fontMetrics().horizontalAdvance("0000.0 ms ");
    const double every = std::ceil(stepsAcross * labelWidth / std::max(bar.width(), 1));
    painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, "0");
    for (int mark = 1; mark * every <= stepsAcross; ++mark) {
        const double seconds = mark * every * step;
        const int x = upTo(seconds).width();
        painter.drawLine(x, 0, x, bar.bottom() + 3);
        const bool isAtEdge = x + labelWidth / 2 > width();
        if (isAtEdge && mark > 1 && x - upTo(seconds - every * step).width() < labelWidth * 3 / 2)
            break; // moved in from the edge, it would run into the label before it
        painter.drawText(QRect(x - (isAtEdge ? labelWidth : labelWidth / 2), 0, labelWidth, height()),
                         Qt::AlignBottom | (isAtEdge ? Qt::AlignRight : Qt::AlignHCenter),
                         tr("%1 ms").arg(seconds * 1000, 0, 'f', 1));
    }
}

namespace {

QString inspectorMs(double seconds)
{
    return QString::fromStdString(formatFixed(seconds * 1000, 3));
}

QString usedDeltaText(const FrameSteps& frame)
{
    const QString used = inspectorMs(frame.dt);
    if (used == inspectorMs(toSeconds(frame.raw)))
        return FrameInspector::tr("%1 ms, as it came").arg(used);
    const bool isClamped =
        std::abs(frame.dt + frame.dropped - toSeconds(frame.raw)) < frame.step && frame.dropped > 1e-9;
    return (isClamped ? FrameInspector::tr("%1 ms, clamped") : FrameInspector::tr("%1 ms, adjusted"))
        .arg(used);
}

QString stepsText(const FrameSteps& frame)
{
    if (frame.steps == 0)
        return FrameInspector::tr("none");
    if (frame.steps > 1 && frame.lastStep != frame.step)
        return FrameInspector::tr("%1 × %2 + %3 ms")
            .arg(frame.steps - 1)
            .arg(inspectorMs(frame.step), inspectorMs(frame.lastStep));
    return FrameInspector::tr("%1 × %2 ms").arg(frame.steps).arg(inspectorMs(frame.lastStep));
}

/// A loop that has reached its cap may throw away what is left, which counts as dropped.
QString remainderText(const FrameSteps& frame, bool accumulates)
{
    const double emptied = frame.accumulatorBefore - frame.simulated() - frame.accumulator;
    if (accumulates && emptied > 5e-7 && frame.dropped > 5e-7 && frame.accumulator == 0)
        return FrameInspector::tr("%1 ms, dropped too").arg(inspectorMs(emptied));
    return FrameInspector::tr("%1 ms").arg(inspectorMs(frame.accumulator));
}

QString subStepText(const FrameSteps& frame, std::optional<int> stepsRun, double level)
{
    if (frame.runningSlowly && !stepsRun)
        return FrameInspector::tr("The engine reports that it is running slowly.");
    if (!stepsRun)
        return FrameInspector::tr("After all steps: %1 ms").arg(inspectorMs(level));
    if (*stepsRun == 0)
        return FrameInspector::tr("Filled, before any step: %1 ms").arg(inspectorMs(level));
    const double before = std::max(frame.accumulatorBefore, frame.simulated()) - (*stepsRun - 1) * frame.step;
    const double length = frame.lengthOf(*stepsRun - 1);
    return FrameInspector::tr("Step %1/%2: %3 − %4 = %5")
        .arg(*stepsRun)
        .arg(frame.steps)
        .arg(inspectorMs(before), inspectorMs(length), inspectorMs(before - length));
}

/// What the game marked and printed in that frame, a line each.
QStringList gamesWordsIn(const Lane& lane)
{
    QStringList lines;
    const std::int64_t number = lane.lastFrame().number;
    for (const auto& log :
         {lane.frames().measured, lane.givenSteps() ? lane.givenSteps()->watched : nullptr}) {
        if (!log)
            continue;
        for (const FrameText& mark : textsIn(log->marks, number - 1, number))
            lines << "⚑ " + QString::fromStdString(mark.text);
        for (const FrameText& line : log->printedAround(number - 1))
            lines << QString::fromStdString(line.text);
    }
    return lines.mid(0, 30);
}

/// Its text changes many times a second, which must not lay the window out again.
QLabel* steadied(QLabel* label)
{
    label->setWordWrap(false);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

} // namespace

FrameInspector::FrameInspector(Session& session, QAction* previousStep, QAction* nextStep,
                               const QList<QAction*>& actions)
    : LivePanel(session, std::chrono::milliseconds(120)),
      m_title(steadied(makeHeading())),
      m_stepText(steadied(makePlainLabel())),
      m_words(steadied(makePlainLabel())),
      m_gauge(new AccumulatorGauge),
      m_press(new PressTrail(session))
{
    auto* sums = new QGridLayout;
    sums->setVerticalSpacing(1);
    sums->setHorizontalSpacing(10);
    for (const QString& name : {tr("Raw delta"), tr("Used"), tr("Accumulator"), tr("Steps"), tr("Remainder"),
                                tr("Alpha"), tr("Dropped")}) {
        auto* label = new QLabel(name);
        label->setForegroundRole(QPalette::PlaceholderText);
        const auto row = static_cast<int>(m_rows.size());
        sums->addWidget(label, row, 0);
        sums->addWidget(m_rows.emplaceBack(label, steadied(makePlainLabel())).second, row, 1);
    }
    sums->setColumnStretch(1, 1);
    sums->setRowStretch(sums->rowCount(), 1);

    auto* buttons = new QHBoxLayout;
    buttons->setSpacing(2);
    for (QAction* action : QList{previousStep, nextStep} + actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setPopupMode(QToolButton::InstantPopup);
        button->setAccessibleName(action->iconText());
        buttons->addWidget(button);
    }
    buttons->insertStretch(2);
    auto* gauge = new QVBoxLayout;
    gauge->setSpacing(3);
    gauge->addWidget(m_gauge);
    gauge->addWidget(m_stepText);
    gauge->addLayout(buttons);
    m_words->setObjectName("gamesWords");
    gauge->addWidget(m_words);
    gauge->addStretch();

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 6, 8, 2);
    layout->setVerticalSpacing(3);
    layout->addWidget(m_title, 0, 0, 1, 2);
    layout->addLayout(sums, 1, 0);
    layout->addLayout(gauge, 1, 1);
    layout->addWidget(m_press, 2, 0, 1, 2);
    layout->setColumnStretch(0, 6);
    layout->setColumnStretch(1, 5);
}

QStringList FrameInspector::rows() const
{
    QStringList texts;
    for (const auto& [name, value] : m_rows)
        texts << name->text() + ": " + value->text();
    return texts;
}

void FrameInspector::refresh()
{
    const int index = session().inspectedLane();
    const Lane& lane = session().shown().lanes()[index];
    const FrameRecord& record = lane.lastFrame();
    const FrameSteps& frame = record.stepping;
    const StepperTraits traits = lane.traits();
    m_title->setText(tr("Frame %L1 at %2 s · %3")
                         .arg(record.number)
                         .arg(toSeconds(record.time), 0, 'f', 3)
                         .arg(session().laneName(index)));

    const MinMax before =
        session().run().trace(index)[seriesName::accumulator].extremes(record.number - 2, record.number - 1);
    const double leftOver = before.isEmpty() ? 0 : before.max / 1000.0;
    const auto ms = [](double seconds) { return tr("%1 ms").arg(inspectorMs(seconds)); };
    const QString none = tr("none in this loop");
    const QStringList values{
        ms(toSeconds(frame.raw)),
        usedDeltaText(frame),
        traits.accumulates ? tr("%1 + %2 = %3")
                                 .arg(inspectorMs(leftOver), inspectorMs(frame.accumulatorBefore - leftOver),
                                      inspectorMs(frame.accumulatorBefore))
                           : none,
        stepsText(frame),
        remainderText(frame, traits.accumulates),
        !traits.accumulates && lane.stepper()
            ? none
            : (traits.interpolates ? tr("%1") : tr("%1, not used")).arg(frame.alpha, 0, 'f', 3),
        ms(frame.dropped)};
    const Unlogged& lacks = record.unlogged;
    const bool lacksSum = lacks.accumulator || (before.isEmpty() && record.number > 1 && !lane.stepper());
    const std::array isUnlogged{false,       lacks.dt,     lacksSum, lacks.steps, lacks.accumulator,
                                lacks.alpha, lacks.dropped};
    for (qsizetype row = 0; row < values.size(); ++row)
        m_rows[row].second->setText(row > 0 && !lane.hasLoop() ? tr("no loop")
                                    : isUnlogged[row]          ? tr("not logged")
                                                               : values[row]);
    const QStringList words = gamesWordsIn(lane);
    m_words->setText(words.join(" · "));
    m_words->setToolTip(words.isEmpty() ? QString() : "<pre>" + words.join('\n').toHtmlEscaped() + "</pre>");

    m_press->refresh();
    const auto stepsRun = session().transport().stepsRun();
    m_gauge->present(frame, stepsRun.value_or(frame.steps), traits.accumulates, laneColour(index, palette()));
    m_stepText->setText(lane.hasLoop() && !lacks.accumulator ? subStepText(frame, stepsRun, m_gauge->level())
                                                             : QString());
}

} // namespace loopscope
