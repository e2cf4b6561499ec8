#pragma once

#include "app/cli/command.h"

#include <QStringList>

#include <vector>

class QJsonObject;

namespace loopscope {

class Arguments;

/// The --fail-if conditions of a command, such as 'p99_ms>20'.
class FailConditions {
public:
    /// Throws InputError for one that is malformed, or names none of `keys`.
    FailConditions(const Arguments& arguments, const QStringList& keys);

    /// Names on standard error each condition that holds for `figures`, which are those of `owner` if that is
    /// given. A figure that is null could not be measured, and so fails its check.
    ExitStatus check(const QJsonObject& figures, const QString& owner = {}) const;

private:
    struct Condition {
        QString text;
        QString key;
        QString relation;
        double bound = 0;

        bool holdsFor(double value) const;
    };

    std::vector<Condition> m_conditions;
};

} // namespace loopscope
