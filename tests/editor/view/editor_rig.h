#pragma once

#include "editor/formats/file_document.h"
#include "editor/view/level_canvas.h"
#include "editor/view/level_editor.h"
#include "tests/support/test.h"

#include <QAction>

namespace loopscope::test {

/// A real editor on screen, worked with the mouse and the keys.
struct EditorRig {
    explicit EditorRig(const QByteArray& levels = ".....\n.....\n.@.o.\n#####\n")
    {
        document.load(LevelFile::fromBytes(levels));
        editor.resize(1280, 620);
        editor.show();
        editor.activateWindow();
        if (!QTest::qWaitForWindowActive(&editor))
            qFatal("The editor did not become active.");
        canvas.setFocus();
    }

    /// The rows of the level at hand, with a slash between them.
    QString rows() const { return document.plan(editor.currentIndex()).toText().replace('\n', '/'); }
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(&canvas, key, modifiers);
    }
    void click(QPoint cell, Qt::KeyboardModifiers modifiers = {},
               Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mouseClick(&canvas, button, modifiers, canvas.centreOf(cell));
    }
    void dragPixels(QPoint from, QPoint to, Qt::MouseButton button = Qt::LeftButton) const
    {
        QTest::mousePress(&canvas, button, {}, from);
        QTest::mouseMove(&canvas, to);
        QTest::mouseRelease(&canvas, button, {}, to);
    }
    void drag(QPoint from, QPoint to) const { dragPixels(canvas.centreOf(from), canvas.centreOf(to)); }
    void trigger(const QString& title) const
    {
        const QList<QAction*> actions = editor.findChildren<QAction*>();
        const auto found = std::ranges::find(actions, QString(title).remove(u'…'), [](const QAction* action) {
            return action->iconText().remove(u'…');
        });
        QVERIFY2(found != actions.end(), qPrintable(title));
        (*found)->trigger();
    }

    FileDocument document;
    LevelEditor editor{document};
    LevelCanvas& canvas = editor.canvas();
};

} // namespace loopscope::test
