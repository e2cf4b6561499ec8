#include "core/loop/options.h"

#include "core/text/text.h"

#include <algorithm>
#include <cmath>

namespace loopscope {
namespace {

/// "Time.fixedDeltaTime" also answers to "fixedDeltaTime".
bool isEngineNameOf(const Option& option, std::string_view name)
{
    const std::string_view full = option.engineName;
    return !full.empty() && (equalsIgnoringCase(full, name) ||
                             equalsIgnoringCase(full.substr(full.find_last_of("./:") + 1), name));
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

bool looksLikeThousands(std::string_view number)
{
    const auto comma = number.find(',');
    return comma != std::string_view::npos && number.size() - comma == 4 && !number.starts_with('0');
}

} // namespace

Option Option::number(std::string key, double initial, double least, double most, std::string unit,
                      std::string help)
{
    return {std::move(key), std::move(help), Number, initial, least, most, std::move(unit)};
}

Option Option::whole(std::string key, int initial, int least, int most, std::string help)
{
    Option option = number(std::move(key), initial, least, most, "", std::move(help));
    option.type = Whole;
    return option;
}

Option Option::choice(std::string key, std::vector<std::string> choices, std::string help)
{
    Option option = whole(std::move(key), 0, 0, static_cast<int>(choices.size()) - 1, std::move(help));
    option.type = Choice;
    option.choices = std::move(choices);
    return option;
}

Option Option::toggle(std::string key, bool initial, std::string help)
{
    Option option = choice(std::move(key), {"off", "on"}, std::move(help));
    option.initial = initial ? 1 : 0;
    return option;
}

Option Option::named(std::string name, EngineUnit inUnit) const
{
    Option option = *this;
    option.engineName = std::move(name);
    option.engineUnit = inUnit;
    return option;
}

std::string Option::text(double value) const
{
    return type == Choice ? choices[static_cast<std::size_t>(value)] : formatNumber(value);
}

std::string Option::rangeText() const
{
    if (type == Choice)
        return isToggle() ? "on or off" : joined(choices, " or ");
    return formatNumber(least) + " to " + formatNumber(most) + (unit.empty() ? "" : " " + unit);
}

double Option::toEngine(double value) const
{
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
    const auto refuse = [&](const std::string& fault) {
        std::string range = rangeText();
        if (inEngineUnit && engineUnit != EngineUnit::Same)
            range = formatNumber(std::min(toEngine(least), toEngine(most))) + " to " +
                    formatNumber(std::max(toEngine(least), toEngine(most))) + " " + engineUnitText();
        return InputError(where, inQuotes(given) + fault + "; " + (inEngineUnit ? engineName : key) +
                                     " takes " + range);
    };
    if (type == Choice) {
        for (std::size_t index = 0; index < choices.size(); ++index) {
            if (equalsIgnoringCase(given, choices[index]) ||
                (isToggle() && equalsIgnoringCase(given, index == 0 ? "false" : "true")))
                return static_cast<double>(index);
        }
        throw refuse(" is not a choice");
    }
    const auto number = parseNumber(given);
    if (!number)
        throw refuse(" is not a number");
    if (looksLikeThousands(given))
        throw refuse(" could be a fraction or thousands, so use a point or no comma");
    if (type == Whole && *number != std::floor(*number))
        throw refuse(" is not a whole number");
    const double value = inEngineUnit ? fromEngine(*number) : *number;
    if (value < least || value > most)
        throw refuse(" is outside the limits");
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
        const Option* option = find(name);
        const bool byEngineName = option == nullptr;
        std::vector<std::string> valid;
        for (const Option& other : *m_options) {
            valid.push_back(other.key);
            if (option == nullptr && isEngineNameOf(other, name))
                option = &other;
        }
        if (option == nullptr)
            throw InputError(place(item),
                             std::string(owner) + " has no option " + inQuotes(name) +
                                 (valid.empty() ? "; it takes none" : "; its options are " + joined(valid)));
        if (equals == std::string_view::npos)
            throw InputError(place(item), option->key + " needs a value, such as " + option->key + "=" +
                                              option->text(option->initial));
        if (std::ranges::count(seen, option) > 0)
            throw InputError(place(item), option->key + " is given twice; keep one");
        seen.push_back(option);
        const std::string_view value = trimmed(item.substr(equals + 1));
        set(option->key, option->parse(value, place(value), byEngineName));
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
