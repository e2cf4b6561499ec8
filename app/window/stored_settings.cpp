#include "app/window/stored_settings.h"

#include <QCoreApplication>
#include <QFile>
#include <QSettings>

#include <memory>

namespace loopscope {
namespace {

constexpr int settingsVersion = 1;

std::unique_ptr<QSettings> openSettings(const QString& path)
{
    if (!path.isEmpty())
        return std::make_unique<QSettings>(path, QSettings::IniFormat);
    return std::make_unique<QSettings>(QSettings::IniFormat, QSettings::UserScope,
                                       QCoreApplication::organizationName(), "loopscope");
}

/// Maps become groups, so that the file stays text that a person can read.
void writeSettingsGroup(QSettings& settings, const QVariantMap& values)
{
    for (auto entry = values.begin(); entry != values.end(); ++entry) {
        if (entry->typeId() != QMetaType::QVariantMap) {
            settings.setValue(entry.key(), *entry);
            continue;
        }
        settings.beginGroup(entry.key());
        writeSettingsGroup(settings, entry->toMap());
        settings.endGroup();
    }
}

QVariantMap readSettingsGroup(QSettings& settings, int depthLeft)
{
    QVariantMap values;
    for (const QString& key : settings.childKeys())
        values[key] = settings.value(key);
    for (const QString& group : depthLeft > 0 ? settings.childGroups() : QStringList()) {
        settings.beginGroup(group);
        values[group] = readSettingsGroup(settings, depthLeft - 1);
        settings.endGroup();
    }
    return values;
}

} // namespace

StoredSettings StoredSettings::read(const QString& path)
{
    const auto settings = openSettings(path);
    QVariantMap values;
    try {
        values = readSettingsGroup(*settings, 6);
    } catch (const std::bad_alloc&) {
        // Qt believes the count in a stored list. Every later look at the file would fail the same way,
        // so it is put aside.
        QFile::remove(settings->fileName() + ".damaged");
        QFile::rename(settings->fileName(), settings->fileName() + ".damaged");
        return {{}, tr("%1 is damaged, so the default layout is used.").arg(settings->fileName())};
    }
    const int version = values["version"].toInt();
    if (version > settingsVersion)
        return {{},
                tr("%1 is from a newer Loopscope, so the default layout is used.").arg(settings->fileName())};
    if (settings->status() != QSettings::NoError || (version < 1 && QFile(settings->fileName()).size() > 0))
        return {{}, tr("%1 is damaged, so the default layout is used.").arg(settings->fileName())};
    return {values, {}};
}

void StoredSettings::write(const QVariantMap& values, const QString& path)
{
    const auto settings = openSettings(path);
    if (settings->value("version").toInt() > settingsVersion)
        return;
    settings->clear();
    settings->setValue("version", settingsVersion);
    writeSettingsGroup(*settings, values);
}

} // namespace loopscope
