#pragma once

#include "tests/support/paths.h"

#include <loopscope/error.h>

#include <QTest>

#include <memory>

namespace loopscope::test {

using TestFactory = std::unique_ptr<QObject> (*)();

bool registerTest(const char* file, TestFactory make) noexcept;

/// The message of the InputError that `action` throws; empty if it throws none.
template <typename Action>
QString errorFrom(const Action& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

} // namespace loopscope::test

/// Makes a test class runnable by the name of its file: core_tests tst_game [Qt Test's own arguments].
#define LOOPSCOPE_TEST(Class)                                                                                \
    static const bool registered##Class = loopscope::test::registerTest(                                     \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    do {                                                                                                     \
        const double actualValue = (actual);                                                                 \
        const double expectedValue = (expected);                                                             \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (tolerance),                                       \
                 qPrintable(QString(#actual " is %1, not %2")                                                \
                                .arg(actualValue, 0, 'g', 12)                                                \
                                .arg(expectedValue, 0, 'g', 12)));                                           \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString wholeText = (text);                                                                    \
        QVERIFY2(wholeText.contains(part), qPrintable("not in: " + wholeText));                              \
    } while (false)
