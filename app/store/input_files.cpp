#include "app/store/input_files.h"

#include "editor/formats/file_document.h"

namespace loopscope {

QStringList InputFiles::allButSetups() const
{
    return m_others + m_document.file().filesRead();
}

} // namespace loopscope
