/* A clock that moves only when a game says so, which makes its log the same every time. */
#include <string.h>

static double secondsGone;
#define LOOPSCOPE_NOW_MS() (secondsGone * 1000)
#include <loopscope/log.h>

static inline void work(double seconds)
{
    secondsGone += seconds;
}

/* Waits for the next refresh of a 60 Hz display. Returns the frame's length. */
static inline double present(void)
{
    static long shown;
    const long before = shown;
    shown = (long)(secondsGone * 60) + 1;
    secondsGone = (double)shown / 60 + 1e-9;
    return (double)(shown - before) / 60;
}

static inline int isMended(int argc, char** argv)
{
    return argc > 1 && strcmp(argv[1], "mended") == 0;
}
