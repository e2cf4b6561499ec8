// Tells TSan of the order that QThreadPool keeps with locks which TSan cannot see.

#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

#include <dlfcn.h>

namespace {

template <typename Function>
Function* qtsOwn(const char* symbol)
{
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, symbol));
}

} // namespace

void QThreadPool::start(std::function<void()> functionToRun, int priority)
{
    static auto* const start =
        qtsOwn<void(QThreadPool*, QRunnable*, int)>("_ZN11QThreadPool5startEP9QRunnablei");
    auto* task = new std::function<void()>(std::move(functionToRun));
    QRunnable* runnable = QRunnable::create([this, task] {
        __tsan_acquire(task);
        (*task)();
        delete task;
        __tsan_release(this);
    });
    __tsan_release(task);
    start(this, runnable, priority);
}

bool QThreadPool::waitForDone(int msecs)
{
    static auto* const wait = qtsOwn<bool(QThreadPool*, int)>("_ZN11QThreadPool11waitForDoneEi");
    const bool isDone = wait(this, msecs);
    __tsan_acquire(this);
    return isDone;
}
