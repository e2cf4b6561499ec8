#pragma once

#include "app/captures/time_unit.h"
#include "core/frames/measurements.h"
#include "core/qt/read_progress.h"

#include <loopscope/error.h>
#include <loopscope/time.h>

#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

// The frame times of someone's game, from any format in capture_formats.cpp.
namespace loopscope {

/// What is left empty is worked out from the file.
struct CaptureOptions {
    QString process;
    QString stream; ///< PID:CHAIN
    QString column; ///< a name, or a number from 1
    std::optional<TimeUnit> unit;
    bool namesFlags = true; ///< whether messages may advise the command line's flags

    bool timestamps = false;          ///< the numbers are times, and not lengths
    std::optional<Nanoseconds> skip;  ///< only the frames that start at or after this
    std::optional<Nanoseconds> until; ///< only those that end by this
    /// False keeps each frame's value only of the channels that findings look at. The others are only summed.
    bool keepsAllChannels = true;
    /// Whether a PresentMon-family capture's deltas are between its CPU starts, or its presents. If empty,
    /// they are between its presents, and loops that are scored against its display times read the starts.
    std::optional<bool> readsStarts;
    std::optional<Nanoseconds> budget; ///< for whoever judges the frames

    bool operator==(const CaptureOptions&) const = default;
};

/// The frames of one swap chain. A format without processes has one stream, with no names.
struct CaptureStream : Measurements {
    QString process;
    QString pid;
    QString chain;

    QString id() const { return pid + ':' + chain; } ///< as --stream takes it
    QString label() const;
    bool isCompositor() const;
};

struct Capture {
    QString format;                     ///< the id that `stats` prints
    std::vector<CaptureStream> streams; ///< in the order first seen; none is empty
    std::size_t chosen = 0;
    QStringList columns; ///< of a table in no known format, so that another can be chosen
    QString column;      ///< the one of them that was read
    TimeUnit unit = TimeUnit::Millisecond;
    bool isUnitInDoubt = false;         ///< a warning says why
    std::optional<TimeUnit> likelyUnit; ///< if the frames make more sense in another

    bool looksLikeTimestamps = false;
    bool isColumnGuessed = false; ///< its name does not say that it is the frame time

    const CaptureStream& stream() const { return streams[chosen]; }
    const Deltas& deltas() const { return stream().deltas; }
    QStringList warnings() const;
    /// Names the streams that were not chosen; empty if there is only one.
    QString otherStreamsWarning() const;
};

/// A table in no known format: CaptureOptions::column must say where its frame times are.
class ColumnNeeded : public InputError {
public:
    ColumnNeeded(const Location& where, const std::string& cause, QStringList columns)
        : InputError(where, cause), m_columns(std::move(columns))
    {
    }
    const QStringList& columns() const { return m_columns; }

private:
    QStringList m_columns;
};

/// A frame over the limit on its length, as the first of a list of timestamps usually is.
class FrameTooLong : public InputError {
public:
    using InputError::InputError;
};

/// "-" is standard input. Throws InputError; a capture that is returned has at least one frame.
Capture readCapture(const QString& path, const CaptureOptions& options = {},
                    const ReadProgress& progress = {});
Capture parseCapture(std::string_view bytes, const std::string& name, const CaptureOptions& options = {});

/// The capture that a recording holds, with `options` applied to it.
Capture recordedCapture(Measurements measured, const std::string& name, const CaptureOptions& options);

/// The format id of a file that starts with `head` (64 KiB is plenty), or empty if it is no capture.
/// "csv" and "list" prove little, because any table or list of numbers gets one of them.
QString recogniseCapture(std::string_view head);

/// The format's name for people: "PresentMon".
QString captureFormatName(const QString& id);

} // namespace loopscope
