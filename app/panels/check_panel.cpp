#include "app/panels/check_panel.h"

#include "app/panels/jump_marks.h"
#include "app/panels/verdict_style.h"
#include "app/session/file_check.h"
#include "core/text/text.h"
#include "editor/document/level_document.h"
#include "editor/view/focus_sign.h"

#include <loopscope/error.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPalette>
#include <QScopedValueRollback>
#include <QTableView>
#include <QToolButton>

namespace loopscope {

VerdictModel::VerdictModel(const LevelDocument& document, const BackgroundChecker& checker, QObject* parent)
    : QAbstractTableModel(parent), m_document(document), m_checker(checker)
{
    connect(&checker, &BackgroundChecker::reset, this, &VerdictModel::followChecker);
    connect(&checker, &BackgroundChecker::levelUpdated, this,
            [this](int row) { emit dataChanged(index(row, 0), index(row, columnCount() - 1)); });
    followChecker();
}

void VerdictModel::followChecker()
{
    beginResetModel();
    m_rows = m_checker.count();
    m_rates = m_checker.rates();
    endResetModel();
}

int VerdictModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : 1 + static_cast<int>(m_rates.size());
}

QVariant VerdictModel::data(const QModelIndex& index, int role) const
{
    const int level = index.row();
    if (!index.isValid() || level >= m_document.count())
        return {};
    const bool isName = index.column() == 0;
    const RateCheck& check = m_checker.at(level, m_rates.value(index.column() - 1));
    const auto description = [&] {
        if (isName)
            return describeStanding(m_checker, level);
        return check.tightest() == nullptr
                   ? describeCheck(check)
                   : describeCheck(check) + ' ' +
                         describeJump(*check.tightest(), m_rates.value(index.column() - 1), m_rates);
    };
    switch (role) {
    case Qt::DisplayRole:
        if (isName)
            return m_document.name(level).simplified();
        if (standingOf(check) != LevelStanding::Winnable)
            return QString();
        return check.tightest() != nullptr ? QString::number(qRound(check.tightest()->ms))
               : check.isMeasured          ? "–"
                                           : "…";
    case Qt::DecorationRole:
        if (isName && m_checker.standing(level) != LevelStanding::RateDependent &&
            !m_checker.muchTighterRate(level))
            return {};
        return standingIcon(isName || (check.tightest() != nullptr && check.tightest()->window.steps == 1)
                                ? LevelStanding::RateDependent
                                : standingOf(check),
                            QGuiApplication::palette());
    case Qt::ToolTipRole:
        return QString("<p>" + description().toHtmlEscaped() + "</p>");
    case Qt::AccessibleDescriptionRole:
        return description();
    default:
        return {};
    }
}

QVariant VerdictModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return section == 0 ? tr("Level") : rateTitle(m_rates.value(section - 1));
    return QAbstractTableModel::headerData(section, orientation, role);
}

namespace {

QCheckBox* checkBoxFollowing(QAction* action)
{
    auto* box = new QCheckBox(action->iconText());
    box->setToolTip(action->toolTip());
    box->setChecked(action->isChecked());
    QObject::connect(box, &QCheckBox::toggled, action, &QAction::setChecked);
    QObject::connect(action, &QAction::toggled, box, &QCheckBox::setChecked);
    return box;
}

} // namespace

CheckPanel::CheckPanel(const LevelDocument& document, BackgroundChecker& checker,
                       const QList<QAction*>& buttons, const QList<QAction*>& toggles, QWidget* parent)
    : QWidget(parent),
      m_checker(checker),
      m_table(new QTableView),
      m_reason(new QLabel),
      m_rates(new QLineEdit)
{
    setUpTable(document);

    m_reason->setObjectName("reason");
    m_reason->setTextFormat(Qt::PlainText);
    m_reason->setWordWrap(true);
    m_reason->setAlignment(Qt::AlignTop);
    m_reason->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // Room for most reasons, so that the panel does not jump as they change.
    m_reason->setMinimumHeight(4 * fontMetrics().lineSpacing());

    m_rates->setAccessibleName(tr("Step rates to check"));
    m_rates->setToolTip(tr("Steps a second, separated by commas"));
    connect(m_rates, &QLineEdit::editingFinished, this, &CheckPanel::applyRates);
    auto* ratesLabel = new QLabel(tr("Hz"));
    ratesLabel->setBuddy(m_rates);

    auto* controls = new QHBoxLayout;
    for (QAction* action : buttons) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        controls->addWidget(button);
    }
    controls->addWidget(m_rates, 1);
    controls->addWidget(ratesLabel);
    controls->setSpacing(3);
    auto* shown = new QHBoxLayout;
    for (QAction* toggle : toggles)
        shown->addWidget(checkBoxFollowing(toggle));
    shown->addStretch();

    auto* caption = new QLabel(tr("Time allowed for the tightest jump, in ms"));
    caption->setWordWrap(true);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->addWidget(caption);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_reason);
    layout->addLayout(controls);
    layout->addLayout(shown);

    connect(&checker, &BackgroundChecker::reset, this, &CheckPanel::followChecker);
    connect(&checker, &BackgroundChecker::levelUpdated, this, [this](int level) {
        if (level == m_level)
            showReason();
    });
    followChecker();
}

void CheckPanel::setUpTable(const LevelDocument& document)
{
    m_table->setModel(new VerdictModel(document, m_checker, this));
    m_table->setAccessibleName(tr("Verdicts by level and rate"));
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setTabKeyNavigation(false);
    addFocusSign(*m_table);
    m_table->setShowGrid(false);
    m_table->setAlternatingRowColors(true);
    m_table->setWordWrap(false);
    m_table->setIconSize({16, 16});
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    m_table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->horizontalHeader()->setSectionsClickable(false);
    m_table->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("1000") + 32);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& cell) {
                if (cell.isValid() && !m_isFollowing)
                    emit chosen(cell.row(), m_checker.rates().value(cell.column() - 1, m_rate));
            });
    connect(m_table, &QTableView::activated, this, &CheckPanel::activated);
}

void CheckPanel::showChoice(int level, double rate, std::optional<std::size_t> jump)
{
    m_jump = jump;
    m_level = level;
    m_rate = rate;
    const QScopedValueRollback following(m_isFollowing, true);
    m_table->setCurrentIndex(
        m_table->model()->index(level, 1 + static_cast<int>(m_checker.rates().indexOf(rate))));
    showReason();
}

void CheckPanel::applyRates()
{
    try {
        m_checker.setRates(parseCheckRates(m_rates->text()));
        followChecker();
    } catch (const InputError& error) {
        m_reason->setText(tr("Rates: %1.").arg(QString::fromStdString(error.cause())));
    }
}

void CheckPanel::followChecker()
{
    QStringList rates;
    for (const double rate : m_checker.rates())
        rates << QString::fromStdString(formatNumber(rate));
    m_rates->setText(rates.join(", "));

    QHeaderView* header = m_table->horizontalHeader();
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column < header->count(); ++column) {
        header->setSectionResizeMode(column, QHeaderView::Fixed);
        header->resizeSection(column, header->sectionSizeHint(column));
    }
    showChoice(m_level, m_rate, m_jump);
}

void CheckPanel::showReason()
{
    const RateCheck& check = m_checker.at(m_level, m_rate);
    QString text = tr("%1. %2").arg(rateTitle(m_rate), describeCheck(check));
    if (check.tightest() != nullptr) {
        const std::vector<Jump>& jumps = check.tightness->jumps;
        text += ' ' + describeJump(m_jump && *m_jump < jumps.size() ? jumps[*m_jump] : *check.tightest(),
                                   m_rate, m_checker.rates());
        if (check.tightness->wasCutShort)
            text += ' ' + tr("The search for an easier route ran out of time.");
    } else if (standingOf(check) == LevelStanding::Winnable && check.isMeasured) {
        text += ' ' +
                (check.tightness ? tr("It needs no jump.") : tr("Its jumps could not be measured in time."));
    }
    if (!m_checker.isEnabled() && check.progress != RateCheck::Final)
        text = tr("Checking is turned off.");
    else if (const LevelStanding standing = m_checker.standing(m_level);
             (standing != standingOf(check) && standing != LevelStanding::Checking) ||
             m_checker.muchTighterRate(m_level))
        text += '\n' + describeStanding(m_checker, m_level);
    m_reason->setText(text);
}

} // namespace loopscope
