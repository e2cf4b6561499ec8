#pragma once

#include "app/captures/capture_builder.h"
#include "app/captures/format_reader.h"

#include <memory>

namespace loopscope {

/// Reads every capture that is lines of UTF-8 or Latin-1: the known tables, any other, and plain lists.
std::unique_ptr<FormatReader> makeTextCaptureReader(CaptureBuilder& builder);

} // namespace loopscope
