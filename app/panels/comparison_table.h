#pragma once

#include <QTreeWidget>

namespace loopscope {

class RunDiagnosis;

/// The figures of the first source of frames beside those of the last, with the change in each.
class ComparisonTable : public QTreeWidget {
    Q_OBJECT

public:
    explicit ComparisonTable(const RunDiagnosis& diagnosis);

protected:
    void changeEvent(QEvent* event) override;

private:
    void present();

    const RunDiagnosis& m_diagnosis;
};

} // namespace loopscope
