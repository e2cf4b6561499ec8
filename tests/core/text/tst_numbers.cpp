#include "core/text/text.h"
#include "tests/support/test.h"

#include <random>

using namespace loopscope;

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void everyDoubleReadsBackExactly()
    {
        std::mt19937_64 random(1);
        for (int round = 0; round < 3000; ++round) {
            const double value = std::ldexp(static_cast<double>(random() >> 11U) - 0x1p52,
                                            static_cast<int>(random() % 200) - 150);
            for (const char form : {'e', 'g'})
                QVERIFY(parseNumber(QByteArray::number(value, form, 17).toStdString()) == value);
        }
    }

    void onlyDecimalNumbersAreTaken()
    {
        for (const char* text : {"", "-", ".", "1e", "e5", "1e+-2", "1.2.3", "0x10", "inf", "nan", "1e999",
                                 "1e-999", "1e99999999999", "--1"})
            QVERIFY2(!parseNumber(text), text);
        QVERIFY(parseNumber(".5") == 0.5 && parseNumber("5.") == 5 && parseNumber("25E+1") == 250);
    }
};

LOOPSCOPE_TEST(NumbersTest)
#include "tst_numbers.moc"
