#include "tests/bench/editor_rows.h"

#include "editor/formats/file_document.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>

#include <random>

namespace loopscope {
namespace {

/// Platforms, lava and coins, about as dense as in a real level.
LevelFile benchmarkLevel(int side)
{
    std::mt19937 random(side);
    QByteArray text;
    for (int y = 0; y < side; ++y) {
        QByteArray row(side, '.');
        for (int x = 8; x + 8 < side && y % 6 >= 4; x += 12 + static_cast<int>(random() % 24)) {
            if (y % 6 == 5)
                std::fill_n(row.begin() + x, 8, random() % 5 == 0 ? '+' : '#');
            else if (random() % 4 == 0)
                row[x] = random() % 8 == 0 ? '=' : 'o';
        }
        row[1] = y == 2 ? '@' : '.';
        text += row + '\n';
    }
    return LevelFile::fromBytes(text);
}

double medianMilliseconds(int count, const std::function<void(int)>& action)
{
    std::vector<double> times;
    for (int turn = 0; turn < count; ++turn) {
        QElapsedTimer timer;
        timer.start();
        action(turn);
        QCoreApplication::processEvents();
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

void sendPointer(QWidget& widget, QEvent::Type type, QPoint place, Qt::MouseButton button)
{
    QMouseEvent event(type, place, widget.mapToGlobal(place),
                      type == QEvent::MouseMove ? Qt::NoButton : button,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
    QCoreApplication::sendEvent(&widget, &event);
}

double medianDrag(QWidget& canvas, Qt::MouseButton button)
{
    const auto placeAt = [](int turn) { return QPoint(480 - std::abs(turn % 20 - 10) * 24, 340 - turn * 5); };
    constexpr int moves = 41;
    sendPointer(canvas, QEvent::MouseButtonPress, placeAt(0), button);
    const double median = medianMilliseconds(
        moves, [&](int turn) { sendPointer(canvas, QEvent::MouseMove, placeAt(turn + 1), button); });
    sendPointer(canvas, QEvent::MouseButtonRelease, placeAt(moves), button);
    return median;
}

} // namespace

std::vector<std::pair<QString, double>> measureEditor(int side)
{
    FileDocument document;
    LevelEditor editor(document);
    editor.resize(1280, 720);
    editor.show();
    document.load(benchmarkLevel(side));
    QCoreApplication::processEvents();
    LevelCanvas& canvas = editor.canvas();

    std::vector<std::pair<QString, double>> rows;
    rows.emplace_back("paint, whole level in view (ms)", medianDrag(canvas, Qt::LeftButton));
    rows.emplace_back("pan, whole level in view (ms)", medianDrag(canvas, Qt::MiddleButton));
    canvas.fitLevel();
    sendPointer(canvas, QEvent::MouseMove, canvas.rect().center(), Qt::NoButton);
    rows.emplace_back("zoom, far (ms)", medianMilliseconds(10, [&](int) { canvas.zoom(1); }));
    rows.emplace_back("zoom, near (ms)", medianMilliseconds(10, [&](int) { canvas.zoom(1); }));
    canvas.zoom(-8);
    rows.emplace_back("zoom, smallest tiles (ms)",
                      medianMilliseconds(11, [&](int turn) { canvas.zoom(turn % 2 == 0 ? -1 : 1); }));
    canvas.zoomToBookSize();
    const std::size_t beforeStroke = document.undoBytes();
    rows.emplace_back("paint (ms)", medianDrag(canvas, Qt::LeftButton));
    rows.emplace_back("undo of a stroke (bytes)", document.undoBytes() - beforeStroke);
    rows.emplace_back("pan (ms)", medianDrag(canvas, Qt::MiddleButton));

    document.load(benchmarkLevel(side));
    canvas.setTool(fillTool());
    constexpr int fills = 5;
    rows.emplace_back("fill (ms)", medianMilliseconds(fills, [&](int turn) {
                          editor.workbench().setCharacter(turn % 2 == 0 ? '*' : '.');
                          QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, {});
                          QCoreApplication::sendEvent(&canvas, &enter);
                      }));
    rows.emplace_back("undo of a fill (bytes)", document.undoBytes() / fills);
    return rows;
}

} // namespace loopscope
