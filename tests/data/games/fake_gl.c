/* Stands in for GL and SDL, so that `record` can be tested without a display. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

void glXSwapBuffers(void* display, unsigned long drawable)
{
    if (display != NULL && drawable == 1)
        usleep(200000);
}

unsigned eglSwapBuffers(void* display, void* surface)
{
    errno = EDOM;
    return display == surface ? 42 : 0;
}

void SDL_GL_SwapWindow(void* window)
{
    glXSwapBuffers(NULL, (unsigned long)window + 1);
}

static void hiddenSwap(void) {}

void* eglGetProcAddress(const char* name)
{
    return strcmp(name, "eglSwapBuffersWithDamageKHR") == 0 ? (void*)hiddenSwap : NULL;
}
