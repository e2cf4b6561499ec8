#pragma once

#include "app/panels/capture_dialog.h"
#include "app/panels/progress_strip.h"

#include <QWidget>

#include <deque>

namespace loopscope {

class CaptureFollower;
class Session;

/// Brings captures and recordings into a session. As a widget it is the status bar's progress and Cancel.
class CaptureOpener : public ProgressStrip {
    Q_OBJECT

public:
    explicit CaptureOpener(Session& session);
    ~CaptureOpener() override;

    /// Loads in the background, then asks how to use it.
    void load(const QString& path, const CaptureOptions& options = {});
    /// Uses a file that has been read, as proposed and without a question. Throws InputError if one is
    /// needed.
    void use(const LoadedFile& file, bool overlay);
    void follow(const QString& path, const CaptureOptions& options);

signals:
    /// Just before the session's frames are replaced.
    void replacingRun();
    void followingFailed(const QString& message);

private:
    void showProgress();
    void askAboutNext();
    void apply(const CaptureChoice& choice);

    Session& m_session;
    CaptureLoader m_loader;
    std::unique_ptr<CaptureFollower> m_follower;
    std::deque<LoadedFile> m_waiting;
    bool m_isAsking = false;
    std::string m_lastEngine;
};

} // namespace loopscope
