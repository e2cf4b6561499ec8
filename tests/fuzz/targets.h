#pragma once

#include <QByteArrayList>

#include <string_view>
#include <vector>

class QString;

// One target for each parser. To add one, write its function, and list it in targets.cpp and in ./dev.
namespace loopscope::fuzz {

struct Target {
    std::string_view name;
    /// May throw InputError. Anything else that it throws is a finding.
    void (*read)(std::string_view bytes);
    QByteArrayList (*seeds)();

    /// False if the input was refused. Throws for a finding.
    bool accepts(std::string_view bytes) const;
    /// The seeds, and the past findings in tests/data/fuzz/NAME.
    QByteArrayList knownInputs() const;
};

const std::vector<Target>& allTargets();

Target specTarget();
Target keysTarget();
Target levelsTarget();
Target mapsTarget();
Target capturesTarget();
Target recordingsTarget();
Target experimentsTarget();

/// Throws std::logic_error unless the promise holds.
void require(bool holds, const char* promise);

/// The contents of the files in a folder of the checkout.
QByteArrayList filesIn(const QString& folder, const QString& pattern);

} // namespace loopscope::fuzz
