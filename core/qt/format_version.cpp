#include "core/qt/format_version.h"

#include <QCoreApplication>
#include <QJsonValue>

namespace loopscope {
namespace {

struct FormatVersion {
    Q_DECLARE_TR_FUNCTIONS(FormatVersion)
};

} // namespace

QString versionProblem(const QJsonValue& value, int newest)
{
    const int version = value.toInt();
    if (version > newest)
        return FormatVersion::tr(
                   "this file is of version %1, and this Loopscope reads up to version %2; use a newer one")
            .arg(version)
            .arg(newest);
    if (value.isUndefined())
        return FormatVersion::tr("the version is missing; add \"version\": %1").arg(newest);
    if (version < 1)
        return FormatVersion::tr("the version must be a whole number with no quotes, as in \"version\": %1")
            .arg(newest);
    return {};
}

} // namespace loopscope
