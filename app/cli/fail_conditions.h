#pragma once

#include "app/cli/command.h"

#include <QMap>
#include <QStringList>

#include <vector>

class QJsonObject;

namespace loopscope {

class Arguments;

/// For each key whose figure cannot be trusted, the reason.
using Doubts = QMap<QString, QString>;

/// The doubts about figures that come from so many frames, which may be mere samples.
Doubts doubtsAboutFrames(std::size_t count, bool isSampled);

/// The --fail-if conditions of a command, such as 'p99_ms>20'.
class FailConditions {
public:
    /// Throws InputError for one that is malformed, or names none of `keys`.
    FailConditions(const Arguments& arguments, const QStringList& keys);

    /// Names on standard error each condition that holds for `figures`, which are those of `owner` if that is
    /// given. A figure that is null, or in doubt, proves nothing and so fails its check.
    ExitStatus check(const QJsonObject& figures, const Doubts& doubts, const QString& owner = {}) const;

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
