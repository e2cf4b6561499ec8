#include "app/live/pacer.h"

#include "app/live/vsync_pacer.h"
#include "core/pacing/deadlines.h"
#include "core/qt/platform.h"
#include "core/text/phrase.h"
#include "core/text/text.h"

#include <loopscope/error.h>

#include <thread>

namespace loopscope {
namespace {

class DeadlinePacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void begin() override
    {
        platform::requestPreciseSleep();
        timer().setSingleShot(true);
        m_deadlines.emplace(elapsed(), realHz());
        timer().start(0);
    }

    void onTimer() override
    {
        // A sleep overshoots by tens of microseconds, so the very end is spun.
        const Nanoseconds spin =
            std::min<Nanoseconds>(std::chrono::microseconds(120), fromSeconds(0.02 / realHz()));
        const Nanoseconds due = m_deadlines->due();
        std::this_thread::sleep_for(due - spin - elapsed());
        Nanoseconds now = elapsed();
        while (now < due)
            now = elapsed();
        countSkipped(m_deadlines->meet(now));
        if (!runFrame(now))
            return;
        // A QTimer counts whole milliseconds, and may fire up to one late.
        const auto wait = std::chrono::floor<std::chrono::milliseconds>(m_deadlines->due() - elapsed() -
                                                                        std::chrono::microseconds(1200));
        timer().start(std::max(wait, std::chrono::milliseconds(0)));
    }

    std::optional<Deadlines> m_deadlines;
};

class RepeatingTimerPacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void begin() override { timer().start(wholeMilliseconds()); }
    void onTimer() override { runFrame(elapsed()); }
};

class PollingPacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    /// A zero timer fires whenever no other event waits.
    void begin() override { timer().start(0); }

    void onTimer() override
    {
        const Nanoseconds now = elapsed();
        if (now - m_last > fromSeconds(1 / realHz())) {
            m_last = now;
            runFrame(now);
        } else {
            std::this_thread::yield();
        }
    }

    Nanoseconds m_last{};
};

class TimeoutPacer final : public Pacer {
public:
    using Pacer::Pacer;

private:
    void begin() override
    {
        timer().setSingleShot(true);
        timer().start(0);
    }

    void onTimer() override
    {
        if (runFrame(elapsed()))
            timer().start(wholeMilliseconds());
    }
};

template <typename Made>
std::unique_ptr<Pacer> makePacer(double hz, double speed)
{
    return std::make_unique<Made>(hz, speed);
}

} // namespace

const std::vector<PacerInfo>& allPacers()
{
    static const std::vector<PacerInfo> pacers{
        {"deadline", phraseLater("A precise timer aimed at absolute deadlines; a missed one is skipped"),
         "Loopscope", makePacer<DeadlinePacer>},
        {"qtimer", phraseLater("A repeating QTimer of whole milliseconds, which runs fast"),
         "Most Qt programs", makePacer<RepeatingTimerPacer>},
        {"poll", phraseLater("Reads the clock whenever idle; runs a little slow and fills a core"),
         "cocos2d-x on Windows", makePacer<PollingPacer>},
        {"timeout", phraseLater("Waits whole milliseconds after each frame's work"),
         "Browsers without animation frames", makePacer<TimeoutPacer>},
        {"vsync", phraseLater("A frame for each buffer swap; timeout where swaps are not throttled"),
         "requestAnimationFrame", makePacer<VsyncPacer>},
    };
    return pacers;
}

QString PacerInfo::summary() const
{
    return QString::fromStdString(phrase(englishSummary));
}

const PacerInfo& pacerNamed(const QString& id)
{
    std::vector<std::string> ids;
    for (const PacerInfo& pacer : allPacers()) {
        if (pacer.id == id)
            return pacer;
        ids.push_back(pacer.id.toStdString());
    }
    throw InputError(
        phrase("there is no pacer called %1; the pacers are %2", inQuotes(id.toStdString()), joined(ids)));
}

} // namespace loopscope
