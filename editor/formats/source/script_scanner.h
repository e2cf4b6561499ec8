#pragma once

#include "editor/formats/source/plan_rows.h"

namespace loopscope {

/// A string, or an array of strings, that may be a plan.
struct PlanCandidate {
    LevelPlace place;
    Likeness likeness = Likeness::None;
    std::string_view variable; ///< that it is assigned to
    std::string_view key;      ///< that it is the value of
    int list = -1;             ///< the array in which it, or the object around it, is an element
    Span comment;              ///< just above that element
    Span gapBefore;            ///< from the comma or bracket before that element
    bool hasNameKey = false;
};

struct ScriptOutline {
    struct List {
        int size = 0;
        std::string_view variable;
    };

    std::vector<PlanCandidate> candidates;
    std::vector<List> lists;
    std::vector<std::vector<std::string_view>> nameLists; ///< arrays that hold only names of variables
};

/// Adds what is in one range of source code to `outline`. The code is read, never run.
void scanScript(std::string_view text, Span range, bool asciiOnly, ScriptOutline& outline);

} // namespace loopscope
