#pragma once

#include <QAbstractTableModel>

namespace loopscope {

class BackgroundChecker;
class LevelDocument;

/// Levels against rates: a row a level, with its name and standing, and then a column a rate.
class VerdictModel : public QAbstractTableModel {
    Q_OBJECT

public:
    VerdictModel(const LevelDocument& document, const BackgroundChecker& checker, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void followChecker();

    const LevelDocument& m_document;
    const BackgroundChecker& m_checker;
    // Copies, so that the model keeps its shape until it has announced a new one.
    int m_rows = 0;
    QList<double> m_rates;
};

} // namespace loopscope
