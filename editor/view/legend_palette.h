#pragma once

#include "editor/document/legend.h"

#include <QListWidget>

namespace loopscope {

class Workbench;

QIcon cellIcon(char32_t character, const Legend& legend);

/// The characters to paint with: the legend's, and the level's own.
class LegendPalette : public QListWidget {
    Q_OBJECT

public:
    explicit LegendPalette(Workbench& bench, QWidget* parent = nullptr);

    void choose(int row);

private:
    void refill();

    Workbench& m_bench;
    Legend m_legend;
    std::vector<char32_t> m_characters;
};

} // namespace loopscope
