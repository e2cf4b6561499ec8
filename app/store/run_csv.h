#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace loopscope {

class World;

/// One lane's frames as CSV, in the columns of `loopscope run`. It keeps only a small buffer.
class RunCsv {
public:
    using Sink = std::function<void(std::string_view)>;

    /// The lane's scene in `start` decides the columns.
    RunCsv(const World& start, int lane, Sink sink);

    void addRow(const World& world);
    void flush();

private:
    void addWhole(std::int64_t value);
    void addDecimal(double value);

    Sink m_sink;
    int m_lane;
    bool m_hasBox;
    bool m_hasLevel;
    std::string m_buffer;
};

} // namespace loopscope
