#pragma once

#include "app/panels/capture_dialog.h"
#include "app/panels/progress_strip.h"

#include <QSet>
#include <QWidget>

#include <deque>

namespace loopscope {

class Following;
class Session;

/// Brings captures and recordings into a session. As a widget it is the status bar's progress and Cancel.
class CaptureOpener : public ProgressStrip {
    Q_OBJECT

public:
    explicit CaptureOpener(Session& session);
    ~CaptureOpener() override;

    /// Loads in the background, then asks how to use it. `overlay` is the answer to propose.
    void load(const QString& path, const CaptureOptions& options = {}, bool overlay = false);
    /// Uses a file that has been read, as proposed and without a question. Throws InputError if one is
    /// needed. Unless it `keepsLoops`, which the user has then named, only its own loop runs on it.
    void use(const LoadedFile& file, bool overlay, bool keepsLoops = false);
    void follow(const QString& path, const CaptureOptions& options, bool keepsLoops = false,
                const QString& name = {});
    void stopFollowing();

signals:
    /// Just before the session's frames are replaced.
    void replacingRun();
    void followingFailed(const QString& message);
    void followingEnded();
    /// Other frames have taken the place of those that were followed.
    void followingDropped();

private:
    void showProgress();
    void askAboutNext();
    void apply(const CaptureChoice& choice, bool keepsLoops);

    Session& m_session;
    CaptureLoader m_loader;
    std::unique_ptr<Following> m_following;
    std::deque<LoadedFile> m_waiting;
    QSet<QString> m_toOverlay; ///< paths
    bool m_isAsking = false;
    std::string m_lastEngine;
};

} // namespace loopscope
