#pragma once

#include "app/stage/stage_view.h"
#include "app/window/inspect_page.h"
#include "app/window/main_window.h"
#include "app/window/pages.h"
#include "tests/app/manual_time.h"
#include "tests/support/test.h"

#include <QDoubleSpinBox>
#include <QTemporaryDir>

namespace loopscope::test {

/// The real window, shown and paused at frame 0. Its time passes only when a test says so.
struct WindowRig {
    WindowRig()
    {
        transport.pause();
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The window never became active.");
    }

    void runFrames(int count)
    {
        for (int frame = 0; frame < count; ++frame)
            transport.stepForward();
    }

    template <typename Widget>
    Widget& find(const QString& name = {})
    {
        auto* found = window.findChild<Widget*>(name);
        if (found == nullptr)
            qFatal("The window has no such part: %s", qPrintable(name));
        return *found;
    }

    void type(const QString& field, const QString& text)
    {
        auto& box = find<QDoubleSpinBox>(field);
        box.setFocus();
        box.selectAll();
        QTest::keyClicks(&box, text);
        QTest::keyClick(&box, Qt::Key_Return);
    }

    /// Returns the path of the new file.
    QString written(const QString& name, const QByteArray& bytes) const
    {
        writeBytes(folder.filePath(name), bytes);
        return folder.filePath(name);
    }

    void press(QKeyCombination key) { QTest::keySequence(&window, key); }
    const Lane& lead() const { return transport.shown().lanes().front(); }

    QTemporaryDir folder;
    ManualTime time;
    MainWindow window{time};
    Session& session = window.session();
    Transport& transport = session.transport();
    StageView& stage = window.inspectPage().stage();
};

} // namespace loopscope::test
