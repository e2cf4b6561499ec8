/* Writes a game's own loop to its standard output, for Loopscope to read. For C99 and C++11, with nothing to
 * link. Call it from one thread. Define LOOPSCOPE_NO_LOG to compile it all away, arguments included. */
#ifndef LOOPSCOPE_LOG_H
#define LOOPSCOPE_LOG_H

#ifdef LOOPSCOPE_NO_LOG

#define LOOPSCOPE_FRAME(seconds) ((void)sizeof(seconds))
#define LOOPSCOPE_STEP(seconds) ((void)sizeof(seconds))
#define LOOPSCOPE_VALUE(name, value) ((void)sizeof(name), (void)sizeof(value))
#define LOOPSCOPE_MARK(text) ((void)sizeof(text))
#define LOOPSCOPE_BEGIN(name) ((void)sizeof(name))
#define LOOPSCOPE_END(name) ((void)sizeof(name))
#define LOOPSCOPE_SCOPE(name) ((void)sizeof(name))

#else

/* Begins a frame, with the delta that the clock gave, before any clamping or smoothing. */
#define LOOPSCOPE_FRAME(seconds) loopscopeFrame(seconds)
/* Counts one step, which simulates this long. */
#define LOOPSCOPE_STEP(seconds) loopscopeStep(seconds)
/* A number for this frame, such as "accumulator_ms", "alpha" or "bodies". The last one counts. */
#define LOOPSCOPE_VALUE(name, value) loopscopeValue(name, (double)(value))
#define LOOPSCOPE_MARK(text) loopscopeMark(text)
/* Times what lies between the two as the channel NAME_ms. Several runs in one frame add up. */
#define LOOPSCOPE_BEGIN(name) loopscopeBegin(name)
#define LOOPSCOPE_END(name) loopscopeEnd(name)

/* To time scopes by a clock of your own, define this before the include. */
#ifndef LOOPSCOPE_NOW_MS
#define LOOPSCOPE_NOW_MS() loopscopeNowMs()
#endif

/* NOLINTBEGIN(modernize-*): this is also C */
#include <stdio.h>
#include <string.h>
#include <time.h>
#if !defined(CLOCK_MONOTONIC) && !defined(_WIN32)
#include <sys/time.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { LoopscopeMostChannels = 64, LoopscopeLongestName = 47, LoopscopeMarkBytes = 2048 };

struct LoopscopeChannel {
    char name[LoopscopeLongestName + 1];
    int isTimed;
    int depth; /* of the scopes that are open */
    double began;
    double running; /* milliseconds, in the frame that is under way */
    double value;
};

struct LoopscopeLog {
    int hasFrame;
    int steps;
    int logsSteps;
    int channelCount;
    double delta;
    double simulated;
    struct LoopscopeChannel channels[LoopscopeMostChannels];
    char marks[LoopscopeMarkBytes];
};

/* Every source file has this definition, and the linker keeps one. */
#ifdef _WIN32
__declspec(selectany)
#else
__attribute__((weak))
#endif
struct LoopscopeLog loopscopeLog = {0, 0, 0, 0, 0, 0, {{"", 0, 0, 0, 0, 0}}, ""}; /* NOLINT */

static inline double loopscopeNowMs(void)
{
#if defined(CLOCK_MONOTONIC) || defined(_WIN32)
    struct timespec now;
#ifdef CLOCK_MONOTONIC
    clock_gettime(CLOCK_MONOTONIC, &now);
#else
    timespec_get(&now, TIME_UTC);
#endif
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
#else /* strict C hides the monotonic clock */
    struct timeval now;
    gettimeofday(&now, NULL);
    return (double)now.tv_sec * 1e3 + (double)now.tv_usec / 1e3;
#endif
}

/* Null once there are too many. A key can hold only letters, digits and underscores. */
static inline struct LoopscopeChannel* loopscopeChannel(const char* name, int isTimed)
{
    char key[LoopscopeLongestName + 1] = "";
    int index = 0;
    for (; index < LoopscopeLongestName && name[index] != '\0'; ++index) {
        const unsigned char c = (unsigned char)name[index];
        const int isLetter = ((c | 32) >= 'a' && (c | 32) <= 'z') || c >= 128;
        key[index] = name[index];
        if (!isLetter && (index == 0 || c < '0' || c > '9'))
            key[index] = '_';
    }
    for (index = 0; index < loopscopeLog.channelCount; ++index) {
        struct LoopscopeChannel* known = &loopscopeLog.channels[index];
        if (known->isTimed == isTimed && strcmp(known->name, key) == 0)
            return known;
    }
    if (index == LoopscopeMostChannels || key[0] == '\0')
        return NULL;
    ++loopscopeLog.channelCount;
    memcpy(loopscopeLog.channels[index].name, key, sizeof key);
    loopscopeLog.channels[index].isTimed = isTimed;
    return &loopscopeLog.channels[index];
}

static inline void loopscopeWriteFrame(void)
{
    /* One write, so that another thread's output cannot land inside the line. */
    char line[128 + LoopscopeMostChannels * (LoopscopeLongestName + 32)];
    int length = snprintf(line, 48, "loopscope raw_dt_ms=%.12g", loopscopeLog.delta * 1e3);
    int index = 0;
    if (loopscopeLog.logsSteps)
        length += snprintf(line + length, 64, " steps=%d sim_time_ms=%.14g", loopscopeLog.steps,
                           loopscopeLog.simulated * 1e3);
    for (; index < loopscopeLog.channelCount; ++index) {
        const struct LoopscopeChannel* channel = &loopscopeLog.channels[index];
        length += snprintf(line + length, LoopscopeLongestName + 32,
                           channel->isTimed ? " %s_ms=%.5g" : " %s=%.9g", channel->name, channel->value);
    }
    printf("%s\n", line);
}

/* A frame's line has the steps that its delta brought, so it is written when the next frame begins. The work
 * that was timed and marked since the last call is what this delta measured, so it goes on this frame's line.
 */
static inline void loopscopeFrame(double seconds)
{
    int index = 0;
    if (loopscopeLog.hasFrame)
        loopscopeWriteFrame();
    fputs(loopscopeLog.marks, stdout);
    fflush(stdout);
    loopscopeLog.marks[0] = '\0';
    loopscopeLog.hasFrame = 1;
    loopscopeLog.delta = seconds;
    loopscopeLog.steps = 0;
    for (; index < loopscopeLog.channelCount; ++index) {
        struct LoopscopeChannel* channel = &loopscopeLog.channels[index];
        if (channel->isTimed)
            channel->value = channel->running;
        channel->running = 0;
    }
}

static inline void loopscopeStep(double seconds)
{
    loopscopeLog.logsSteps = 1;
    ++loopscopeLog.steps;
    loopscopeLog.simulated += seconds;
}

static inline void loopscopeValue(const char* name, double value)
{
    struct LoopscopeChannel* channel = loopscopeChannel(name, 0);
    if (channel)
        channel->value = value;
}

/* A mark ends at its first line break. One that there is no room for in this frame is left out. */
static inline void loopscopeMark(const char* text)
{
    const size_t used = strlen(loopscopeLog.marks);
    const size_t length = strcspn(text, "\r\n") < 200 ? strcspn(text, "\r\n") : 200;
    if (used + length + 20 < LoopscopeMarkBytes)
        snprintf(loopscopeLog.marks + used, LoopscopeMarkBytes - used, "loopscope mark=%.*s\n", (int)length,
                 text);
}

static inline void loopscopeBegin(const char* name)
{
    struct LoopscopeChannel* channel = loopscopeChannel(name, 1);
    if (channel && channel->depth++ == 0)
        channel->began = LOOPSCOPE_NOW_MS();
}

static inline void loopscopeEnd(const char* name)
{
    struct LoopscopeChannel* channel = loopscopeChannel(name, 1);
    if (!channel || channel->depth == 0)
        return;
    if (--channel->depth == 0)
        channel->running += LOOPSCOPE_NOW_MS() - channel->began;
}

#ifdef __cplusplus
}
/* NOLINTEND(modernize-*) */

class LoopscopeScope {
public:
    explicit LoopscopeScope(const char* name) : m_name(name) { loopscopeBegin(name); }
    LoopscopeScope(const LoopscopeScope&) = delete;
    LoopscopeScope& operator=(const LoopscopeScope&) = delete;
    ~LoopscopeScope() { loopscopeEnd(m_name); }

private:
    const char* m_name;
};

#define LOOPSCOPE_JOINED(a, b) a##b
#define LOOPSCOPE_NUMBERED(a, b) LOOPSCOPE_JOINED(a, b)
/* In C++: times the rest of the enclosing block. */
#define LOOPSCOPE_SCOPE(name) const LoopscopeScope LOOPSCOPE_NUMBERED(loopscopeScope, __LINE__)(name)
#endif

#endif
#endif
