#pragma once

#include "editor/document/legend.h"

#include <QWidget>

#include <functional>

class QCheckBox;

class QTableWidget;
class QTableWidgetItem;

namespace loopscope {

class Workbench;

/// One table of the file's characters: how each looks, what it is called, and what it does in play.
class LegendPanel : public QWidget {
    Q_OBJECT

public:
    explicit LegendPanel(Workbench& bench, QWidget* parent = nullptr);

    /// Asks which part of the image, unless it is plainly one tile.
    void givePicture(char32_t character, const QString& path);

private:
    void setUpTable();
    QLayout* makeButtons();
    void refill();
    void takeEdit(const QTableWidgetItem& item);
    void changeLook(char32_t character, const std::function<void(Look&)>& edit);
    void askForPicture();
    void askForColour();

    Workbench& m_bench;
    QTableWidget* m_table;
    QCheckBox* m_ownLegend;
    QCheckBox* m_playable;
    Legend m_legend;
    std::vector<char32_t> m_characters;
};

} // namespace loopscope
