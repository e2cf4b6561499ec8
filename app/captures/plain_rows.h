#pragma once

#include "app/captures/capture_formats.h"
#include "core/qt/job.h"

#include <deque>

// The quick way through a table, for rows as a program writes them: no quotes, no comments, plain numbers.
namespace loopscope {

struct PlainRow {
    double time = 0; ///< in the table's unit
    std::string_view process;
    std::string_view pid;
    std::string_view chain;
    bool isOfSameStream = false; ///< as the line before, if that is known
};

/// How one table's rows are read. It changes nothing, so a copy can work on another thread.
struct RowScanner {
    TableLayout layout;
    char separator = ',';
    char timeMark = '.';                 ///< the decimal mark of the frame times, where that is sure
    char channelMark = '.';              ///< that of the other numbers
    char usualMark = 0;                  ///< what most frame times have; 0 if they are whole
    std::vector<std::uint8_t> isChannel; ///< by column

    /// Fills `values`, which has a place for each column. Empty for anything unusual, which must then be read
    /// with care.
    std::optional<PlainRow> scan(std::string_view line, std::span<double> values) const;
    /// A cell in any form. NaN if it holds no number.
    double channelValue(std::string_view cell) const;
};

/// Whether a FrameType says that a driver made the frame, and not the game.
bool isGeneratedType(std::string_view type);

/// Scans the lines of a long table on other threads, and hands them back in order.
class ParallelScan {
public:
    /// `row` is null for a line that was not plain.
    using Take = std::function<void(std::string_view line, std::int64_t number, const PlainRow* row,
                                    std::span<const double> values)>;

    /// `scanner` is looked at again for each batch of lines.
    ParallelScan(const RowScanner& scanner, Take take);

    void add(std::string_view line, std::int64_t number);
    /// Hands back all that has been added.
    void drain();

private:
    struct Batch {
        struct Line {
            std::size_t end = 0; ///< in `text`
            std::int64_t number = 0;
            std::optional<PlainRow> row;
        };

        std::string text;
        std::vector<Line> lines;
        std::vector<double> values; ///< those of each line in turn
        QFuture<void> scanned;
    };

    void startBatch();
    void takeOldest();

    const RowScanner& m_scanner;
    Take m_take;
    std::unique_ptr<Batch> m_filling = std::make_unique<Batch>();
    std::unique_ptr<Batch> m_spare;
    std::deque<std::unique_ptr<Batch>> m_started;
    JobPool m_pool; ///< last, so that its work is over before the batches go
};

} // namespace loopscope
