/* The bug: its accumulator counts in whole milliseconds, so a step of 1/60 s takes only 16 from it. */
#include "made_up_time.h"

int main(int argc, char** argv)
{
    const double step = 1.0 / 60;
    const double stepMs = isMended(argc, argv) ? step * 1000 : (int)(step * 1000);
    double accumulatorMs = 8, ball = 0, speed = 300;
    for (int frame = 0; frame < 900; ++frame) {
        const double delta = present();
        LOOPSCOPE_FRAME(delta);
        for (accumulatorMs += delta * 1000; accumulatorMs >= stepMs; accumulatorMs -= stepMs) {
            LOOPSCOPE_STEP(step);
            ball += speed * step;
            speed = ball < 0 ? 300 : ball > 640 ? -300 : speed;
            work(0.001);
        }
        LOOPSCOPE_VALUE("accumulator_ms", accumulatorMs);
        LOOPSCOPE_VALUE("ball", ball);
    }
}
