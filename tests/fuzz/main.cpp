// loopscope_fuzz --target=NAME [--seed-into=FOLDER] [libFuzzer's own arguments]
#include "tests/fuzz/targets.h"
#include "tests/support/paths.h"

#include <QDir>

#include <cstdio>

namespace {

const loopscope::fuzz::Target* chosenTarget = nullptr;

QString valueOf(const QString& option, int argc, char** argv)
{
    for (int index = 1; index < argc; ++index) {
        if (const QString word = QString::fromLocal8Bit(argv[index]); word.startsWith(option))
            return word.mid(option.size());
    }
    return {};
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    for (const auto& target : loopscope::fuzz::allTargets()) {
        if (target.name == valueOf("--target=", *argc, *argv).toStdString())
            chosenTarget = &target;
    }
    if (chosenTarget == nullptr) {
        std::fputs("Give --target=NAME. ./dev help lists the names.\n", stderr);
        std::exit(2);
    }
    if (const QString folder = valueOf("--seed-into=", *argc, *argv); !folder.isEmpty()) {
        QDir().mkpath(folder);
        for (int number = 0; const QByteArray& input : chosenTarget->knownInputs())
            loopscope::test::writeBytes(folder + "/seed-" + QString::number(++number), input);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    chosenTarget->accepts({reinterpret_cast<const char*>(data), size});
    return 0;
}
