#include "core/qt/file_io.h"
#include "core/solve/tightness.h"
#include "editor/document/presets.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/recovery.h"
#include "editor/formats/rules_file.h"
#include "editor/formats/tiled/tile_map.h"
#include "tests/fuzz/targets.h"

#include <QStringEncoder>

namespace loopscope::fuzz {
namespace {

constexpr const char* seedPlan = "..o..=..\n.@..|.vM\n###++###\n";

QByteArray seedPlanAs(const QString& name)
{
    return formatForPath(name).write(LevelFile::fromBytes(seedPlan), name).files.front().bytes;
}

/// A map may name tilesets in other files, and the fuzzer is to open none.
QByteArray withoutOutsideFiles(std::string_view bytes)
{
    return QByteArray(bytes.data(), std::ssize(bytes)).replace("source", "origin");
}

void readLevelFile(const QByteArray& bytes, const QString& name)
{
    startsLikeLevels(bytes);
    LevelFile::findsIn(bytes, name, {});
    LevelFile file = LevelFile::fromBytes(bytes, name);
    file.readingNotes();
    if (file.source) {
        require(file.bytes() == bytes, "a source that was not edited is saved as it was");
        // Saving checks for itself that an edit reads back.
        LevelFile edited = file;
        Plan& plan = edited.levels.back().plan;
        plan.rows.push_back(plan.rows.front());
        plan.rows.front().append(U'"');
        edited.bytes();
    }
    file.unknownCharacters(0);
    if (file.rules.isPlayable)
        file.level(0);
    presetThatFits(file.levels);
}

/// The first byte says what kind of file the rest is.
void readLevelSource(std::string_view input)
{
    if (input.empty())
        return;
    const QByteArray bytes = withoutOutsideFiles(input.substr(1));
    if (input.front() == 'R') {
        const QByteArray written = formatRules(parseRules(bytes));
        require(formatRules(parseRules(written)) == written, "rules that were written read back");
        const Level level =
            Level::fromPlan(".-.E.o\n.w..s.\n@.M.-|\n###+##", parseRules(bytes).forEdition({}));
        const CheckOptions options{.rate = 20, .mostWork = 100'000};
        if (const CheckResult result = checkLevel(level, options); result.route)
            measureTightness(level, result.route, options);
    } else if (input.front() == 'U') {
        parseRecovery(formatRecovery(parseRecovery(bytes)));
    } else {
        const QStringList names{"a",      "a.txt", "a.js", "a.json", "a.c",   "a.cs",
                                "a.java", "a.go",  "a.rs", "a.py",   "a.lua", "a.csv"};
        readLevelFile(bytes, names[static_cast<unsigned char>(input.front()) % names.size()]);
    }
}

QByteArrayList levelSeeds()
{
    const QByteArray text = seedPlanAs("a.txt");
    const QByteArray script = seedPlanAs("a.js");
    const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)
                                .encode(QString::fromUtf8(script));
    QByteArrayList seeds{
        '0' + text,
        "1\xEF\xBB\xBF" + QByteArray(text + '\n' + text).replace("\n", "\r\n"),
        '1' + filesIn("resources/levels", "*").front().left(900),
        '2' + script,
        '0' + wide,
        '3' + seedPlanAs("a.json"),
        "2var levels = [\n [' @ o ', // sky\n  'xx!\\u00a7*'],\n /* two */ [\" o@o \",\n  \"xxxxx\"]];\n",
        "2const r = /[`'/]/g, one = `\n  ..@o\n  ####`, two = '.@.o\\n' + \"####\", n = `${a / 2}`;\n",
        R"(3{"levels": [{"name": "a\tb", "plan": ".@o\n###"}, {"name": "c", "rows": ["o@.", "###"]}]})",
        "0const char* level = R\"(\n.@.o\n####\n)\";\nlevel = \"\"\"\n.@.o\n####\n\"\"\"\nl = "
        "[[\n.@o\n###]]\n"};
    for (const QByteArray& rules : filesIn("tests/data/formats", "rules-*"))
        seeds << 'R' + rules;
    // Each with the byte that chooses its language.
    for (const auto& [mark, pattern] : {std::pair('4', "*.c.*"),
                                        {'4', "*.cpp.*"},
                                        {'5', "*.cs.*"},
                                        {'6', "*.java.*"},
                                        {'7', "*.go.*"},
                                        {'8', "*.rs.*"},
                                        {'9', "*.py.*"},
                                        {':', "*.lua.*"},
                                        {';', "*.csv.*"},
                                        {'2', "*.js.*"},
                                        {'1', "*.txt.*"},
                                        {'1', "*.xsb.*"}}) {
        for (const QByteArray& source : filesIn("tests/data/cases/levels", pattern))
            seeds << mark + source;
    }
    for (const QByteArray& work : filesIn("tests/data/formats", "*.recovery"))
        seeds << 'U' + work;
    return seeds;
}

void readMap(std::string_view input)
{
    const QByteArray bytes = withoutOutsideFiles(input);
    const bool isJson = bytes.startsWith('{');
    if (!bytes.contains("layer"))
        isJson ? parseJsonTileset(bytes) : parseXmlTileset(bytes);
    readLevelFile(bytes, isJson ? "a.tmj" : "a.tmx");
}

QByteArrayList mapSeeds()
{
    const auto tmx = [](const QByteArray& data, const QByteArray& size = R"(width="2" height="2")") {
        return "<map " + size +
               R"(><tileset firstgid="1"><tile id="2" class="player"/></tileset><group><layer )" + size +
               '>' + data + "</layer></group><objectgroup><object/></objectgroup></map>";
    };
    const auto packed = [&](const QByteArray& compression, const QByteArray& bytes) {
        return tmx(R"(<data encoding="base64" compression=")" + compression + "\">" + bytes.toBase64() +
                   "</data>");
    };
    const QByteArray cells = QByteArray::fromHex("03000080020000000000000001000010");
    return {
        seedPlanAs("a.tmx"),
        seedPlanAs("a.tmj").simplified(),
        tmx(R"(<data><tile gid="3"/><tile gid="2"/><tile/><tile gid="1"/></data>)"),
        packed("", cells),
        packed("zlib", qCompress(cells).mid(4)),
        packed("zstd", QByteArray::fromHex("28b52ffd2010810000") + cells),
        tmx(R"(<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">0,3</chunk>)"
            R"(<chunk x="0" y="-1" width="2" height="2">2,0,1,0</chunk></data>)",
            R"(infinite="1")"),
        R"({"infinite":true,"tilesets":[{"firstgid":1}],"layers":[{"layers":[{"visible":true,"chunks":[)"
        R"({"x":-2,"y":0,"width":2,"height":1,"data":[1,2]},{"x":3,"y":4,"width":1,"height":1,"data":[3]}]}]}]})"};
}

} // namespace

Target levelsTarget()
{
    return {"levels", readLevelSource, levelSeeds};
}

Target mapsTarget()
{
    return {"maps", readMap, mapSeeds};
}

} // namespace loopscope::fuzz
