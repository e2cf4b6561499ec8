#pragma once

#include "app/captures/capture_builder.h"

namespace loopscope {

/// Finds the frames in a Chrome trace: the intervals between one kind of event. That is DrawFrame, unless a
/// column is asked for. Events come in no order, so the frames are known only at the end.
class TraceEvents {
public:
    explicit TraceEvents(CaptureBuilder& builder);

    /// These two take JSON tokens.
    void setMember(std::string_view key, std::string_view token);
    void setArgumentName(std::string_view token) { m_event.argumentName = token; }
    void endEvent();
    void finish();

private:
    struct Event {
        std::string name, phase, pid, tid, time, argumentName;
    };

    [[noreturn]] void askForEvent() const;

    CaptureBuilder& m_builder;
    std::string m_wanted;
    Event m_event;
    std::map<std::pair<std::string, std::string>, std::vector<double>>
        m_times; ///< in µs, by process and thread
    std::int64_t m_count = 0;
    std::map<std::string, std::string> m_processNames;
    std::map<std::string, std::int64_t> m_countsByName;
};

} // namespace loopscope
