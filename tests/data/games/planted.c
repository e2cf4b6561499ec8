/* A game with one planted bug, or with none. Its clock is made up, so that its log is the same every time.
 * Usage: planted step|stall|spiral broken|mended */
#include <loopscope/log.h>

int main(int argc, char** argv)
{
    const int isBroken = argc == 3 && strcmp(argv[2], "broken") == 0;
    const char* bug = isBroken ? argv[1] : "";
    const double step = 1.0 / 60;
    const double drained = strcmp(bug, "step") == 0 ? 0.016 : step;
    double accumulator = step / 2;
    double delta = step;
    int frame = 0;
    for (; frame < 900; ++frame) {
        const int isCostly = strcmp(bug, "spiral") == 0 && frame > 600;
        double work = 0;
        int steps = 0;
        LOOPSCOPE_FRAME(delta);
        for (accumulator += delta; accumulator >= drained && steps < 8; accumulator -= drained, ++steps) {
            LOOPSCOPE_STEP(step);
            work += isCostly ? 0.025 : 0.002;
        }
        accumulator = steps == 8 ? 0 : accumulator;
        LOOPSCOPE_VALUE("accumulator_ms", accumulator * 1000);
        /* A real game would time this with LOOPSCOPE_BEGIN. A value goes on the line of this frame's delta. */
        LOOPSCOPE_VALUE("autosave_ms", strcmp(bug, "stall") == 0 && frame % 180 == 101 ? 70 : 0);
        if (strcmp(bug, "stall") == 0 && frame % 180 == 100) {
            LOOPSCOPE_MARK("autosave");
            work += 0.080;
        }
        delta = work > step ? work : step;
    }
    return 0;
}
