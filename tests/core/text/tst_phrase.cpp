#include "core/text/phrase.h"
#include "tests/support/test.h"

#include <QScopeGuard>

using namespace loopscope;

class PhraseTest : public QObject {
    Q_OBJECT

private slots:
    void fillsInTextAndNumbers()
    {
        QCOMPARE(phrase("%1 of %2, %1 again", 3, std::string("four")), "3 of four, 3 again");
        QCOMPARE(phrase("%1% and 5%", "10"), "10% and 5%");
        QCOMPARE(phrase("%0 %2", "one"), "%0 %2");
    }

    void leavesTheUsersTextAlone() { QCOMPARE(phrase("%1 then %2", "%2", "%1"), "%2 then %1"); }

    void translationMayReorder()
    {
        const auto english = qScopeGuard([] { setPhraseTranslator(nullptr); });
        setPhraseTranslator([](const char*) { return std::string("%2 nach %1"); });
        QCOMPARE(phrase("%1 before %2", "a", "b"), "b nach a");
    }
};

LOOPSCOPE_TEST(PhraseTest)
#include "tst_phrase.moc"
