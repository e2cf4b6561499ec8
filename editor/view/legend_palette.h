#pragma once

#include "editor/document/legend.h"

#include <QDragEnterEvent>
#include <QListWidget>

namespace loopscope {

class Workbench;

QIcon cellIcon(char32_t character, const Legend& legend);

/// The characters of the legend and of the file, in the order in which they are offered.
std::vector<char32_t> offeredCharacters(const Workbench& bench);
/// Such as "Wall  '#'".
QString cellCaption(char32_t character, const Legend& legend);

/// The characters to paint with, and how many of each the level has. A picture can be dropped on one.
class LegendPalette : public QListWidget {
    Q_OBJECT

public:
    explicit LegendPalette(Workbench& bench, QWidget* parent = nullptr);

    void choose(int row);

signals:
    void pictureDropped(char32_t character, const QString& path);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override { dragMoveEvent(event); }
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refill();

    Workbench& m_bench;
    Legend m_legend;
    std::vector<char32_t> m_characters;
};

} // namespace loopscope
