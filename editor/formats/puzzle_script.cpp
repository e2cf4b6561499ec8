#include "core/limits.h"
#include "core/text/text.h"
#include "editor/formats/level_formats.h"
#include "editor/formats/source/level_judging.h"

#include <QCoreApplication>
#include <QPainter>
#include <QRegularExpression>

// A PuzzleScript game. Its levels are the blocks of its last section, and its legend names their characters.
namespace loopscope {
namespace {

struct PuzzleScriptText {
    Q_DECLARE_TR_FUNCTIONS(PuzzleScriptText)
};

/// The lines of each section, less comments, which are in parentheses and may nest. A blank line is empty.
std::map<QByteArray, std::vector<Span>> puzzleSections(std::string_view text)
{
    static const QByteArrayList headings{"objects", "legend",        "sounds", "collisionlayers",
                                         "rules",   "winconditions", "levels"};
    std::map<QByteArray, std::vector<Span>> sections;
    QByteArray section;
    int depth = 0;
    for (const std::string_view whole : splitLines(text)) {
        const std::string_view line =
            depth > 0 ? whole.substr(0, 0) : trimmed(whole.substr(0, whole.find('(')));
        const bool isMessage = equalsIgnoringCase(line.substr(0, 7), "message");
        for (const char byte : isMessage ? std::string_view() : whole)
            depth = std::max(0, depth + (byte == '(' ? 1 : byte == ')' ? -1 : 0));
        const bool underlinesHeading =
            sections[section].empty() && line.find_first_not_of('=') == std::string_view::npos;
        const auto begin = line.empty() ? 0 : static_cast<std::size_t>(line.data() - text.data());
        if (line.size() < 20 && headings.contains(bytesOf(line).toLower()))
            section = bytesOf(line).toLower();
        else
            sections[section].push_back({begin, begin + (isMessage || underlinesHeading ? 0 : line.size())});
    }
    return sections;
}

QColor puzzleColour(const QString& name)
{
    const QColor known(name.toLower().replace("grey", "gray"));
    return known.isValid() ? known : QColor(name.toLower().remove("light").remove("dark"));
}

/// By its name in lower case, each object's name, first colour and five rows of pixels.
std::map<QString, Look> puzzleObjects(std::string_view text, const std::vector<Span>& lines)
{
    std::map<QString, Look> objects;
    const auto wordsAt = [&](std::size_t index) {
        return index < lines.size() ? QString::fromUtf8(lines[index].in(text)).simplified().split(' ')
                                    : QStringList(QString());
    };
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const QStringList names = wordsAt(index);
        if (names.first().isEmpty() || names.first().startsWith('='))
            continue;
        const QStringList colours = wordsAt(++index);
        Look look{names.first().left(60), puzzleColour(colours.first())};
        constexpr int side = 5;
        static const QRegularExpression pixels(R"(^[\d.]{5}$)");
        for (int y = 0; y < side && wordsAt(index + 1).first().contains(pixels); ++y) {
            if (y == 0) {
                look.picture = QImage(side, side, QImage::Format_ARGB32);
                look.picture.fill(Qt::transparent);
            }
            const QString row = wordsAt(++index).first();
            for (int x = 0; x < side; ++x) {
                if (const QColor colour = puzzleColour(colours.value(row[x].digitValue())); colour.isValid())
                    look.picture.setPixelColor(x, y, colour);
            }
        }
        for (const QString& name : names)
            objects[name.toLower()] = look;
    }
    return objects;
}

/// `words` is one name, or several with "and" between them. Later ones are drawn over earlier ones.
Look stackedLook(const QStringList& words, const std::map<QString, Look>& objects)
{
    std::vector<Look> layers;
    for (const QString& word : words) {
        if (const auto found = objects.find(word.toLower()); found != objects.end())
            layers.push_back(found->second);
    }
    if (words.size() == 1 && !layers.empty())
        return layers.front();
    // Several things in one cell must not look like one of them alone.
    if (layers.size() < 2 || words.contains("or", Qt::CaseInsensitive) ||
        std::ranges::any_of(layers, &QImage::isNull, &Look::picture))
        return {};
    Look look = layers.front();
    QPainter painter(&look.picture);
    for (const Look& layer : layers)
        painter.drawImage(0, 0, layer.picture);
    painter.end();
    return std::ranges::count(layers, look.picture, &Look::picture) > 0 ? Look() : look;
}

std::map<char32_t, Look> puzzleLegend(std::string_view text,
                                      std::map<QByteArray, std::vector<Span>>& sections)
{
    std::map<QString, Look> objects = puzzleObjects(text, sections["objects"]);
    for (const Span line : sections["legend"]) {
        const QStringList words = QString::fromUtf8(line.in(text)).simplified().split(' ');
        if (words.size() < 3 || words[1] != "=")
            continue;
        objects[words[0].toLower()] = stackedLook(words.mid(2), objects);
        objects[words[0].toLower()].name = words.mid(2).join(' ').left(60);
    }
    std::map<char32_t, Look> looks;
    QString cells;
    for (const Span line : sections["levels"])
        cells += QString::fromUtf8(line.in(text));
    for (const auto& [name, look] : objects) {
        if (rowOf(name).size() != 1)
            continue;
        // The game does not tell upper case from lower.
        looks[rowOf(cells.contains(name.toUpper()) ? name.toUpper() : name).first()] = look;
        if (cells.contains(name))
            looks[rowOf(name).first()] = look;
    }
    return looks;
}

bool isPuzzleScript(std::string_view text, const QString& suffix)
{
    const auto lines = splitLines(text.substr(0, 1 << 16));
    const auto hasHeading = [&](std::string_view heading) {
        return std::ranges::any_of(
            lines, [&](std::string_view line) { return equalsIgnoringCase(trimmed(line), heading); });
    };
    return !scriptFormat().suffixes.contains(suffix) && hasHeading("objects") && hasHeading("legend");
}

void findPuzzleLevels(LevelSource& source)
{
    const std::string_view text = source.view();
    auto sections = puzzleSections(text);
    std::vector<Span>& lines = sections["levels"];
    const auto isBlank = [](Span line) { return line.size() == 0; };
    for (auto first = lines.begin();
         (first = std::find_if_not(first, lines.end(), isBlank)) != lines.end();) {
        const auto end = std::find_if(first, lines.end(), isBlank);
        const Span all{first->begin, end[-1].end};
        LevelPlace place{.item = all,
                         .body = all,
                         .whyNameIsFixed =
                             PuzzleScriptText::tr("PuzzleScript has no place for a level's name."),
                         .key = '#' + QString::number(source.finds.size() + 1)};
        for (; first != end; ++first)
            place.rows.push_back({*first});
        place.original.plan = readPlan(text, place.rows);
        checkPlanSize(text, place);
        Find& find =
            source.finds.emplace_back(findOf(place, PuzzleScriptText::tr("It is in the LEVELS section")));
        find.isTaken = !source.overrules.contains(place.key) || source.overrules[place.key];
        if (source.places.size() == limits::levelsPerFile)
            refuseLevelCount();
        if (find.isTaken)
            source.places.push_back(std::move(place));
    }
    source.looks = puzzleLegend(text, sections);
}

} // namespace

LevelFormat puzzleScriptFormat()
{
    return {.title = Phrase::trLater("PuzzleScript"),
            .suffixes = {"pzs", "puzzlescript"},
            .recognises = isPuzzleScript,
            .findLevels = findPuzzleLevels};
}

} // namespace loopscope
