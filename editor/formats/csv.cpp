#include "core/limits.h"
#include "core/text/text.h"

#include "editor/formats/level_formats.h"
#include "editor/formats/source/level_judging.h"

#include <QCoreApplication>

// One grid of numbers, a row a line.
namespace loopscope {
namespace {

struct CsvLevelText {
    Q_DECLARE_TR_FUNCTIONS(CsvLevelText)
};

void findCsvLevel(LevelSource& source)
{
    const std::string_view text = source.view();
    LevelPlace place;
    for (const std::string_view line : splitLines(text)) {
        if (line.find_first_not_of(" \t,;") == std::string_view::npos ||
            place.rows.size() > limits::levelSide)
            continue;
        const auto begin = static_cast<std::size_t>(line.data() - text.data());
        const auto row = asRowOfNumbers(text, {begin, begin + line.size()});
        if (!row)
            throw InputError(locationIn(text, begin),
                             Phrase::tr("a level in a .csv file is only whole numbers from -999 to 99999, "
                                        "with commas between them; mend or delete this line"));
        place.rows.push_back(*row);
    }
    if (place.rows.empty())
        return;
    place.original.plan = readPlan(text, place.rows);
    checkPlanSize(text, place);
    source.whyListIsFixed = place.whyNameIsFixed =
        CsvLevelText::tr("A .csv file holds one level, and no name.");
    source.finds.push_back(findOf(place, CsvLevelText::tr("It is a grid of numbers")));
    source.finds.back().isTaken = true;
    source.places.push_back(std::move(place));
}

} // namespace

LevelFormat csvFormat()
{
    return {.title = Phrase::trLater("Grid of numbers"),
            .suffixes = {"csv"},
            .recognises = [](std::string_view, const QString& suffix) { return suffix == "csv"; },
            .findLevels = findCsvLevel};
}

} // namespace loopscope
