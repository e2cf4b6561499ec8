#include "app/store/loader.h"

#include "app/captures/capture.h"
#include "app/store/recording.h"
#include "app/store/setup.h"
#include "core/findings/findings.h"
#include "core/limits.h"
#include "core/qt/byte_source.h"
#include "core/qt/file_io.h"
#include "core/run/run.h"
#include "editor/formats/level_file.h"
#include "editor/formats/level_formats.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace loopscope {

FileKind kindOfBytes(const QByteArray& head)
{
    if (isRecording(viewOf(head)))
        return FileKind::Recording;
    if (startsLikeSetup(head))
        return FileKind::Setup;
    // Any table of numbers passes for "csv" or "list", and some levels are such tables.
    const QString format = recogniseCapture(viewOf(head));
    const bool isSurelyCapture = !format.isEmpty() && format != "csv" && format != "list";
    static const QRegularExpression chromeTrace(R"("traceEvents"\s*:\s*\[\s*[{\]])");
    return !isSurelyCapture && !QString::fromLatin1(head).contains(chromeTrace) && startsLikeLevels(head)
               ? FileKind::Levels
               : FileKind::Capture;
}

FileKind kindOfFile(const QString& path, bool expectsLevels)
{
    QFile file;
    openForReading(file, path);
    const QByteArray head = file.read(1 << 16);
    const FileKind kind = kindOfBytes(head);
    const bool isLevels = sourceFormatOf(path) != nullptr || (expectsLevels && startsLikeNumberGrid(head));
    return kind == FileKind::Capture && isLevels ? FileKind::Levels : kind;
}

ScriptPtr readKeyScript(const QString& path)
{
    const QByteArray text = toPlainUtf8(readFile(path, limits::levelFileBytes));
    return std::make_shared<const KeyScript>(KeyScript::parse(viewOf(text), nameInMessages(path)));
}

namespace {

/// Of the work of opening a recording, in percent. The rest is the replay.
constexpr qint64 readingShare = 10;

ReadProgress partOfProgress(const ReadProgress& whole, qint64 fromPercent, qint64 toPercent)
{
    return [&whole, fromPercent, toPercent](qint64 done, qint64 total) {
        return !whole ||
               whole(fromPercent + (toPercent - fromPercent) * done / std::max({total, done, qint64{1}}),
                     100);
    };
}

/// The window's dialog can offer timestamps only once the file has been read in some way.
Capture readAsLikeliest(LoadedFile& file, const ReadProgress& progress)
{
    try {
        return readCapture(file.path, file.options, progress);
    } catch (const FrameTooLong& tooLong) {
        if (file.options.namesFlags || file.options.timestamps || file.options.unit ||
            !ByteSource::isPlainFile(file.path))
            throw;
        file.options.timestamps = true;
        try {
            return readCapture(file.path, file.options, progress);
        } catch (const InputError&) {
            throw FrameTooLong(tooLong);
        }
    }
}

std::shared_ptr<Run> replayedRecording(const RunLog& log, const QString& path, const ReadProgress& progress)
{
    const auto report = [&progress](std::int64_t done, std::int64_t total) {
        if (!progress(done, total))
            throw ReadCancelled();
    };
    try {
        auto run = std::make_shared<Run>(Run::replayed(log, {}, report));
        if (!run->log().isWhole)
            throw InputError(RecordingText::tr("the recording needs more than the limit of %1 GiB")
                                 .arg(limits::runBytes >> 30)
                                 .toStdString());
        return run;
    } catch (const InputError& error) {
        throw fileError(path, QString::fromUtf8(error.what()));
    }
}

} // namespace

QString LoadedFile::name() const
{
    return QFileInfo(QString::fromStdString(nameInMessages(path))).fileName();
}

Frames LoadedFile::framesOf(std::size_t stream) const
{
    const QString label =
        capture->streams.size() > 1 ? name() + ", " + capture->streams[stream].label() : name();
    Frames frames = Frames::of(Frames::Captured, label.toStdString(), {capture, &capture->streams[stream]});
    frames.budget = options.budget;
    if (!frames.displayTimes) {
        frames.givenDisplayHz = displays[stream];
        frames.isDisplayGuessed = true;
    } else if (!options.readsStarts) {
        frames.useStarts();
    }
    return frames;
}

double guessDisplayOf(const Measurements& capture)
{
    return capture.isSampled ? guessDisplayFromSamples(capture.deltas) : guessDisplay(capture.deltas);
}

void loadFile(LoadedFile& file, const ReadProgress& progress)
{
    if (file.capture)
        return;
    if (!file.recording && ByteSource::isPlainFile(file.path) && isRecording(ByteSource(file.path).next({})))
        file.recording = std::make_shared<const RunLog>(
            readRecording(file.path, partOfProgress(progress, 0, readingShare)));
    if (file.recording) {
        file.run = replayedRecording(*file.recording, file.path, partOfProgress(progress, readingShare, 100));
        return;
    }
    try {
        file.capture = std::make_shared<const Capture>(readAsLikeliest(file, progress));
    } catch (const ColumnNeeded& question) {
        // An answer is of no use for a pipe, which cannot be read twice.
        if (!ByteSource::isPlainFile(file.path))
            throw;
        file.columns = question.columns();
        return;
    }
    for (const CaptureStream& stream : file.capture->streams)
        file.displays.push_back(guessDisplayOf(stream));
}

namespace {

/// Equal stamps mean the same content, read the same way. Empty for what is not a plain file.
QString stampOfFile(const QString& path, const CaptureOptions& options)
{
    if (!ByteSource::isPlainFile(path))
        return {};
    const QFileInfo info(path);
    return QStringList{info.canonicalFilePath(),
                       QString::number(info.size()),
                       QString::number(info.lastModified().toMSecsSinceEpoch()),
                       QString::number(info.metadataChangeTime().toMSecsSinceEpoch()),
                       options.process,
                       options.stream,
                       options.column,
                       options.unit ? timeUnitSymbol(*options.unit) : QString(),
                       QString::number(int{options.timestamps}),
                       QString::number(int{options.readsStarts == true}),
                       QString::number(options.skip.value_or(Nanoseconds(0)).count()),
                       QString::number(options.until.value_or(Nanoseconds::max()).count())}
        .join('\n');
}

} // namespace

struct CaptureLoader::Remembered {
    QString stamp;
    std::weak_ptr<const Capture> capture;
    std::weak_ptr<const RunLog> recording;
    std::vector<double> displays;
};

CaptureLoader::CaptureLoader(QObject* parent) : QObject(parent) {}

CaptureLoader::~CaptureLoader() = default;

void CaptureLoader::load(const QString& path, const CaptureOptions& options)
{
    const QString stamp = stampOfFile(path, options);
    if (std::ranges::any_of(m_loadings, [&](const Loading& other) {
            return other.stamp == stamp && (!stamp.isEmpty() || other.path == path);
        }))
        return;
    LoadedFile file{.path = path, .options = options};
    file.options.namesFlags = false; // what is loaded here is shown in the window
    std::erase_if(m_remembered,
                  [](const Remembered& one) { return one.capture.expired() && one.recording.expired(); });
    if (const auto known = std::ranges::find(m_remembered, stamp, &Remembered::stamp);
        known != m_remembered.end()) {
        file.capture = known->capture.lock();
        file.recording = known->recording.lock();
        if (file.capture)
            file.displays = known->displays;
    }

    const auto loading = m_loadings.emplace(m_loadings.end(), path, stamp, m_pool);
    const auto end = [this, loading] {
        m_loadings.erase(loading);
        emit progressChanged();
    };
    loading->job.onProgress([this] { emit progressChanged(); });
    loading->job.start(
        [file](Job::Control& control) mutable {
            loadFile(file, [&](qint64 done, qint64 total) {
                control.report(done, total);
                return true;
            });
            return std::move(file);
        },
        [this, end, stamp](const LoadedFile& whole) {
            end();
            std::erase_if(m_remembered, [&](const Remembered& one) { return one.stamp == stamp; });
            if (!stamp.isEmpty() && stamp == stampOfFile(whole.path, whole.options))
                m_remembered.push_back({stamp, whole.capture, whole.recording, whole.displays});
            emit loaded(whole);
        },
        [this, end, path](const QString& message) {
            end();
            emit failed(path, message);
        });
    emit progressChanged();
}

void CaptureLoader::cancel(const QString& path)
{
    m_loadings.remove_if([&](const Loading& loading) { return loading.path == path; });
    emit progressChanged();
}

void CaptureLoader::cancelAll()
{
    m_loadings.clear();
    emit progressChanged();
}

QStringList CaptureLoader::pending() const
{
    QStringList paths;
    std::ranges::transform(m_loadings, std::back_inserter(paths), &Loading::path);
    return paths;
}

int CaptureLoader::percentDone() const
{
    int sum = 0;
    for (const Loading& loading : m_loadings)
        sum += loading.job.percent();
    return m_loadings.empty() ? 100 : sum / static_cast<int>(m_loadings.size());
}

} // namespace loopscope
