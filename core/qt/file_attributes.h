#pragma once

#include <QString>

// What the system knows of a file besides its bytes. A `descriptor` is that of a file open for writing.
namespace loopscope {

/// Gives a new file the owner, group, permissions and extended attributes of the one at `path`. Returns
/// whether it can now be renamed over that one with nothing lost, which is never so if that one has hard
/// links.
bool takeAttributesOf(const QString& path, int descriptor);

/// Lets those who may use the file at `path` use a new one too, as far as the system allows.
void shareAccessOf(const QString& path, int descriptor);

/// Returns once the file would survive a loss of power; false if it would not.
bool syncToDisk(int descriptor);

} // namespace loopscope
