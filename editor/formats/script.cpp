#include "core/text/phrase.h"
#include "editor/document/number_cells.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/source/foreign_source.h"
#include "editor/formats/source/script_levels.h"

#include <QRegularExpression>

namespace loopscope {
namespace {

QStringList scriptSuffixes()
{
    return {"js", "mjs", "cjs", "jsx", "ts", "tsx", "html", "htm"};
}

bool isScript(std::string_view text, const QString& suffix)
{
    static const QRegularExpression code(
        R"re((?:\A\s*(?:<[!?]?[a-z]\w*[\s>]|<!--|/\*[\s*]))|(?:^[ \t]*(?:/\* |(?:var|let|const)\s+[\w$]+\s*[=:]|export\s|import\s.*["']|)re"
        R"re(module\.exports|eval\(|new \w+\(|define\(|function\b.*\(|["']use strict|[a-z_][\w.$]*\s+=\s*[\[`"']|\[?`\s*$|)re"
        R"re([\[ \t]*["'].+["'],\s*$|"\w+"\s*:)))re",
        QRegularExpression::MultilineOption | QRegularExpression::CaseInsensitiveOption);
    return scriptSuffixes().contains(suffix) ||
           code.match(QString::fromUtf8(text.substr(0, 1 << 16))).hasMatch();
}

ExportedFiles writeScript(const LevelFile& file, const QString& path)
{
    QByteArray text = "var GAME_LEVELS = [\n";
    for (const LevelEntry& level : file.levels) {
        if (!level.name.isEmpty())
            text += "// " + level.name.simplified().toUtf8() + '\n';
        if (holdsNumbers(level.plan)) {
            text += "[\n  [" + verbatimText(level.plan).toUtf8().replace("\n", "],\n  [") + "],\n],\n";
            continue;
        }
        text += "`\n";
        const Plan plan = withoutEmptyRows(level.plan, level.edition.empty);
        for (const Row& row : plan.rows)
            text += Spelling{'`'}.spelled(row) + '\n';
        text += "`,\n";
    }
    return {{{path, text + "];\n\nif (typeof module != \"undefined\")\n  module.exports = GAME_LEVELS;\n"}}};
}

} // namespace

LevelFormat scriptFormat()
{
    return {.title = Phrase::trLater("JavaScript"),
            .suffixes = scriptSuffixes(),
            .holdsSeveral = true,
            .recognises = isScript,
            .findLevels = findScriptLevels,
            .protectCode = protectCodeInScript,
            .write = writeScript};
}

} // namespace loopscope
