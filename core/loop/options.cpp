#include "core/loop/options.h"

#include "core/text/phrase.h"
#include "core/text/text.h"

#include <algorithm>
#include <cmath>

namespace loopscope {
namespace {

/// "Time.fixedDeltaTime" also answers to "fixedDeltaTime", and "Rigidbody.x" to its twin "Rigidbody2D.x".
bool isEngineNameOf(const Option& option, std::string_view name)
{
    const std::string& full = option.engineName;
    const auto dot = full.find('.');
    return !full.empty() && (equalsIgnoringCase(full, name) ||
                             equalsIgnoringCase(full.substr(full.find_last_of("./:") + 1), name) ||
                             (full.starts_with("Rigidbody.") &&
                              equalsIgnoringCase(std::string(full).insert(dot, "2D"), name)));
}

/// "DisplayServer.VSYNC_ENABLED" and "Duration::MAX" without their types. A number keeps its point.
std::string_view withoutQualifier(std::string_view word)
{
    const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const std::string_view last = word.substr(word.find_last_of(".:") + 1);
    return !last.empty() && isLetter(word.front()) && isLetter(last.front()) ? last : word;
}

/// The end of the item that starts at `from`. A comma between digits is a decimal comma, not an end.
std::size_t endOfSetting(std::string_view text, std::size_t from)
{
    const auto isDigitAt = [&](std::size_t at) {
        return at < text.size() && text[at] >= '0' && text[at] <= '9';
    };
    std::size_t end = text.find(',', from);
    while (end != std::string_view::npos && end > 0 && isDigitAt(end - 1) && isDigitAt(end + 1))
        end = text.find(',', end + 1);
    return std::min(end, text.size());
}

std::string numberRangeText(double oneEnd, double otherEnd, const std::string& unit)
{
    const std::string least = formatNumber(std::min(oneEnd, otherEnd));
    const std::string most = formatNumber(std::max(oneEnd, otherEnd));
    return unit.empty() ? Phrase::tr("%1 to %2", least, most) : Phrase::tr("%1 to %2 %3", least, most, unit);
}

} // namespace

Option Option::number(std::string key, double initial, double least, double most, std::string unit,
                      Phrase help)
{
    return {std::move(key), help, Number, initial, least, most, std::move(unit)};
}

Option Option::whole(std::string key, int initial, int least, int most, Phrase help)
{
    Option option = number(std::move(key), initial, least, most, "", help);
    option.type = Whole;
    return option;
}

Option Option::choice(std::string key, std::vector<std::string> choices, Phrase help)
{
    Option option = whole(std::move(key), 0, 0, static_cast<int>(choices.size()) - 1, help);
    option.type = Choice;
    option.choices = std::move(choices);
    return option;
}

Option Option::toggle(std::string key, bool initial, Phrase help)
{
    Option option = choice(std::move(key), {"off", "on"}, help);
    option.initial = initial ? 1 : 0;
    return option.alsoTaking({{"false", 0}, {"true", 1}, {"0", 0}, {"1", 1}});
}

Option Option::named(std::string name, EngineUnit inUnit) const
{
    Option option = *this;
    option.engineName = std::move(name);
    option.engineUnit = inUnit;
    return option;
}

Option Option::captioned(Phrase words) const
{
    Option option = *this;
    option.caption = words;
    return option;
}

Option Option::alsoTaking(const std::vector<EngineWord>& words) const
{
    Option option = *this;
    option.engineWords.insert(option.engineWords.end(), words.begin(), words.end());
    return option;
}

std::string Option::label() const
{
    return !caption.isEmpty() ? caption.text() : engineName.empty() ? key : engineName;
}

std::string Option::text(double value) const
{
    return type == Choice ? choices[static_cast<std::size_t>(value)] : formatNumber(value);
}

std::string Option::rangeText() const
{
    if (type == Choice)
        return joinedByOr(isToggle() ? std::vector{choices[1], choices[0]} : choices);
    return numberRangeText(least, most, unit);
}

double Option::toEngine(double value) const
{
    // A rate and its period are reciprocals, so the conversion from the engine also converts to it.
    return engineUnit == EngineUnit::Seconds ? value / 1000 : fromEngine(value);
}

double Option::fromEngine(double value) const
{
    switch (engineUnit) {
    case EngineUnit::Seconds:
        return value * 1000;
    case EngineUnit::PeriodInSeconds:
        return 1 / value;
    case EngineUnit::PeriodInMs:
        return 1000 / value;
    default:
        return value;
    }
}

std::string Option::engineUnitText() const
{
    return engineUnit == EngineUnit::Same ? unit : engineUnit == EngineUnit::PeriodInMs ? "ms" : "s";
}

double Option::parse(std::string_view given, const Location& where, bool inEngineUnit) const
{
    const auto refuse = [&](const std::string& cause) {
        const std::string range = inEngineUnit && engineUnit != EngineUnit::Same
                                      ? numberRangeText(toEngine(least), toEngine(most), engineUnitText())
                                      : rangeText();
        return InputError(where,
                          Phrase::tr("%1; %2 takes %3", cause, inEngineUnit ? engineName : key, range));
    };
    for (const auto& [word, value] : engineWords) {
        if (equalsIgnoringCase(withoutQualifier(given), word))
            return value;
    }
    if (type == Choice) {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            if (equalsIgnoringCase(withoutQualifier(given), choices[index]))
                return static_cast<double>(index);
        }
        throw refuse(Phrase::tr("%1 is not a choice", inQuotes(given)));
    }
    const auto number = parseNumber(given);
    if (!number)
        throw refuse(whyNotANumber(given));
    if (type == Whole && *number != std::floor(*number))
        throw refuse(Phrase::tr("%1 is not a whole number", inQuotes(given)));
    const double value = inEngineUnit ? fromEngine(*number) : *number;
    if (value < least || value > most)
        throw refuse(Phrase::tr("%1 is outside the limits", inQuotes(given)));
    return value;
}

Settings::Settings(const std::vector<Option>& options) : m_options(&options)
{
    for (const Option& option : options)
        m_values.push_back(option.initial);
}

const Option* Settings::find(std::string_view key) const
{
    const auto found =
        std::ranges::find_if(*m_options, [&](const Option& o) { return equalsIgnoringCase(o.key, key); });
    return found == m_options->end() ? nullptr : &*found;
}

std::size_t Settings::indexOf(std::string_view key) const
{
    const Option* option = find(key);
    if (option == nullptr)
        throw std::logic_error("no option is called " + std::string(key));
    return static_cast<std::size_t>(option - m_options->data());
}

const Option& Settings::optionCalled(std::string_view name, const Location& where,
                                     std::string_view owner) const
{
    if (const Option* option = find(name))
        return *option;
    std::vector<std::string> keys;
    for (const Option& option : *m_options) {
        if (isEngineNameOf(option, name))
            return option;
        keys.push_back(option.key);
    }
    throw InputError(where, keys.empty()
                                ? Phrase::tr("%1 has no option %2; it takes none", owner, inQuotes(name))
                                : Phrase::tr("%1 has no option %2; its options are %3", owner, inQuotes(name),
                                             joined(keys)));
}

void Settings::read(std::string_view text, const Location& start, std::string_view owner)
{
    const auto place = [&](std::string_view part) {
        return Location{start.file, start.line, start.column + (part.data() - text.data())};
    };
    std::vector<const Option*> seen;
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t end = endOfSetting(text, from);
        const std::string_view item = trimmed(text.substr(from, end - from));
        from = end + 1;
        const auto equals = item.find('=');
        const std::string_view name = trimmed(item.substr(0, equals));
        const Option& option = optionCalled(name, place(item), owner);
        const bool byEngineName = find(name) == nullptr;
        if (equals == std::string_view::npos)
            throw InputError(place(item), Phrase::tr("%1 needs a value, such as %1=%2", option.key,
                                                     option.text(option.initial)));
        if (std::ranges::count(seen, &option) > 0)
            throw InputError(place(item), Phrase::tr("%1 is given twice; keep one", option.key));
        seen.push_back(&option);
        const std::string_view value = trimmed(item.substr(equals + 1));
        set(option.key, option.parse(value, place(value), byEngineName));
    }
}

std::string Settings::text() const
{
    std::vector<std::string> items;
    for (const Option& option : *m_options) {
        if (const double value = (*this)[option.key]; value != option.initial)
            items.push_back(option.key + "=" + option.text(value));
    }
    return joined(items, ",");
}

} // namespace loopscope
