#include "tests/support/test.h"

#include <QApplication>
#include <QFileInfo>
#include <QTemporaryDir>

#include <map>

namespace {

std::map<QString, loopscope::test::TestFactory>& registeredTests()
{
    static std::map<QString, loopscope::test::TestFactory> tests;
    return tests;
}

} // namespace

bool loopscope::test::registerTest(const char* file, TestFactory make) noexcept
{
    return registeredTests().emplace(QFileInfo(file).baseName(), make).second;
}

int main(int argc, char* argv[])
{
    // Tests need no display, and must never touch the user's own settings or recovery files.
    const QTemporaryDir home;
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("LOOPSCOPE_TEST_PLATFORM", "offscreen").toUtf8());
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().toUtf8());
    const QApplication application(argc, argv);
    QCoreApplication::setOrganizationName("loopscope-tests");

    QStringList arguments = QCoreApplication::arguments();
    const QString wanted = arguments.value(1).startsWith("tst_") ? arguments.takeAt(1) : QString();
    int failures = 0;
    bool found = false;
    for (const auto& [name, make] : registeredTests()) {
        if (wanted.isEmpty() || name == wanted) {
            found = true;
            failures += QTest::qExec(make().get(), arguments);
        }
    }
    if (!found)
        qCritical("No test is registered as %s.", qPrintable(wanted));
    return found && failures == 0 ? 0 : 1;
}
