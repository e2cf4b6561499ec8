// Runs one script. All that it reads and writes is lines of JSON. It reads a list that holds the source, and
// then lists of frame times in ms. It writes [] once the script has begun, a list for each frame (see
// browser.js), and at a failure an object that says what went wrong, after which it ends.
#include "core/limits.h"
#include "core/qt/platform.h"

#include <QCoreApplication>
#include <QFile>
#include <QJSEngine>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <atomic>
#include <iostream>
#include <mutex>
#include <thread>

namespace loopscope {
namespace {

using namespace std::chrono_literals;
using HostClock = std::chrono::steady_clock;

QJsonArray readRequest()
{
    std::string line;
    std::getline(std::cin, line);
    return QJsonDocument::fromJson(QByteArray::fromStdString(line)).array();
}

class ScriptHost : public QObject {
    Q_OBJECT

public:
    [[noreturn]] void run(const QString& source);

    Q_INVOKABLE void send(const QString& line)
    {
        const std::scoped_lock lock(m_output);
        std::cout << line.toStdString() << '\n';
        // A slow script's frames go out as they come, so that whoever waits for them can give up.
        if (HostClock::now() - m_flushedAt > 20ms)
            flush();
    }

    /// Negative at the end.
    Q_INVOKABLE double nextTime()
    {
        if (m_next == m_times.size()) {
            m_busySince = HostClock::time_point::max();
            {
                const std::scoped_lock lock(m_output);
                flush();
            }
            m_times = readRequest();
            m_next = 0;
        }
        m_busySince = HostClock::now();
        return m_times.isEmpty() ? -1 : m_times.at(m_next++).toDouble();
    }

    /// Each link of a chain of promises is an event that the one before posts.
    Q_INVOKABLE void settlePromises()
    {
        for (m_hadEvent = true; std::exchange(m_hadEvent, false) && !m_engine.isInterrupted();)
            QCoreApplication::sendPostedEvents();
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* /*event*/) override
    {
        m_hadEvent = true;
        return false;
    }

    void flush()
    {
        std::cout.flush();
        m_flushedAt = HostClock::now();
    }

    [[noreturn]] void fail(const QString& kind, const QString& message = {}, int line = 0);
    QJSValue evaluate(const QString& source, const QString& name);
    void watch();

    QJSEngine m_engine;
    QJSValue m_browser;
    QJsonArray m_times;
    qsizetype m_next = 0;
    bool m_hadEvent = false;
    std::atomic<HostClock::time_point> m_busySince = HostClock::now();
    std::mutex m_output;
    HostClock::time_point m_flushedAt;
};

void ScriptHost::fail(const QString& kind, const QString& message, int line)
{
    m_output.lock();
    const QJsonObject failure{{"kind", kind}, {"message", message.left(500)}, {"line", line}};
    std::cout << QJsonDocument(failure).toJson(QJsonDocument::Compact).toStdString() << '\n' << std::flush;
    std::_Exit(1);
}

/// An interruption gives the line. Inside one of the engine's own functions it is not heard.
void ScriptHost::watch()
{
    for (;; std::this_thread::sleep_for(10ms)) {
        const HostClock::time_point since = m_busySince;
        if (since == HostClock::time_point::max()) {
            std::this_thread::sleep_for(100ms);
            continue;
        }
        if (platform::residentBytes() > limits::scriptBytes)
            fail("memory");
        if (HostClock::now() - since > limits::scriptCall + 300ms)
            fail("time");
        if (HostClock::now() - since > limits::scriptCall)
            m_engine.setInterrupted(true);
    }
}

QJSValue ScriptHost::evaluate(const QString& source, const QString& name)
{
    QStringList calls;
    const QJSValue result = m_engine.evaluate(source, name, 1, &calls);
    if (calls.isEmpty() && !m_engine.isInterrupted() &&
        !(result.isError() && result.property("name").toString() == "SyntaxError"))
        return result;
    const bool wasInterrupted = m_engine.isInterrupted();
    m_busySince = HostClock::now();
    m_engine.setInterrupted(false);
    // The innermost call in the user's own code. An error knows where it was made, even if it is thrown
    // again.
    static const QRegularExpression inStack(R"(\bscript:-?(\d+))");
    static const QRegularExpression inCalls(R"(:-?(\d+):-?\d+:\S*\bscript$)",
                                            QRegularExpression::MultilineOption);
    const QJSValue origin = wasInterrupted ? m_browser.property("origin").call() : result;
    int line = origin.isError() ? inStack.match(origin.property("stack").toString()).captured(1).toInt() : 0;
    if (result.isError() && result.property("fileName").toString().endsWith("script"))
        line = std::abs(result.property("lineNumber").toInt());
    if (line == 0)
        line = inCalls.match(calls.join('\n')).captured(1).toInt();
    fail(wasInterrupted ? "time" : "error", result.toString(), line);
}

void ScriptHost::run(const QString& source)
{
    QFile browser(":/browser.js");
    if (!browser.open(QIODevice::ReadOnly))
        fail("error", browser.errorString());
    QCoreApplication::instance()->installEventFilter(this);
    QJSEngine::setObjectOwnership(this, QJSEngine::CppOwnership);
    m_browser = evaluate(QString::fromUtf8(browser.readAll()), "browser")
                    .call({m_engine.newQObject(this), limits::stepsPerFrame, limits::logKeys});
    m_busySince = HostClock::now();
    std::thread(&ScriptHost::watch, this).detach();
    evaluate(source, "script");
    // Only an evaluation tells where something that is not an Error was thrown, so all frames run inside one.
    m_engine.globalObject().setProperty("loopscopeFrames", m_browser.property("run"));
    evaluate("[loopscopeFrames, delete this.loopscopeFrames][0]()", "browser");
    std::_Exit(0);
}

} // namespace
} // namespace loopscope

int main(int argc, char* argv[])
{
    std::ios::sync_with_stdio(false);
    const QCoreApplication application(argc, argv);
    loopscope::ScriptHost().run(loopscope::readRequest().at(0).toString());
}

#include "main.moc"
