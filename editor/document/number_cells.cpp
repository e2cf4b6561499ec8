#include "editor/document/number_cells.h"

#include "core/text/phrase.h"

#include <loopscope/error.h>

#include <QRegularExpression>

namespace loopscope {

bool holdsNumbers(const Plan& plan)
{
    return numberOf(plan.at({})).has_value();
}

QString labelOf(char32_t cell)
{
    const auto number = numberOf(cell);
    return number ? QString::number(*number) : textOf(cell);
}

char32_t cellFromLabel(const QString& label, bool isNumber)
{
    if (!isNumber)
        return rowOf(label).size() == 1 ? rowOf(label).first() : noCell;
    bool isWhole = false;
    const int number = label.toInt(&isWhole);
    return isWhole && number >= lowestCellNumber && number <= highestCellNumber ? numberCell(number) : noCell;
}

QString verbatimText(const Plan& plan, int width)
{
    if (!holdsNumbers(plan))
        return plan.toText();
    QStringList lines;
    for (const Row& row : plan.rows) {
        QStringList labels;
        for (const char32_t cell : row)
            labels << labelOf(cell).rightJustified(width);
        lines << labels.join(',');
    }
    return lines.join('\n');
}

Plan numbersFromText(const QString& text)
{
    static const QRegularExpression separators(R"([\s,;\[\]{}()]+)");
    Plan plan;
    for (int line = 1; const QString& words : text.split('\n')) {
        Row row;
        for (const QString& word : words.split(separators, Qt::SkipEmptyParts)) {
            row << cellFromLabel(word, true);
            if (row.last() == noCell)
                throw InputError({"", line},
                                 Phrase::tr("this level's cells are whole numbers from -999 to 99999, and "
                                            "'%1' is not one",
                                            word.left(20).toStdString()));
        }
        if (!row.isEmpty())
            plan.rows.push_back(row);
        ++line;
    }
    return plan;
}

} // namespace loopscope
