#pragma once

#include <QObject>

namespace loopscope {

class DocumentStore;
class Questions;
class Workbench;

/// Answers what other programs do to the open file: reloads it, asks first, or says that it has gone.
class DiskFollower : public QObject {
    Q_OBJECT

public:
    DiskFollower(Workbench& bench, const DocumentStore& store, Questions& questions, QObject* parent);

signals:
    /// A passing remark, for a status bar. Plain text.
    void notice(const QString& text);

private:
    void followChange();
    void reload();
    void reportMissing(bool isMissing);

    Workbench& m_bench;
    Questions& m_questions;
};

} // namespace loopscope
