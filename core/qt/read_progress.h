#pragma once

#include <QtGlobal>

#include <exception>
#include <functional>

namespace loopscope {

class ReadCancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Told how much is done, of how much (0 if that is unknown). Returning false throws ReadCancelled.
using ReadProgress = std::function<bool(qint64 done, qint64 total)>;

} // namespace loopscope
