#include "app/files/experiment/setup_object.h"

#include "core/text/text.h"

#include <loopscope/error.h>

namespace loopscope {

SetupObject::SetupObject(const QJsonValue& value, const QString& name, const QStringList& keys)
    : m_object(value.toObject())
{
    if (!value.isObject() && !value.isUndefined())
        refuse(tr("'%1' must be an object").arg(name));
    for (const QString& key : m_object.keys()) {
        if (!keys.contains(key))
            refuse(tr("%1 is not a key of %2; its keys are %3")
                       .arg(QString::fromStdString(inQuotes(key.toStdString())), name, keys.join(", ")));
    }
}

void SetupObject::refuse(const QString& cause)
{
    throw InputError(cause.toStdString());
}

double SetupObject::numberIn(const QJsonValue& value, const QString& key, double least, double most)
{
    if (!value.isDouble() || value.toDouble() < least || value.toDouble() > most)
        refuse(tr("'%1' must be a number from %2 to %3")
                   .arg(key, formatNumber(least).c_str(), formatNumber(most).c_str()));
    return value.toDouble();
}

QString SetupObject::text(const QString& key) const
{
    return typed(key, QJsonValue::String, tr("'%1' must be text")).toString();
}

bool SetupObject::flag(const QString& key) const
{
    return typed(key, QJsonValue::Bool, tr("'%1' must be true or false")).toBool();
}

QJsonArray SetupObject::list(const QString& key) const
{
    return typed(key, QJsonValue::Array, tr("'%1' must be a list")).toArray();
}

QStringList SetupObject::texts(const QString& key) const
{
    QStringList items;
    for (const QJsonValue item : list(key)) {
        if (!item.isString())
            refuse(tr("'%1' must be a list of texts").arg(key));
        items << item.toString();
    }
    return items;
}

std::optional<double> SetupObject::number(const QString& key, double least, double most) const
{
    return has(key) ? std::optional(numberIn(m_object[key], key, least, most)) : std::nullopt;
}

QJsonValue SetupObject::typed(const QString& key, QJsonValue::Type type, const QString& otherwise) const
{
    if (has(key) && m_object[key].type() != type)
        refuse(otherwise.arg(key));
    return m_object[key];
}

} // namespace loopscope
