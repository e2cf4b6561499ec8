#include "tests/fuzz/targets.h"

#include "tests/support/paths.h"

#include <loopscope/error.h>

#include <QDir>

namespace loopscope::fuzz {

bool Target::accepts(std::string_view bytes) const
{
    try {
        read(bytes);
        return true;
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        require(!message.empty() && message.find_first_of("\r\n") == std::string_view::npos,
                "a refusal is one line");
        return false;
    }
}

QByteArrayList Target::knownInputs() const
{
    return seeds() + filesIn("tests/data/fuzz/" + QString::fromUtf8(name), "*");
}

const std::vector<Target>& allTargets()
{
    static const std::vector<Target> targets{specTarget(),       keysTarget(),     levelsTarget(),
                                             mapsTarget(),       capturesTarget(), recordingsTarget(),
                                             experimentsTarget()};
    return targets;
}

void require(bool holds, const char* promise)
{
    if (!holds)
        throw std::logic_error(std::string("broken promise: ") + promise);
}

QByteArrayList filesIn(const QString& folder, const QString& pattern)
{
    QByteArrayList contents;
    for (const QFileInfo& file : QDir(test::sourcePath(folder)).entryInfoList({pattern}, QDir::Files))
        contents << test::readBytes(file.filePath());
    return contents;
}

} // namespace loopscope::fuzz
