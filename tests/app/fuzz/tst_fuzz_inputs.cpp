#include "core/qt/file_io.h"
#include "tests/fuzz/targets.h"
#include "tests/support/test.h"

using namespace loopscope;
using namespace loopscope::test;

class FuzzInputsTest : public QObject {
    Q_OBJECT

private slots:
    void seedsAndPastFindingsAreReadOrRefused_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; const fuzz::Target& target : fuzz::allTargets())
            QTest::newRow(std::string(target.name).c_str()) << index++;
    }

    void seedsAndPastFindingsAreReadOrRefused()
    {
        QFETCH(int, index);
        const fuzz::Target& target = fuzz::allTargets()[index];
        const QByteArrayList inputs = target.knownInputs();
        int accepted = 0;
        for (const QByteArray& input : inputs) {
            try {
                accepted += target.accepts(viewOf(input)) ? 1 : 0;
            } catch (const std::exception& finding) {
                QFAIL(finding.what() + (" for " + input.left(200).toPercentEncoding(" ")));
            }
        }
        // Seeds that are all refused would leave the parser's depths unvisited.
        QVERIFY(accepted * 2 > target.seeds().size());
    }
};

LOOPSCOPE_TEST(FuzzInputsTest)
#include "tst_fuzz_inputs.moc"
