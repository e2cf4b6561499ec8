#include "app/store/script_process.h"

#include "app/captures/table_cells.h"
#include "core/limits.h"
#include "core/qt/platform.h"
#include "core/time/units.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRegularExpression>
#include <QThread>

namespace loopscope {
namespace {

struct ScriptText {
    Q_DECLARE_TR_FUNCTIONS(ScriptText)
};

/// What the engine lacks, where that explains the error at `code`. Else empty.
QString adviceOnError(const QString& error, const QString& code)
{
    static const QRegularExpression page(
        R"(^ReferenceError: (document|navigator|fetch|require|process|Image|Audio|localStorage|addEventListener)\b)");
    if (error.contains(page))
        return ScriptText::tr("there is no page here, only its timers and update, draw and watch");
    if (!error.startsWith("SyntaxError"))
        return {};
    const std::array lacks{
        std::pair(R"(\b(async|await)\b)",
                  ScriptText::tr("this engine has no async or await; use callbacks or .then()")),
        std::pair(R"(^\s*(import|export)\b)",
                  ScriptText::tr(
                      "this engine runs no modules; paste the code into one file, without import or export")),
        std::pair(R"(\{[^\[(]*\.\.\.|^\s*\.\.\.)",
                  ScriptText::tr("this engine has no object spread; use Object.assign")),
        std::pair(R"(\?\?=|\|\|=|&&=)",
                  ScriptText::tr("this engine has no ?\?=, ||= or &&=; write the assignment out")),
        std::pair(R"(\b\d+(_\d|n\b))", ScriptText::tr("this engine has no BigInt, and no _ in numbers")),
        std::pair(R"(\bcatch\s*\{)",
                  ScriptText::tr("this engine needs a name after catch, as in catch (error)")),
        std::pair(
            R"(#\w|(^|\bclass\b.*\{)\s*(static\s+)?[\w$]+\s*(=[^=]|;))",
            ScriptText::tr("if this is a class field, this engine has none; set it in the constructor"))};
    for (const auto& [pattern, advice] : lacks) {
        if (code.contains(QRegularExpression(pattern)))
            return advice;
    }
    return {};
}

/// The script can reach the other end, so nothing that comes from there is taken on trust.
std::optional<ScriptCalls> callsIn(const QJsonArray& frame)
{
    ScriptCalls calls;
    for (const QJsonValue step : frame.at(0).toArray()) {
        if (calls.steps.emplace_back(step.toDouble(-1)) < 0 || calls.steps.back() > toSeconds(limits::delta))
            return std::nullopt;
    }
    if (const QJsonArray drawn = frame.at(1).toArray(); !drawn.isEmpty()) {
        calls.drawnAfter = std::min<std::size_t>(drawn.at(0).toInteger(), calls.steps.size());
        calls.alpha =
            drawn.size() > 1 ? std::optional(std::clamp(drawn.at(1).toDouble(), -1e6, 1e6)) : std::nullopt;
    }
    for (const QJsonValue pair : frame.at(2).toArray())
        calls.watched.emplace_back(wordsToShow(pair[0].toString().toStdString()), pair[1].toDouble());
    for (const QJsonValue text : frame.at(3).toArray())
        calls.logged.push_back(wordsToShow(text.toString().toStdString()));
    const bool isSound = frame.size() == 4 && std::ssize(calls.steps) <= limits::stepsPerFrame &&
                         std::ssize(calls.watched) <= limits::logKeys;
    return isSound ? std::optional(std::move(calls)) : std::nullopt;
}

/// A run passes from thread to thread, and a QProcess cannot. So it has a thread of its own, which does all
/// that is asked while the caller waits.
class ScriptProcess final : public ScriptEngine {
public:
    explicit ScriptProcess(LoopScript script) : m_script(std::move(script)), m_process(new QProcess)
    {
        m_process->setStandardErrorFile(QProcess::nullDevice());
        m_process->moveToThread(&m_thread);
        QObject::connect(
            &m_thread, &QThread::finished, m_process,
            [process = m_process] {
                process->kill();
                process->waitForFinished();
                process->deleteLater();
            },
            Qt::DirectConnection);
        m_thread.start();
    }

    ~ScriptProcess() override
    {
        m_thread.quit();
        m_thread.wait();
    }

    void run(std::span<const Nanoseconds> times, const std::function<void(const ScriptCalls&)>& take) override
    {
        std::exception_ptr failure;
        QMetaObject::invokeMethod(
            m_process,
            [&] {
                try {
                    runHere(times, take);
                } catch (...) {
                    failure = std::current_exception();
                }
            },
            Qt::BlockingQueuedConnection);
        if (failure)
            std::rethrow_exception(failure);
    }

private:
    [[noreturn]] void refuse(const QString& cause, int line = 0) const
    {
        throw InputError({m_script.file, line}, cause.toStdString());
    }

    void send(const QJsonArray& request)
    {
        m_process->write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\n');
    }

    void begin()
    {
        m_process->start(platform::helperPath("loopscope-script"), {});
        if (!m_process->waitForStarted())
            refuse(ScriptText::tr("cannot start %1, which runs scripts; install Loopscope again, and keep "
                                  "its folders together")
                       .arg(m_process->program()));
        send({QString::fromStdString(m_script.source)});
        receive();
    }

    void runHere(std::span<const Nanoseconds> times, const std::function<void(const ScriptCalls&)>& take)
    {
        if (!std::exchange(m_hasBegun, true))
            begin();
        QJsonArray request;
        for (const Nanoseconds time : times)
            request << toMs(time);
        if (!request.isEmpty())
            send(request);
        QElapsedTimer clock;
        clock.start();
        for (qsizetype frame = 0; frame < request.size(); ++frame) {
            const std::optional<ScriptCalls> calls = callsIn(receive());
            if (!calls)
                refuse(ScriptText::tr("it has changed Array or Object so that its steps cannot be read"));
            take(*calls);
            // Each frame is within the limit, but together they would hold up whoever waits for far too long.
            constexpr qint64 slowMs = 250;
            m_slowFrames = clock.restart() > slowMs ? m_slowFrames + 1 : 0;
            if (m_slowFrames == 8)
                refuse(ScriptText::tr("frame after frame took over a quarter of a second, so it was ended; "
                                      "to try costly steps, use the load"));
        }
    }

    QJsonArray receive()
    {
        constexpr int patienceMs =
            30'000; // the other end keeps the time, and this is only for when that has hung
        while (!m_process->canReadLine()) {
            if (!m_process->waitForReadyRead(patienceMs))
                refuse(ScriptText::tr("the engine that ran it has stopped, as it can on very deep recursion "
                                      "or too much memory"));
        }
        const QJsonDocument reply = QJsonDocument::fromJson(m_process->readLine());
        if (!reply.isObject())
            return reply.array();
        const int line = reply["line"].toInt();
        if (reply["kind"] == "time")
            refuse(line > 0
                       ? ScriptText::tr(
                             "the function that was given here ran for over two seconds, and was ended; "
                             "look for an endless loop in it, or one that waits for the clock")
                       : ScriptText::tr("the script ran for over two seconds, and was ended; look for an "
                                        "endless loop, or one that waits for the clock"),
                   line);
        if (reply["kind"] == "memory")
            refuse(ScriptText::tr("it used over %1 MiB of memory, and was ended")
                       .arg(limits::scriptBytes >> 20));
        const QString error = reply["message"].toString().simplified();
        const QString advice = adviceOnError(
            error, QString::fromStdString(m_script.source).section('\n', line - 1, line - 1).left(2000));
        refuse(advice.isEmpty() ? error : error + "; " + advice, line);
    }

    LoopScript m_script;
    QThread m_thread;
    QProcess* m_process;
    bool m_hasBegun = false;
    int m_slowFrames = 0;
};

} // namespace

std::unique_ptr<ScriptEngine> startScriptProcess(const LoopScript& script)
{
    return std::make_unique<ScriptProcess>(script);
}

} // namespace loopscope
