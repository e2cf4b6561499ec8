#pragma once

#include "app/captures/capture.h"
#include "core/run/measured_loop.h"

#include <QObject>

#include <map>

namespace loopscope {

class CaptureFollower;
class Session;

/// Brings a running game's frames into a session as they come, and its own steps if it logs them.
class Following : public QObject {
    Q_OBJECT

public:
    /// "-" is standard input. `name` is for people, and the path serves if it is empty.
    Following(Session& session, const QString& path, const CaptureOptions& options, const QString& name = {});
    ~Following() override;

    /// The session is to start a run on these.
    const Frames& frames() const { return m_frames; }

signals:
    void ended();
    void failed(const QString& message);

private:
    void extend(const Measurements& arrived);
    void finish();
    void settleDisplay();
    void proposeOwnLoop();
    void giveSteps();
    void warn(const QString& warning);

    Session& m_session;
    std::shared_ptr<Measurements> m_log = std::make_shared<Measurements>();
    std::shared_ptr<Deltas> m_starts; ///< null if its loops are to read the presents
    Frames m_frames;
    std::map<std::string, MeasuredLoop> m_loops; ///< by spec, for the lanes that play the game's steps
    std::unique_ptr<CaptureFollower> m_follower;
};

} // namespace loopscope
