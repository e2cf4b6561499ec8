#include "app/captures/capture_text.h"

namespace loopscope {

QString shortList(const QStringList& names)
{
    constexpr qsizetype shown = 24;
    QStringList head = names.mid(0, shown);
    for (QString& name : head)
        name.truncate(100);
    if (names.size() > shown)
        head << CaptureText::tr("and %1 more").arg(names.size() - shown);
    return head.join(", ");
}

QString frameTooLongText()
{
    return CaptureText::tr("%1 is over the limit of 24 hours for one frame; check the unit");
}

} // namespace loopscope
