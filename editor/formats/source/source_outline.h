#pragma once

#include "editor/formats/source/plan_rows.h"

namespace loopscope {

/// A string, or a list of rows, that may be a plan.
struct PlanCandidate {
    LevelPlace place;
    Certainty certainty = Certainty::None;
    std::string_view variable; ///< that it is assigned to
    std::string_view key;      ///< that it is the value of
    std::string_view tag;      ///< the word before a template
    bool isDocstring = false;
    int list = -1;  ///< the array in which it, or the object around it, is an element
    Span comment;   ///< just above that element
    Span gapBefore; ///< from the comma or bracket before that element
    bool hasNameKey = false;
    bool isNamedLikeMap = false; ///< it is, or something around it is
    int find = -1;
};

/// What one pass over source code found.
struct SourceOutline {
    struct List {
        int size = 0;
        std::string_view variable;
        QString declaration;
    };

    std::vector<PlanCandidate> candidates;
    std::vector<List> lists;
    std::vector<std::vector<std::string_view>> nameLists; ///< arrays that hold only names of variables
    std::vector<Find> finds;
    std::map<std::string_view, int> findsByName;
};

/// Adds what is in one range of the source's text. The code is read, never run.
void outlineSource(const LevelSource& source, Span range, SourceOutline& outline);

} // namespace loopscope
