#pragma once

#include "editor/formats/source/source_outline.h"

// Whether some rows in source code are a level, and why.
namespace loopscope {

struct Judgement {
    Certainty certainty = Certainty::None;
    QString reason; ///< for passing it over, if it is passed over
};

/// Reads the place's plan, less any line breaks that end all its rows. Returns whether its first line was
/// a title, which is then its name.
bool readCandidate(std::string_view text, LevelPlace& place);

Judgement judge(const PlanCandidate& candidate, const SourceLanguage& language);

Find findOf(const LevelPlace& place, const QString& reason);

} // namespace loopscope
