#pragma once

#include "core/run/scenario.h"

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

#include <optional>

namespace loopscope {

/// A scenario with its level, its view and a word on what to watch, as docs/formats.md describes it. The
/// set-ups that come with Loopscope are the experiments.
struct Setup {
    QString title;
    QString text;
    Scenario scenario;
    LevelPtr level; ///< null for the levels that are open
    ScriptPtr script;
    std::optional<Nanoseconds> pauseAt;
    std::optional<double> speed;

    QStringList graphs;
    std::optional<Nanoseconds> graphSpan;
    bool split = false;
    bool showsPeaks = false;
};

/// Whether a file that starts with these bytes is a set-up.
bool startsLikeSetup(const QByteArray& head);

/// Throws InputError, which names `file` and the key at fault.
Setup parseSetup(const QByteArray& bytes, const std::string& file);
Setup readSetup(const QString& path);
QByteArray setupToJson(const Setup& setup);

/// The paths of the ready experiments, in order.
QStringList readyExperiments();

inline constexpr const char* setupFormat = "loopscope-setup";
/// Version 2 adds scripts and whole pixels. A set-up that has neither is written as version 1.
inline constexpr int setupVersion = 2;

/// One JSON object of a set-up. A value of the wrong type, or a key that means nothing, is an InputError.
class SetupObject {
    Q_DECLARE_TR_FUNCTIONS(SetupObject)

public:
    /// `name` is what messages call the object. One that is absent is empty.
    SetupObject(const QJsonValue& value, const QString& name, const QStringList& keys);

    [[noreturn]] static void refuse(const QString& cause);
    static double numberIn(const QJsonValue& value, const QString& key, double least, double most);

    bool has(const QString& key) const { return m_object.contains(key); }
    QJsonValue operator[](const QString& key) const { return m_object[key]; }
    QString text(const QString& key) const;
    bool flag(const QString& key) const;
    QJsonArray list(const QString& key) const;
    QStringList texts(const QString& key) const;
    std::optional<double> number(const QString& key, double least, double most) const;

private:
    /// `otherwise` is the message, with %1 for the key.
    QJsonValue typed(const QString& key, QJsonValue::Type type, const QString& otherwise) const;

    QJsonObject m_object;
};

} // namespace loopscope
