#include "editor/formats/source/level_source.h"

#include "core/qt/file_io.h"
#include "core/text/text.h"
#include "editor/formats/source/list_rewriting.h"

#include <QCoreApplication>
#include <QRegularExpression>

#include <algorithm>

namespace loopscope {
namespace {

struct LevelSourceText {
    Q_DECLARE_TR_FUNCTIONS(LevelSourceText)
};

/// The blank space from the start of the line to `offset`, if there is nothing else.
std::optional<QByteArray> indentationAt(std::string_view text, std::size_t offset)
{
    const std::size_t last = text.substr(0, offset).find_last_not_of(" \t");
    if (last != std::string_view::npos && text[last] != '\n' && text[last] != '\r')
        return std::nullopt;
    return bytesOf(Span{last + 1, offset}.in(text));
}

QByteArray lineBreakBetween(const LevelSource& source, const std::vector<Span>& items)
{
    // Within a macro, each line has to be continued.
    const std::string_view before = trimmed(source.view().substr(0, items.back().begin));
    return (before.ends_with('\\') ? " \\" : "") + source.newline() +
           indentationAt(source.view(), items.back().begin).value_or("");
}

QByteArray usualCommaGap(const LevelSource& source, const std::vector<Span>& items)
{
    const std::string_view text = source.view();
    if (items.size() > 1 && trimmed(gapAfter(text, items, items.size() - 2)) == ",")
        return bytesOf(gapAfter(text, items, items.size() - 2));
    return indentationAt(text, items.back().begin) ? ',' + lineBreakBetween(source, items) : QByteArray(", ");
}

/// The gap between two rows of code, less any comment that ends the first one's line.
QByteArray withoutComment(std::string_view gap)
{
    static const QRegularExpression comment(R"([ \t]*(?://|#|--|/\*)[^\r\n]*)");
    return QString::fromUtf8(gap).remove(comment).toUtf8();
}

ListLayout rowLayout(const LevelSource& source, const LevelPlace& place)
{
    const bool hasCommas = place.quotedRows && !place.chainedRows;
    ListLayout layout{.commas = hasCommas, .keepsLeftovers = hasCommas};
    for (const RowPlace& row : place.rows)
        layout.items.push_back(row.whole());
    const char stringQuote = place.rows.front().spelling.quote;
    if (place.chainedRows) {
        layout.usualGap = withoutComment(gapAfter(source.view(), layout.items, 0));
    } else if (place.quotedRows) {
        layout.usualGap = usualCommaGap(source, layout.items);
        layout.lineBreak = lineBreakBetween(source, layout.items);
    } else if (layout.items.size() > 1) {
        const std::string_view gap = gapAfter(source.view(), layout.items, 0);
        layout.usualGap = withoutComment(gap.substr(std::min(gap.find_first_not_of(" \t"), gap.size())));
    } else if (stringQuote == '"' || stringQuote == '\'') {
        layout.usualGap = "\\n";
    } else {
        layout.usualGap = source.newline() + indentationAt(source.view(), layout.items[0].begin).value_or("");
    }
    return layout;
}

std::pair<Span, QByteArray> rewrittenPlan(const LevelSource& source, const LevelPlace& place,
                                          const Plan& plan)
{
    const ListLayout layout = rowLayout(source, place);
    const Plan& old = place.original.plan;
    const qsizetype back = commonEnds(old.rows, plan.rows).second;
    std::vector<ListItem> items;
    for (int y = 0; y < plan.height(); ++y) {
        const bool inTail = y >= plan.height() - back;
        const int from = inTail ? y + old.height() - plan.height() : y;
        const bool isOld = inTail || from < old.height() - back;
        const RowPlace& row = place.rows[std::min(from, old.height() - 1)];
        // A new row of a list is spaced as its neighbour is.
        const std::string_view oldText =
            isOld || row.spelling.cells != Spelling::Joined ? row.span.in(source.view()) : std::string_view();
        QByteArray cells = isOld && old.rows[from] == plan.rows[y]
                               ? bytesOf(oldText)
                               : row.spelling.respelled(oldText, plan.rows[y]);
        // Rust skips the blank space that follows a continued line.
        if (row.spelling.escapes == Escapes::Rust && row.spelling.quote != 0 && !place.quotedRows &&
            cells.startsWith(' ') &&
            (trimmed(viewOf(layout.usualGap)).ends_with('\\') ||
             trimmed(source.view().substr(0, row.span.begin)).ends_with('\\')))
            cells.replace(0, 1, "\\x20");
        // The first of a chain may declare what the others add to, so that part stays where it is.
        const RowPlace& model =
            place.chainedRows ? place.rows[y == 0 ? 0 : std::clamp(from, 1, old.height() - 1)] : row;
        cells = bytesOf(Span{model.whole().begin, model.span.begin}.in(source.view())) + cells +
                bytesOf(Span{model.span.end, model.whole().end}.in(source.view()));
        items.push_back({cells, isOld ? std::optional<std::size_t>(from) : std::nullopt});
    }
    // A tuple of one needs its comma.
    const bool isTuple = source.language->escapes == Escapes::Python && layout.commas &&
                         trimmed(source.view().substr(layout.items.back().end)).starts_with(')');
    if (plan.height() == 1 && isTuple)
        items[0].text += ',';
    // A string needs a line break to be seen as a plan.
    if (plan.height() == 1 && old.height() > 1 && !place.quotedRows &&
        (place.rows[0].spelling.quote != 0 || !source.language->isScript()))
        items[0].text += layout.usualGap;
    return rewrittenList(source.view(), layout, items);
}

using TextChanges = std::vector<std::pair<Span, QByteArray>>;

void addLevelChanges(TextChanges& changes, const LevelSource& source, const LevelPlace& place,
                     const LevelEntry& level)
{
    // In some languages these would open, end or prolong a comment.
    static const QRegularExpression unsafe(R"(\\|(?<=/)\*|^\[|(?<=\?\?)/)");
    const bool isInComment = !source.language->isScript() && place.nameSpelling.quote == 0;
    const QString name = isInComment ? QString(level.name).remove(unsafe) : level.name;
    if (level.name != place.original.name && place.whyNameIsFixed.isEmpty())
        changes.emplace_back(place.name,
                             place.nameOpening + place.nameSpelling.spelled(rowOf(name)) + place.nameClosing);
    if (level.plan != place.original.plan)
        changes.push_back(
            rewrittenPlan(source, place,
                          place.quotedRows ? level.plan : withoutEmptyRows(level.plan, level.edition.empty)));
}

QByteArray withChanges(std::string_view text, Span range, TextChanges changes)
{
    std::ranges::sort(changes, {},
                      [](const auto& change) { return std::pair(change.first.begin, change.first.end); });
    QByteArray result;
    for (const auto& [span, replacement] : changes) {
        result += bytesOf(Span{range.begin, span.begin}.in(text)) + replacement;
        range.begin = span.end;
    }
    return result + bytesOf(range.in(text));
}

/// The comments that end the last line of a level in an array, around a comma.
QByteArray commentsAfterLevel(const LevelSource& source, const LevelPlace& place)
{
    if (!source.commaList)
        return {};
    const bool isLast = &place == &source.places.back();
    return commentsAfterItem(source.view(), place.item.end,
                             isLast ? std::nullopt : std::optional((&place + 1)->item.begin));
}

LevelExcerpt makeExcerpt(const LevelSource& source, const LevelPlace& place)
{
    // The text starts as the file's line does, since that decides the line ends and indentation of new rows.
    const QByteArray lead = source.newline() + indentationAt(source.view(), place.item.begin).value_or("[");
    auto excerpt = std::make_shared<LevelSource>(
        LevelSource{.text = lead + bytesOf(place.item.in(source.view())) + commentsAfterLevel(source, place),
                    .places = {place},
                    .commaList = source.commaList,
                    .language = source.language});
    const auto shift = [&](Span& span) {
        for (std::size_t* offset : {&span.begin, &span.end})
            *offset = std::clamp(*offset, place.item.begin, place.item.end) - place.item.begin + lead.size();
    };
    LevelPlace& moved = excerpt->places.front();
    for (Span* span : {&moved.item, &moved.body, &moved.name})
        shift(*span);
    for (RowPlace& row : moved.rows)
        shift(row.span);
    return excerpt;
}

TextChanges listChange(const LevelSource& source, const std::vector<LevelEntry>& levels)
{
    ListLayout layout{.commas = source.commaList,
                      .blankLine = source.commaList ? source.newline() : "",
                      .ownsComments = true};
    for (const LevelPlace& place : source.places)
        layout.items.push_back(place.item);
    layout.usualGap = source.commaList ? usualCommaGap(source, layout.items) : source.newline().repeated(2);
    layout.lineBreak = lineBreakBetween(source, layout.items);
    std::vector<ListItem> items;
    for (const LevelEntry& level : levels) {
        const auto [home, place] = source.layoutOf(level);
        const bool isOwn = place.original.id == level.id;
        TextChanges changes;
        addLevelChanges(changes, home, place, level);
        ListItem& item = items.emplace_back(
            ListItem{withChanges(home.view(), isOwn ? place.item : place.body, std::move(changes))});
        if (isOwn && &home == &source)
            item.origin = &place - source.places.data();
        else if (isOwn)
            item.comments = commentsAfterLevel(home, place);
        if (&home != &source)
            item.text.replace(home.newline(), source.newline());
    }
    return {rewrittenList(source.view(), layout, items)};
}

} // namespace

LevelSource LevelSource::of(const QByteArray& bytes)
{
    const TextEncoding encoding = TextEncoding::of(bytes);
    return {encoding.decode(bytes), encoding};
}

QByteArray LevelSource::newline() const
{
    const std::size_t end = view().find_first_of("\r\n");
    if (end == std::string_view::npos || view()[end] == '\n')
        return "\n";
    return view().substr(end).starts_with("\r\n") ? "\r\n" : "\r";
}

const LevelPlace* LevelSource::placeOf(int id) const
{
    if (id >= 0 && std::cmp_less(id, places.size()) && places[id].original.id == id)
        return &places[id];
    const auto found =
        std::ranges::find(places, id, [](const LevelPlace& place) { return place.original.id; });
    return found == places.end() ? nullptr : &*found;
}

LevelSource::Layout LevelSource::layoutOf(const LevelEntry& level) const
{
    if (const LevelPlace* own = placeOf(level.id))
        return {*this, *own};
    const auto excerpt = excerpts.find(level.id);
    const LevelSource* home = excerpt != excerpts.end() ? excerpt->second.get()
                              : bareModel               ? bareModel.get()
                                                        : this;
    return {*home, home->places.back()};
}

LevelExcerpt LevelSource::excerptOf(const LevelEntry& level) const
{
    const auto [home, place] = layoutOf(level);
    return makeExcerpt(home, place);
}

bool LevelSource::hasMoreThanPlan(const LevelEntry& level) const
{
    const auto [home, place] = layoutOf(level);
    if (place.item.size() == 0)
        return false;
    TextChanges blanked;
    for (const RowPlace& row : place.rows)
        blanked.emplace_back(row.span, " ");
    if (place.whyNameIsFixed.isEmpty())
        blanked.emplace_back(place.name, " ");
    QString rest = QString::fromUtf8(withChanges(home.view(), place.item, std::move(blanked)));
    if (home.whyListIsFixed.isEmpty())
        rest += QString::fromUtf8(commentsAfterLevel(home, place));
    static const QRegularExpression escapesAndNameKeys(R"(\\.|\b(?:name|title|Title)\W?\s*:)");
    static const QRegularExpression word(R"(\w+)", QRegularExpression::UseUnicodePropertiesOption);
    rest.remove(escapesAndNameKeys);
    const int keysOfPlan = home.commaList && rest.contains(':') ? 1 : 0;
    return rest.split(word).size() - 1 > keysOfPlan;
}

QStringList LevelSource::notesOnSizes(const std::vector<LevelEntry>& levels) const
{
    // A constant such as MAP_WIDTH = 41, if it has the value that the level had.
    const auto constantFor = [this](const char* names, int before, int after) {
        const QRegularExpression stated(
            QString(R"(\b\w*(?:%1)\b[\w:" ]{0,12}?[=: ] *%2\b)").arg(names).arg(before),
            QRegularExpression::CaseInsensitiveOption);
        return before == after ? QString()
                               : stated.match(QString::fromUtf8(view().substr(0, 1 << 18))).captured();
    };
    QStringList notes;
    for (int number = 1; const LevelEntry& level : levels) {
        const LevelPlace& place = layoutOf(level).place;
        const QSize before = place.original.plan.bounds().size();
        const QSize after = level.plan.bounds().size();
        const bool statesWidth = place.declaration.count('[') + place.declaration.count(',') > 1;
        QStringList stale{constantFor("width|cols|columns|_w", before.width(), after.width()),
                          constantFor("height|rows|_h", before.height(), after.height()),
                          before.height() != after.height() || (before != after && statesWidth)
                              ? place.declaration
                              : QString()};
        stale.removeAll(QString());
        if (!stale.isEmpty())
            notes << LevelSourceText::tr(
                         "level %1 is now %2 x %3 cells, so change the size in the code too: %4")
                         .arg(number)
                         .arg(after.width())
                         .arg(after.height())
                         .arg(stale.join(", "));
        else if (before != after && place.chainedRows &&
                 !layoutOf(level).source.view().substr(place.rows.front().span.end).starts_with("\\n"))
            notes << LevelSourceText::tr(
                         "level %1 is now %2 x %3 cells; its rows are joined into one string, "
                         "so change the size that the code cuts it by")
                         .arg(number)
                         .arg(after.width())
                         .arg(after.height());
        ++number;
    }
    if (levels.size() != places.size() && !listDeclaration.isEmpty())
        notes << LevelSourceText::tr("the number of levels is now %1, so change it in the code too: %2")
                     .arg(levels.size())
                     .arg(listDeclaration);
    return notes;
}

void LevelSource::keepExcerptsOf(const LevelSource& earlier)
{
    bareModel = earlier.bareModel;
    excerpts = earlier.excerpts;
    for (const LevelPlace& place : earlier.places) {
        if (placeOf(place.original.id) == nullptr)
            excerpts[place.original.id] = makeExcerpt(earlier, place);
    }
}

QByteArray LevelSource::bytesWith(const std::vector<LevelEntry>& levels) const
{
    const auto sameLevel = [](const LevelEntry& level, const LevelPlace& place) {
        return level.id == place.original.id;
    };
    TextChanges changes;
    if (std::ranges::equal(levels, places, sameLevel)) {
        for (std::size_t index = 0; index < levels.size(); ++index)
            addLevelChanges(changes, *this, places[index], levels[index]);
    } else if (whyListIsFixed.isEmpty()) {
        changes = listChange(*this, levels);
    } else {
        throw InputError(whyListIsFixed.toStdString());
    }
    return encoding.encode(changes.empty() ? text : withChanges(view(), {0, view().size()}, changes));
}

Location locationIn(std::string_view text, std::size_t offset)
{
    Location where{"", 1, 1};
    for (std::size_t at = 0; at < offset && at < text.size(); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
            ++where.line;
            where.column = 1;
        } else if ((text[at] & 0xC0) != 0x80) {
            ++where.column;
        }
    }
    return where;
}

Plan withoutEmptyRows(Plan plan, char32_t empty)
{
    for (Row& row : plan.rows) {
        if (row.isEmpty())
            row.append(empty);
    }
    return plan;
}

} // namespace loopscope
