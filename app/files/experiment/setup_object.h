#pragma once

#include <QCoreApplication>
#include <QJsonArray>
#include <QJsonObject>

#include <optional>

namespace loopscope {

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
