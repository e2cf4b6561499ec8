#pragma once

#include "app/session/recorded_program.h"

#include <QDialog>
#include <QVariantMap>

class QLabel;
class QLineEdit;

namespace loopscope {

/// Asks which program to record.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// `state` is what an earlier one gave.
    explicit RecordDialog(const QVariantMap& state, QWidget* parent = nullptr);

    QVariantMap state() const;
    RecordOrder order() const;

private:
    void chooseProgram();
    void chooseFolder();
    void check();

    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLabel* m_hint;
    QPushButton* m_record = nullptr;
};

} // namespace loopscope
