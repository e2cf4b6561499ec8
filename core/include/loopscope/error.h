#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace loopscope {

/// Where in the input something is. Lines and columns count from 1; 0 means unknown.
struct Location {
    std::string file;
    std::int64_t line = 0;
    std::int64_t column = 0;
};

/// Input that cannot be used. what() is one line, "file:line:column: cause", less the unknown parts.
class InputError : public std::runtime_error {
public:
    explicit InputError(const std::string& cause);
    InputError(Location where, std::string cause);

    const Location& where() const { return m_where; }
    const std::string& cause() const { return m_cause; }

private:
    Location m_where;
    std::string m_cause;
};

} // namespace loopscope
