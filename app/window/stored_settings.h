#pragma once

#include <QCoreApplication>
#include <QVariantMap>

namespace loopscope {

/// The window's layout and choices, between one start and the next. docs/formats.md has the keys.
struct StoredSettings {
    Q_DECLARE_TR_FUNCTIONS(StoredSettings)

public:
    QVariantMap values;
    QString problem; ///< why they could not be read, if so

    /// `path` is for tests; empty means the user's own file.
    static StoredSettings read(const QString& path = {});
    /// Settings that a newer Loopscope wrote are left as they are.
    static void write(const QVariantMap& values, const QString& path = {});
};

} // namespace loopscope
