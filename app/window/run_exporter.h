#pragma once

#include <QObject>

class QMenu;

namespace loopscope {

class GraphPanel;
class InputFiles;
class RecentFiles;
class Session;

/// Saves the window's run as a recording, a table, a trace, a picture or a report.
class RunExporter : public QObject {
    Q_OBJECT

public:
    RunExporter(Session& session, const GraphPanel& graphs, const RecentFiles& recent,
                const InputFiles& inputs, QWidget* window);

    void fillMenu(QMenu& menu);
    /// In the format of the extension; a CSV is of `lane`. Throws InputError.
    void exportTo(const QString& path, int lane = 0) const;

private:
    void askToExport(const QString& title, const QString& extension);

    Session& m_session;
    const GraphPanel& m_graphs;
    const RecentFiles& m_recent;
    const InputFiles& m_inputs;
    QWidget* m_window;
};

} // namespace loopscope
