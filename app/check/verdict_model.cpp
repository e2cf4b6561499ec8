#include "app/check/verdict_model.h"

#include "app/check/verdict_style.h"
#include "editor/document/level_document.h"

#include <QGuiApplication>
#include <QPalette>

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
        return isName ? describeStanding(m_checker, level) : describeCheck(check);
    };
    switch (role) {
    case Qt::DisplayRole:
        if (isName)
            return m_document.name(level).simplified();
        return standingOf(check) == LevelStanding::Winnable
                   ? tr("%1 s").arg(qRound(std::max(1.0, check.result.seconds)))
                   : QString();
    case Qt::DecorationRole:
        if (isName && m_checker.standing(level) != LevelStanding::RateDependent)
            return {};
        return standingIcon(isName ? LevelStanding::RateDependent : standingOf(check),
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

} // namespace loopscope
