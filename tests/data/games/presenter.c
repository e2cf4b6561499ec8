/* Presents 21 pictures, and so 20 frames, through fake_gl.c. Usage: presenter HOW [LIBRARY] */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

typedef unsigned Swap(void*, void*);
__attribute__((weak)) Swap glXSwapBuffers, eglSwapBuffers, SDL_GL_SwapWindow;

static void spin(double seconds)
{
    for (const clock_t end = clock() + (clock_t)(seconds * CLOCKS_PER_SEC); clock() < end;) {
    }
}

int main(int argc, char** argv)
{
#define IS(how) (strcmp(argv[1], how) == 0)
    void* const surface = (void*)1;
    void* const library = argc > 2 ? dlopen(argv[2], RTLD_NOW | RTLD_LOCAL) : NULL;
    Swap* swap = IS("sdl") ? SDL_GL_SwapWindow : glXSwapBuffers;
    if (IS("dlsym"))
        swap = (Swap*)dlsym(library, "SDL_GL_SwapWindow");
    if (IS("getproc"))
        swap = ((Swap * (*)(const char*)) dlsym(library, "eglGetProcAddress"))("eglSwapBuffersWithDamageKHR");
    if (IS("stubborn"))
        signal(SIGTERM, SIG_IGN);
    if (IS("asks")) {
        printf("%d %d\n", dlsym(RTLD_DEFAULT, "eglSwapBuffers") != NULL, dlsym(RTLD_NEXT, "puts") != NULL);
        return 0;
    }
    for (int frame = 0; frame <= (IS("flood") ? 100000 : 20); ++frame) {
        if (IS("stalls") && frame == 5)
            spin(0.2);
        if (IS("stalls") && frame == 10 && puts("waiting for the server") > 0)
            usleep(200000);
        errno = ERANGE;
        swap(IS("stalls") && frame == 15 ? surface : NULL, surface);
        if (errno != ERANGE)
            return 3;
    }
    if (IS("egl") && (eglSwapBuffers(surface, surface) != 42 || errno != EDOM))
        return 4;
    fputs("done\r\n\tno line break", stdout);
    fflush(stdout);
    fputs("a complaint\n", stderr);
    if (IS("crashes"))
        raise(SIGKILL);
    while (IS("stubborn") || IS("waits"))
        pause();
    return 0;
}
