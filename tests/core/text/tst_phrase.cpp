#include "core/text/phrase.h"
#include "tests/support/test.h"

#include <QScopeGuard>

using namespace loopscope;

class PhraseTest : public QObject {
    Q_OBJECT

private slots:
    void fillsInTextAndNumbers()
    {
        QCOMPARE(Phrase::tr("%1 of %2, %1 again", 3, std::string("four")), "3 of four, 3 again");
        QCOMPARE(Phrase::tr("%1% and 5%", "10"), "10% and 5%");
        QCOMPARE(Phrase::tr("%0 %2", "one"), "%0 %2");
    }

    void leavesTheUsersTextAlone() { QCOMPARE(Phrase::tr("%1 then %2", "%2", "%1"), "%2 then %1"); }

    void translationMayReorder()
    {
        const auto english = qScopeGuard([] { Phrase::setTranslator(nullptr); });
        Phrase::setTranslator([](const char*) { return std::string("%2 nach %1"); });
        QCOMPARE(Phrase::tr("%1 before %2", "a", "b"), "b nach a");
    }
};

LOOPSCOPE_TEST(PhraseTest)
#include "tst_phrase.moc"
