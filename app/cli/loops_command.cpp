#include "app/cli/command.h"
#include "app/cli/command_line.h"
#include "app/cli/console.h"
#include "app/store/script_lanes.h"
#include "core/frames/frames.h"
#include "core/loop/registry.h"
#include "core/run/measured_loop.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace loopscope {
namespace {

QJsonObject describeOption(const Option& option)
{
    QJsonObject object{{"name", option.key.c_str()}, {"help", option.help.text().c_str()}};
    if (option.type == Option::Choice) {
        QJsonArray choices;
        for (const std::string& choice : option.choices)
            choices.append(choice.c_str());
        object["default"] = option.text(option.initial).c_str();
        object["choices"] = choices;
    } else {
        object["default"] = option.initial;
        object["min"] = option.least;
        object["max"] = option.most;
        object["unit"] = option.unit.c_str();
    }
    if (!option.engineName.empty()) {
        object["engine_name"] = option.engineName.c_str();
        object["engine_unit"] = option.engineUnitText().c_str();
    }
    QJsonArray words;
    for (const EngineWord& each : option.engineWords)
        words.append(each.word.c_str());
    if (!words.isEmpty())
        object["engine_values"] = words;
    return object;
}

void printLoopsAsJson()
{
    QJsonArray steppers;
    for (const StepperInfo& info : allSteppers()) {
        QJsonArray options;
        for (const Option& option : info.options)
            options.append(describeOption(option));
        steppers.append(QJsonObject{{"id", info.id.c_str()},
                                    {"summary", info.summary.text().c_str()},
                                    {"origin", info.origin.text().c_str()},
                                    {"options", options}});
    }
    QJsonArray pacers;
    for (const PacerInfo& info : allPacers())
        pacers.append(QJsonObject{{"id", info.id.c_str()},
                                  {"summary", info.summary.text().c_str()},
                                  {"origin", info.origin.c_str()}});
    QJsonArray options;
    const Settings ofMeasured = measuredSettings(measuredId, {});
    for (const Option& option : ofMeasured.options())
        options.append(describeOption(option));
    const QJsonObject measured{{"id", QString::fromUtf8(measuredId)},
                               {"summary", measuredSummary().text().c_str()},
                               {"options", options}};
    console::printJson(QJsonDocument(QJsonObject{
        {"steppers", steppers},
        {"others",
         QJsonArray{measured, QJsonObject{{"id", "script"},
                                          {"summary", scriptSummary()},
                                          {"options", QJsonArray{QJsonObject{{"name", "file"},
                                                                             {"help", "Its path"}}}}}}},
        {"pacers", pacers}}));
}

void printOptions(std::span<const Option> options)
{
    QList<QStringList> rows{{"  Option", "Range", "Meaning"}};
    for (const Option& option : options) {
        std::string help = option.help.text();
        if (!option.engineName.empty())
            help += " (" + option.engineName +
                    (option.engineUnit == EngineUnit::Same ? ")" : ", in " + option.engineUnitText() + ")");
        rows.append({QString::fromStdString("  " + option.key + "=" + option.text(option.initial)),
                     QString::fromStdString(option.rangeText()), QString::fromStdString(help)});
    }
    if (rows.size() > 1)
        console::printTable(rows);
}

void printLoopsAsText()
{
    console::printLine("Loops, for --loop NAME:OPTION=VALUE,... Options are shown at their defaults.");
    for (const StepperInfo& info : allSteppers()) {
        console::write("\n" + info.id + ": " + info.summary.text() + "\n  Origin: " + info.origin.text() +
                       "\n");
        printOptions(info.options);
    }
    console::write("\n" + std::string(measuredId) + ": " + measuredSummary().text() + "\n");
    printOptions(measuredSettings(measuredId, {}).options());
    console::printLine("\nscript: " + scriptSummary() + "\n  Write script:file=PATH.");
    console::printLine("\nPacers, for --pacer. Each takes --hz; the first is the default.\n");
    for (const PacerInfo& info : allPacers())
        console::write(info.id + ": " + info.summary.text() + "\n  Origin: " + info.origin + '\n');
}

} // namespace

Command loopsCommand()
{
    return {.name = "loops",
            .summary = "List the loops and pacers, with their options, defaults and origins.",
            .usage = "[--json]",
            .example = "loopscope loops --json",
            .options = {{"json", "Print JSON."}},
            .run = [](const Arguments& arguments) {
                if (arguments.has("json"))
                    printLoopsAsJson();
                else
                    printLoopsAsText();
                return Success;
            }};
}

} // namespace loopscope
