#include "editor/files/file_identity.h"

#include "editor/files/file_io.h"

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

void refuseToOverwrite(const QString& output, const QStringList& inputs)
{
    for (const QString& input : inputs) {
        if (!isSameFile(output, input))
            continue;
        throw fileError(output,
                        input == output
                            ? FileIdentity::tr("this file is an input, and writing it would destroy it; "
                                               "choose another name")
                            : FileIdentity::tr("this is the same file as the input (%1), and writing it would "
                                               "destroy it; choose another name")
                                  .arg(QString::fromStdString(nameInMessages(input))));
    }
}

} // namespace loopscope
