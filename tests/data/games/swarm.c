/* The bug: each bee looks at every other, so a step comes to cost more than it simulates. Mended, each looks
 * at twenty. */
#include "made_up_time.h"

int main(int argc, char** argv)
{
    const double step = 1.0 / 60;
    double accumulator = step / 2;
    for (int frame = 0; frame < 700; ++frame) {
        const int bees = frame < 600 ? 100 : 500;
        const double delta = present();
        int steps = 0;
        LOOPSCOPE_FRAME(delta);
        for (accumulator += delta; accumulator >= step && steps < 8; accumulator -= step, ++steps) {
            LOOPSCOPE_STEP(step);
            LOOPSCOPE_BEGIN("flocking");
            work(1e-7 * bees * (isMended(argc, argv) ? 20 : bees));
            LOOPSCOPE_END("flocking");
        }
        accumulator = steps == 8 ? 0 : accumulator;
        LOOPSCOPE_VALUE("accumulator_ms", accumulator * 1000);
        LOOPSCOPE_VALUE("bees", bees);
    }
}
