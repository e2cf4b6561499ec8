#pragma once

#include "app/captures/table_shape.h"

#include <memory>

namespace loopscope {

/// Turns the lines of a file whose kind is known into frames.
class LineReader {
public:
    virtual ~LineReader() = default;
    virtual void read(std::string_view line, std::int64_t number) = 0;
    /// For a last line with no line break, which may have been cut short.
    virtual void readLast(std::string_view line, std::int64_t number) = 0;
    virtual void finish() = 0;
};

/// For the rows of a table, or the lines of a list. A bad line of a list is an error. A table's row without a
/// frame time is skipped and counted. `sample` is the first rows, from which it learns the decimal mark and
/// what the header leaves open. They still have to be read.
std::unique_ptr<LineReader> makeRowReader(TableShape shape, std::span<const NumberedLine> sample,
                                          CaptureBuilder& builder);

/// For Android's dumps of frame times. Null unless `line` shows that it and those `before` it are one.
std::unique_ptr<LineReader> makeAndroidReader(std::span<const NumberedLine> before, std::string_view line,
                                              CaptureBuilder& builder);

/// Whether a line of `text` shows that it is a game's log, and the options do not ask to read it in another
/// way.
bool showsGameLog(std::string_view text, const CaptureOptions& options);
std::unique_ptr<LineReader> makeGameLogReader(CaptureBuilder& builder);

} // namespace loopscope
