#include "core/qt/file_identity.h"

#include "core/qt/file_io.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <filesystem>

namespace loopscope {

namespace {

struct FileIdentity {
    Q_DECLARE_TR_FUNCTIONS(FileIdentity)
};

std::filesystem::path pathToCompare(const QString& path)
{
    return QFileInfo(path == "-" ? "/dev/stdin" : path).filesystemAbsoluteFilePath();
}

} // namespace

bool isSameFile(const QString& one, const QString& other)
{
    if (one.isEmpty() || other.isEmpty())
        return false;
    std::error_code error;
    if (std::filesystem::equivalent(pathToCompare(one), pathToCompare(other), error))
        return true;
    const auto place = std::filesystem::weakly_canonical(pathToCompare(one), error);
    return !place.empty() && place == std::filesystem::weakly_canonical(pathToCompare(other), error);
}

QStringList namesThroughLinks(const QString& path)
{
    constexpr int mostLinks = 40; // where Linux gives up, too
    QStringList names{path};
    std::filesystem::path place = QFileInfo(path).filesystemFilePath();
    std::error_code error;
    while (path != "-" && names.size() <= mostLinks && std::filesystem::is_symlink(place, error)) {
        // QFileInfo::symLinkTarget() shortens ".." as text, which is wrong in a folder that is itself a link.
        place = std::filesystem::absolute(place, error).parent_path() /
                std::filesystem::read_symlink(place, error);
        if (const auto folder = std::filesystem::canonical(place.parent_path(), error); !error)
            place = folder / place.filename();
        names << QFileInfo(place).filePath();
    }
    return names;
}

void refuseToOverwrite(const QString& output, const QStringList& inputs)
{
    for (const QString& input : inputs) {
        if (!isSameFile(output, input))
            continue;
        throw fileError(
            output, input == output
                        ? FileIdentity::tr("this file is an input, and writing it would destroy it; "
                                           "choose another name")
                        : FileIdentity::tr("this is the same file as the input (%1), and writing it would "
                                           "destroy it; choose another name")
                              .arg(QString::fromStdString(nameInMessages(input))));
    }
}

} // namespace loopscope
