#include "app/cli/command_line.h"

int main(int argc, char* argv[])
{
    return loopscope::runCommandLine(argc, argv, LOOPSCOPE_VERSION);
}
