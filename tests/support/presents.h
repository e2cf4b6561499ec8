#pragma once

#include <QByteArray>

#include <functional>

namespace loopscope::test {

/// One row of a PresentMon capture. All are in ms.
struct Present {
    double length = 10;
    double untilShown = 20; ///< 0 for a frame that was never shown
    double inPresent = 1;
    double gpu = 2;
};

/// A capture of `count` frames. `change` is given each with its index, from 0.
inline QByteArray presentMonCapture(int count, const std::function<void(int, Present&)>& change = {})
{
    QByteArray text =
        "Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsInPresentAPI,MsUntilDisplayed,"
        "MsCPUBusy,MsGPUBusy,GPUTemperature\n";
    double lastInPresent = 0;
    for (int index = 0; index < count; ++index) {
        Present row;
        if (change)
            change(index, row);
        text += "game.exe,7,0xA";
        for (const double value : {row.length, row.inPresent, row.untilShown, row.length - lastInPresent,
                                   row.gpu, 60.0 + index % 2})
            text += ',' + (value == 0 ? "NA" : QByteArray::number(value, 'f', 4));
        text += '\n';
        lastInPresent = row.inPresent;
    }
    return text;
}

} // namespace loopscope::test
