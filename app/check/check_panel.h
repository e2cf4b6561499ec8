#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QTableView;

namespace loopscope {

class BackgroundChecker;
class LevelDocument;

/// Levels against rates, and the reason for the chosen verdict.
class CheckPanel : public QWidget {
    Q_OBJECT

public:
    CheckPanel(const LevelDocument& document, BackgroundChecker& checker, QAction* watch,
               const QList<QAction*>& toggles, QWidget* parent = nullptr);

    void showChoice(int level, double rate);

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
    bool m_isFollowing = false;
};

} // namespace loopscope
