/* The C half of a game whose other half is in checks.cpp. The two must share one log. */
#include <loopscope/log.h>

void takeTimedStep(void);

void takeTimedStep(void)
{
    const double began = loopscopeNowMs();
    LOOPSCOPE_BEGIN("physics");
    while (loopscopeNowMs() <= began) {
    }
    LOOPSCOPE_STEP(0.01);
    LOOPSCOPE_END("physics");
}
