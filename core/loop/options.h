#pragma once

#include "core/text/phrase.h"

#include <loopscope/error.h>

#include <string>
#include <string_view>
#include <vector>

namespace loopscope {

/// How an engine spells a value, where that differs from a spec's milliseconds and hertz.
enum class EngineUnit { Same, Seconds, PeriodInSeconds, PeriodInMs };

/// A value as an engine writes it, such as VSYNC_ENABLED or Infinity, and the option's value that it means.
struct EngineWord {
    std::string word;
    double value = 0;
};

/// One setting. The spec parser, the settings panel, the help and the docs check all work from this.
struct Option {
    enum Type { Number, Whole, Choice };

    std::string key;
    Phrase help;
    Type type = Number;
    double initial = 0; ///< for a choice, its index
    double least = 0;
    double most = 0;
    std::string unit;
    std::vector<std::string> choices;
    /// The engine's own name for it. A spec may use this name too, with the value in the engine's own unit.
    std::string engineName;
    EngineUnit engineUnit = EngineUnit::Same;
    Phrase caption; ///< for a form, where the key would not do; never read from a spec
    std::vector<EngineWord> engineWords;
    Phrase leastCaption; ///< for a form, where the least value has a meaning of its own

    static Option number(std::string key, double initial, double least, double most, std::string unit,
                         Phrase help);
    static Option whole(std::string key, int initial, int least, int most, Phrase help);
    static Option choice(std::string key, std::vector<std::string> choices, Phrase help);
    static Option toggle(std::string key, bool initial, Phrase help);
    Option named(std::string name, EngineUnit inUnit = EngineUnit::Same) const;
    Option captioned(Phrase words) const;
    Option alsoTaking(const std::vector<EngineWord>& words) const;

    bool isToggle() const { return choices.size() == 2 && choices.front() == "off"; }
    /// The caption, else the engine's name, else the key.
    std::string label() const;
    std::string text(double value) const;
    /// "1 to 10000 Hz", or "on or off".
    std::string rangeText() const;

    double toEngine(double value) const;
    double fromEngine(double value) const;
    std::string engineUnitText() const;

    /// Throws InputError at `where`.
    double parse(std::string_view given, const Location& where, bool inEngineUnit = false) const;
};

/// A value for each of a list of options.
class Settings {
public:
    /// All at their defaults. The list must outlive the settings.
    explicit Settings(const std::vector<Option>& options);

    /// Reads "key=value,key=value", which begins at `start`. Errors say that the options are `owner`'s.
    void read(std::string_view text, const Location& start, std::string_view owner);

    const std::vector<Option>& options() const { return *m_options; }
    /// Null if there is no such option.
    const Option* find(std::string_view key) const;

    double operator[](std::string_view key) const { return m_values[indexOf(key)]; }
    int whole(std::string_view key) const { return static_cast<int>((*this)[key]); }
    bool isOn(std::string_view key) const { return (*this)[key] != 0; }
    void set(std::string_view key, double value) { m_values[indexOf(key)] = value; }

    /// What read() needs to get these values: only those that differ from their defaults.
    std::string text() const;

    bool operator==(const Settings&) const = default;

private:
    std::size_t indexOf(std::string_view key) const;
    const Option& optionCalled(std::string_view name, const Location& where, std::string_view owner) const;

    const std::vector<Option>* m_options;
    std::vector<double> m_values;
};

} // namespace loopscope
