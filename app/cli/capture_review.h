#pragma once

#include "app/cli/command.h"
#include "app/cli/fail_conditions.h"
#include "app/store/loader.h"
#include "core/findings/review.h"
#include "core/run/scenario.h"

#include <QJsonObject>

// What stats and diff share.
namespace loopscope {

struct ReviewedCapture {
    /// Reads `path` as the flags say. `budgetMs` overrules --budget.
    ReviewedCapture(const QString& path, const Arguments& arguments, std::optional<double> budgetMs = {});

    /// As docs/command-line.md describes it under stats.
    QJsonObject json() const;
    Doubts doubts() const;
    /// The verdict and what goes with it, and then the findings, on standard output.
    void printVerdict(const Arguments& arguments) const;

    LoadedFile file;
    Frames frames;
    Review review;
};

/// The keys of ReviewedCapture::json() that --fail-if can test.
QStringList reviewKeys();

/// --export, for the commands that write only a report.
QCommandLineOption reportFlag();
/// A report's graphs need fonts.
Toolkit toolkitForReport(const Arguments& arguments);
/// Refuses, before any work is done, a report that has another extension or would replace one of `inputs`.
void checkReportName(const Arguments& arguments, const QStringList& inputs);
/// Runs `played`, whose frames must all be lists, to its end, and writes the report if one was asked for. The
/// findings take the load and the kinds of frames from `judged`.
void writeReport(const Arguments& arguments, const Scenario& played, const Scenario& judged);

} // namespace loopscope
