#include "core/text/phrase.h"
#include "core/text/text.h"
#include "editor/document/number_cells.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/source/foreign_source.h"
#include "editor/formats/source/script_levels.h"

namespace loopscope {
namespace {

bool isJson(std::string_view text, const QString& suffix)
{
    text = trimmed(text);
    const std::size_t content = text.find_first_not_of("[{ \t\r\n");
    const bool opensWithString =
        content > 0 && content != std::string_view::npos && (text[content] == '"' || text[content] == '\'');
    return opensWithString || suffix == "json";
}

ExportedFiles writeJson(const LevelFile& file, const QString& path)
{
    const Spelling spelling{'"'};
    QByteArrayList levels;
    for (int index = 0; index < file.count(); ++index) {
        QByteArrayList rows;
        for (const Row& row : file.plan(index).rows)
            rows << (holdsNumbers(file.plan(index))
                         ? "      [" + Spelling{.cells = Spelling::Numbers}.spelled(row) + ']'
                         : "      \"" + spelling.spelled(row) + '"');
        levels << "  {\n    \"name\": \"" + spelling.spelled(rowOf(file.name(index))) +
                      "\",\n    \"layout\": [\n" + rows.join(",\n") + "\n    ]\n  }";
    }
    return {{{path, "[\n" + levels.join(",\n") + "\n]\n"}}};
}

} // namespace

LevelFormat jsonFormat()
{
    return {.title = Phrase::trLater("JSON"),
            .suffixes = {"json"},
            .holdsSeveral = true,
            .recognises = isJson,
            .findLevels = findScriptLevels,
            .protectCode = protectCodeInScript,
            .write = writeJson};
}

} // namespace loopscope
