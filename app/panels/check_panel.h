#pragma once

#include <QAbstractTableModel>
#include <QWidget>

#include <optional>

class QLabel;
class QLineEdit;
class QTableView;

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

/// Levels against rates, and the reason for the chosen verdict.
class CheckPanel : public QWidget {
    Q_OBJECT

public:
    CheckPanel(const LevelDocument& document, BackgroundChecker& checker, const QList<QAction*>& buttons,
               const QList<QAction*>& toggles, QWidget* parent = nullptr);

    /// With no `jump` chosen, it tells of the tightest.
    void showChoice(int level, double rate, std::optional<std::size_t> jump);

signals:
    void chosen(int level, double rate);
    /// A double click or Enter on the chosen verdict.
    void activated();

private:
    void setUpTable(const LevelDocument& document);
    void applyRates();
    void followChecker();
    void showReason();

    BackgroundChecker& m_checker;
    QTableView* m_table;
    QLabel* m_reason;
    QLineEdit* m_rates;
    int m_level = 0;
    double m_rate = 0;
    std::optional<std::size_t> m_jump;
    bool m_isFollowing = false;
};

} // namespace loopscope
