#pragma once

#include "core/qt/job.h"
#include "editor/document/plan_edits.h"
#include "editor/document/plan_survey.h"

#include <QObject>

namespace loopscope {

class LevelDocument;

/// What the tools and views of one editor share: the current level, the brush, the cursor and the selection.
class Workbench : public QObject {
    Q_OBJECT

public:
    explicit Workbench(LevelDocument& document, QObject* parent = nullptr);

    LevelDocument& document() const { return m_document; }
    int index() const { return m_index; }
    void setIndex(int index);
    /// Of the current level. Unlike its index, it stays the same when the list changes.
    int levelId() const { return m_levelId; }
    const Plan& plan() const;
    const Legend& legend() const { return m_legend; }
    /// Of the current level. For a large level it arrives a moment after each change.
    const PlanSurvey& survey() const { return m_survey; }

    /// One step of the history, or the present state of a stroke.
    void edit(const Plan& plan, const QString& action, int mergeId = -1);
    void stroke(const Plan& plan, const QString& action);
    /// The selection becomes `cells`, and is undone and redone with the stroke.
    void strokeAndSelect(const Plan& plan, const QString& action, const CellSet& cells);

    char32_t character() const { return m_character; }
    void setCharacter(char32_t character);
    /// What the brush paints: the character, or more after setStamp().
    const Plan& stamp() const { return m_stamp; }
    void setStamp(const Plan& stamp);
    bool fillsRectangles() const { return m_fillsRectangles; }
    void setFillsRectangles(bool fills);

    QPoint cursor() const { return m_cursor; }
    void setCursor(QPoint cell);
    const CellSet& selection() const { return m_selection; }
    void select(const CellSet& cells);
    /// The selection, or else the cursor's cell.
    CellSet target() const;
    /// A selection masks all that is outside it from the tools that paint.
    bool isMasked(QPoint cell) const;
    CellSet unmasked(const CellSet& cells) const;

    /// Cells that have been lifted, and the plan underneath them.
    struct Floating {
        Plan stamp;
        QPoint corner;
        Plan under;
    };
    /// If the selection has just been put down, lifting it again uncovers the cells that were under it.
    Floating liftSelection() const;
    /// Continues a stroke, and selects the cells.
    void putDown(const Floating& floating, const QString& action);

signals:
    /// Another level has become current, or its legend has changed.
    void levelReplaced();
    void indexChanged(int index);
    void planChanged(QRect cells);
    void surveyed();
    void brushChanged();
    void cursorMoved();
    void selectionChanged();

private:
    void startOnFirstLevel();
    void switchToLevel(int index);
    void startSurvey();

    LevelDocument& m_document;
    int m_index = 0;
    int m_levelId = -1;
    Legend m_legend;
    char32_t m_character = '#';
    Plan m_stamp = Plan::filled({1, 1}, '#');
    bool m_fillsRectangles = true;
    QPoint m_cursor;
    CellSet m_selection;
    std::optional<Floating> m_floating;
    PlanSurvey m_survey;
    JobPool m_surveyPool{1};
    Job m_surveyJob{m_surveyPool};
};

} // namespace loopscope
