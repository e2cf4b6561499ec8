/* The bug: every three seconds it saves all 70 fields in one frame. Mended, it saves one in each. */
#include "made_up_time.h"

int main(int argc, char** argv)
{
    const double step = 1.0 / 60;
    const int fieldsAtOnce = isMended(argc, argv) ? 1 : 70;
    double accumulator = step / 2;
    int unsaved = 0;
    for (int frame = 0; frame < 900; ++frame) {
        const double delta = present();
        LOOPSCOPE_FRAME(delta);
        LOOPSCOPE_BEGIN("crops");
        for (accumulator += delta; accumulator >= step; accumulator -= step) {
            LOOPSCOPE_STEP(step);
            work(0.002);
        }
        LOOPSCOPE_END("crops");
        LOOPSCOPE_VALUE("accumulator_ms", accumulator * 1000);
        if (frame % 180 == 100) {
            LOOPSCOPE_MARK("end of the day");
            puts("writing farm.sav");
            unsaved = 70;
        }
        LOOPSCOPE_BEGIN("autosave");
        for (int saved = 0; saved < fieldsAtOnce && unsaved > 0; ++saved, --unsaved)
            work(0.001);
        LOOPSCOPE_END("autosave");
    }
}
