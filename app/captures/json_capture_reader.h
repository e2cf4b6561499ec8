#pragma once

#include "app/captures/capture_builder.h"
#include "app/captures/format_reader.h"

#include <memory>

namespace loopscope {

/// Empty if `text` holds only comments and blanks, or ends inside a comment.
std::string_view withoutLeadingComments(std::string_view text);

/// A `followed` game may print JSON of its own, so there only CapFrameX's counts.
bool startsLikeJsonCapture(std::string_view head, bool followed);

/// Reads CapFrameX's JSON, a stream a run, and a bare array of frame times. It keeps no tree, as
/// QJsonDocument would: a long capture is hundreds of megabytes of arrays that are not needed.
std::unique_ptr<FormatReader> makeJsonCaptureReader(CaptureBuilder& builder);

} // namespace loopscope
