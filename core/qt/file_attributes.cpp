#include "core/qt/file_attributes.h"

#include <QFile>

#include <map>
#include <optional>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#include <unistd.h>
#else
#include <io.h>
#endif
#ifdef Q_OS_LINUX
#include <linux/limits.h>
#include <sys/xattr.h>
#endif

namespace loopscope {

#ifdef Q_OS_UNIX
namespace {

#ifdef Q_OS_LINUX
/// Values by name. Access control lists and security labels are among them.
using ExtendedAttributes = std::map<QByteArray, QByteArray>;

/// Empty if one of them cannot be read.
template <typename File, typename List, typename Get>
std::optional<ExtendedAttributes> extendedAttributesOf(File file, List list, Get get)
{
    QByteArray names(XATTR_LIST_MAX, Qt::Uninitialized);
    names.truncate(std::max<ssize_t>(0, list(file, names.data(), names.size())));
    ExtendedAttributes attributes;
    for (const QByteArray& name : names.split('\0')) {
        if (name.isEmpty())
            continue;
        QByteArray value(XATTR_SIZE_MAX, Qt::Uninitialized);
        const ssize_t size = get(file, name.constData(), value.data(), value.size());
        if (size < 0)
            return std::nullopt;
        attributes[name] = value.left(size);
    }
    return attributes;
}

bool takeExtendedAttributesOf(const char* path, int descriptor)
{
    const auto wanted = extendedAttributesOf(path, listxattr, getxattr);
    auto present = extendedAttributesOf(descriptor, flistxattr, fgetxattr);
    if (!wanted || !present)
        return false;
    bool isWhole = true;
    for (const auto& [name, value] : *wanted) {
        const auto own = present->extract(name);
        if (!own || own.mapped() != value)
            isWhole =
                fsetxattr(descriptor, name.constData(), value.constData(), value.size(), 0) == 0 && isWhole;
    }
    // What is left came from the folder, such as its default access control list.
    for (const auto& entry : *present)
        isWhole = fremovexattr(descriptor, entry.first.constData()) == 0 && isWhole;
    return isWhole;
}
#else
bool takeExtendedAttributesOf(const char*, int)
{
    return true;
}
#endif

/// Only root can give a file away, but its owner can put it in any group of theirs.
bool takeOwnerOf(const struct stat& model, int descriptor)
{
    struct stat own{};
    if (fstat(descriptor, &own) == 0 && own.st_uid == model.st_uid && own.st_gid == model.st_gid)
        return true;
    const bool hasGroup = fchown(descriptor, static_cast<uid_t>(-1), model.st_gid) == 0;
    return fchown(descriptor, model.st_uid, static_cast<gid_t>(-1)) == 0 && hasGroup;
}

} // namespace

bool takeAttributesOf(const QString& path, int descriptor)
{
    const QByteArray name = QFile::encodeName(path);
    struct stat old{};
    if (stat(name.constData(), &old) != 0 || !S_ISREG(old.st_mode))
        return true;
    const bool hasOwner = takeOwnerOf(old, descriptor);
    const bool hasAttributes = takeExtendedAttributesOf(name.constData(), descriptor);
    // Last, since the other two change it. Some file systems have one fixed mode, and refuse even that.
    fchmod(descriptor, old.st_mode & 07777);
    struct stat own{};
    return fstat(descriptor, &own) == 0 && own.st_mode == old.st_mode && hasOwner && hasAttributes &&
           old.st_nlink == 1;
}

void shareAccessOf(const QString& path, int descriptor)
{
    struct stat model{};
    if (stat(QFile::encodeName(path).constData(), &model) != 0)
        return;
    takeOwnerOf(model, descriptor);
    fchmod(descriptor, (model.st_mode & 0666) | S_IRUSR | S_IWUSR);
}

bool syncToDisk(int descriptor)
{
    return fsync(descriptor) == 0;
}

#else

bool takeAttributesOf(const QString&, int)
{
    return true;
}

void shareAccessOf(const QString&, int) {}

bool syncToDisk(int descriptor)
{
    return _commit(descriptor) == 0;
}

#endif

} // namespace loopscope
