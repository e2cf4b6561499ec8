#include "core/run/key_script.h"

#include "core/limits.h"
#include "core/text/phrase.h"
#include "core/text/text.h"
#include "core/time/units.h"

#include <loopscope/error.h>

#include <algorithm>

namespace loopscope {
namespace {

Keys parseKeyLetters(std::string_view letters, Location where)
{
    Keys keys;
    if (letters == "-")
        return keys;
    for (const char letter : letters) {
        if (letter == 'L' || letter == 'l')
            keys.left = true;
        else if (letter == 'R' || letter == 'r')
            keys.right = true;
        else if (letter == 'U' || letter == 'u')
            keys.up = true;
        else if (letter != ' ' && letter != '\t')
            throw InputError(where, Phrase::tr("%1 is not a set of keys; use L, R and U, or - for none",
                                               inQuotes(letters)));
        ++where.column;
    }
    return keys;
}

} // namespace

KeyScript KeyScript::parse(std::string_view text, const std::string& file)
{

    KeyScript script;
    std::int64_t lineNumber = 0;
    for (const std::string_view line : splitLines(text)) {
        ++lineNumber;
        const std::string_view content = trimmed(line.substr(0, line.find('#')));
        if (content.empty())
            continue;
        const auto place = [&](std::string_view part) {
            return Location{file, lineNumber, part.data() - line.data() + 1};
        };
        const std::string_view timeText = content.substr(0, content.find_first_of(" \t"));
        const std::string_view letters = trimmed(content.substr(timeText.size()));
        const auto ms = parseNumber(timeText);
        if (mayGroupThousands(timeText))
            throw InputError(place(timeText), whyNotANumber(timeText));
        if (!ms || *ms < 0 || *ms > toMs(limits::runLength))
            throw InputError(place(timeText),
                             Phrase::tr("%1 is not a time in milliseconds; a line looks like '412.5 RU'",
                                        inQuotes(timeText)));
        if (letters.empty())
            throw InputError(place(letters),
                             Phrase::tr("the keys are missing; use L, R and U, or - for none"));
        if (!script.lines.empty() && fromMs(*ms) < script.lines.back().time)
            throw InputError(place(timeText),
                             Phrase::tr("%1 is earlier than the line before; put the lines in order of time",
                                        inQuotes(timeText)));
        script.lines.push_back({fromMs(*ms), parseKeyLetters(letters, place(letters))});
    }
    return script;
}

std::string KeyScript::toText() const
{
    std::string text;
    for (const auto& [time, keys] : lines) {
        text += formatRounded(toMs(time), 6) + ' ';
        text.append(keys.left ? "L" : "").append(keys.right ? "R" : "").append(keys.up ? "U" : "");
        text += keys == Keys{} ? "-\n" : "\n";
    }
    return text;
}

Keys KeyScript::at(Nanoseconds time) const
{
    const auto after = std::ranges::upper_bound(lines, time, {}, &Line::time);
    return after == lines.begin() ? Keys{} : std::prev(after)->keys;
}

} // namespace loopscope
