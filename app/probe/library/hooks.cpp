// Stands between a game and the present calls of GLX, EGL and SDL, however the game finds them: by linking,
// through dlsym, or through GL's own lookup functions.
#include "app/probe/library/present_timer.h"

#include <climits>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <utility>

namespace loopscope::probe {
namespace {

/// Every hooked function takes at most four integers or pointers, and returns at most one. So a single
/// signature passes on the arguments and the result of each, and no library's headers are needed.
using Word = std::uintptr_t;
using Function = Word (*)(Word, Word, Word, Word);
using Dlsym = void* (*)(void*, const char*);

enum class Kind {
    PresentsFirst,  ///< its first argument is the surface
    PresentsSecond, ///< its second is
    LooksUp,        ///< it finds a function by name
};

// clang-format off
#define LOOPSCOPE_HOOKS(HOOK) \
    HOOK(glXSwapBuffers, PresentsSecond) \
    HOOK(eglSwapBuffers, PresentsSecond) \
    HOOK(eglSwapBuffersWithDamageKHR, PresentsSecond) \
    HOOK(eglSwapBuffersWithDamageEXT, PresentsSecond) \
    HOOK(SDL_GL_SwapWindow, PresentsFirst) \
    HOOK(SDL_RenderPresent, PresentsFirst) \
    HOOK(SDL_UpdateWindowSurface, PresentsFirst) \
    HOOK(SDL_UpdateWindowSurfaceRects, PresentsFirst) \
    HOOK(glXGetProcAddress, LooksUp) \
    HOOK(glXGetProcAddressARB, LooksUp) \
    HOOK(eglGetProcAddress, LooksUp)
// clang-format on

struct Hook {
    const char* name;
    Kind kind;
};

#define LOOPSCOPE_ROW(name, kind) Hook{#name, Kind::kind},
constexpr std::array hooks{LOOPSCOPE_HOOKS(LOOPSCOPE_ROW)};

/// Null for any other name.
const Hook* hookNamed(const char* name)
{
    for (const Hook& hook : hooks) {
        if (name != nullptr && name[0] == hook.name[0] && std::strcmp(name, hook.name) == 0)
            return &hook;
    }
    return nullptr;
}

Dlsym realDlsym()
{
    static std::atomic<void*> known = nullptr;
    // The first is glibc's current version. The others are the oldest on each kind of processor.
    for (const char* version : {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.0", "GLIBC_2.4"}) {
        if (known == nullptr)
            known = dlvsym(RTLD_NEXT, "dlsym", version);
    }
    return reinterpret_cast<Dlsym>(known.load());
}

bool isOurs(void* function)
{
    Dl_info theirs{};
    Dl_info ours{};
    return dladdr(function, &theirs) != 0 && dladdr(hooks.data(), &ours) != 0 &&
           theirs.dli_fbase == ours.dli_fbase;
}

/// We keep the function's address, so its library must not be unloaded.
void keepLoaded(void* function)
{
    if (Dl_info about{}; dladdr(function, &about) != 0)
        dlopen(about.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

/// A library cannot be opened while the list of them is being walked, so the names are fetched one by one.
struct LoadedLibrary {
    int toSkip = 0;
    std::array<char, PATH_MAX> path{};

    bool fetch(int index)
    {
        toSkip = index;
        const auto visit = [](dl_phdr_info* about, std::size_t, void* self) {
            auto& library = *static_cast<LoadedLibrary*>(self);
            if (library.toSkip-- > 0)
                return 0;
            std::strncpy(library.path.data(), about->dlpi_name, library.path.size() - 1);
            return 1;
        };
        return dl_iterate_phdr(visit, this) != 0;
    }
};

/// What the game would have called without us. A library that a plug-in brought with it, as pygame brings
/// SDL, is not among those that RTLD_NEXT searches.
void* findReal(const char* name)
{
    const KeptErrno kept;
    void* real = realDlsym()(RTLD_NEXT, name);
    LoadedLibrary library;
    for (int index = 1; real == nullptr && library.fetch(index); ++index) {
        if (void* handle = dlopen(library.path.data(), RTLD_LAZY | RTLD_NOLOAD)) {
            void* found = realDlsym()(handle, name);
            real = isOurs(found) ? nullptr : found;
            dlclose(handle);
        }
    }
    keepLoaded(real);
    dlerror(); // our failed lookups are not the game's
    return real;
}

void* wrapped(void* real, const Hook* hook);

Word callThrough(void* real, Kind kind, Word a, Word b, Word c, Word d)
{
    const auto function = reinterpret_cast<Function>(real);
    if (kind == Kind::LooksUp) {
        // NOLINTBEGIN(performance-no-int-to-ptr): these words are pointers
        return reinterpret_cast<Word>(wrapped(reinterpret_cast<void*>(function(a, b, c, d)),
                                              hookNamed(reinterpret_cast<const char*>(a))));
        // NOLINTEND(performance-no-int-to-ptr)
    }
    const PresentTimer timer(kind == Kind::PresentsFirst ? a : b);
    return function(a, b, c, d);
}

/// A function that the game looked up. Each has a wrapper of its own, since two libraries can have one name
/// for different functions, as SDL 2 and 3 do.
struct Binding {
    std::atomic<void*> real;
    std::atomic<Kind> kind;
};

std::array<Binding, 48> bindings;

template <std::size_t Index>
Word callBinding(Word a, Word b, Word c, Word d)
{
    return callThrough(bindings[Index].real, bindings[Index].kind, a, b, c, d);
}

constexpr auto wrappers = []<std::size_t... Index>(std::index_sequence<Index...>) {
    return std::array{&callBinding<Index>...};
}(std::make_index_sequence<std::tuple_size_v<decltype(bindings)>>());

void* wrapped(void* real, const Hook* hook)
{
    const KeptErrno kept;
    if (real == nullptr || hook == nullptr || isOurs(real))
        return real;
    for (std::size_t index = 0; index < bindings.size(); ++index) {
        void* bound = nullptr;
        if (bindings[index].real.compare_exchange_strong(bound, real)) {
            keepLoaded(real);
            dlerror();
        } else if (bound != real) {
            continue;
        }
        bindings[index].kind = hook->kind;
        return reinterpret_cast<void*>(wrappers[index]);
    }
    return real;
}

[[gnu::noinline]] void* lookUpHooked(void* handle, const Hook& hook)
{
    void* found = realDlsym()(handle, hook.name);
    if (found == nullptr || !isOurs(found))
        return wrapped(found, &hook);
    // A game that asks whether it has EGL must not be told so just because we have the name.
    void* real = findReal(hook.name);
    void* volatile result = real != nullptr ? wrapped(real, &hook) : realDlsym()(RTLD_NEXT, hook.name);
    return result;
}

Word callLinked(std::atomic<void*>& real, const Hook& hook, Word a, Word b, Word c, Word d)
{
    if (real == nullptr)
        real = findReal(hook.name);
    return real != nullptr ? callThrough(real, hook.kind, a, b, c, d) : 0;
}

} // namespace

#define LOOPSCOPE_EXPORT(name, kind)                                                                         \
    extern "C" [[gnu::visibility("default")]] Word name(Word a, Word b, Word c, Word d)                      \
    {                                                                                                        \
        static std::atomic<void*> real = nullptr;                                                            \
        return callLinked(real, {#name, Kind::kind}, a, b, c, d);                                            \
    }
LOOPSCOPE_HOOKS(LOOPSCOPE_EXPORT) // NOLINT(readability-identifier-naming): the names are the libraries' own

} // namespace loopscope::probe

/// The real dlsym decides where to search by who called it. So it must be reached by a tail call, which is
/// why this library is always optimised.
extern "C" [[gnu::visibility("default")]] void* dlsym(void* handle, const char* name) noexcept
{
    using namespace loopscope::probe;
    if (const Hook* hook = handle != RTLD_NEXT ? hookNamed(name) : nullptr)
        return lookUpHooked(handle, *hook);
    return realDlsym()(handle, name);
}
