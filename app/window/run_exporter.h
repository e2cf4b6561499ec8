#pragma once

#include <QObject>

class QMenu;

namespace loopscope {

class GraphPanel;
class RecentFiles;
class Transport;

/// Saves the window's run as a recording, a table, a trace or a picture.
class RunExporter : public QObject {
    Q_OBJECT

public:
    RunExporter(Transport& transport, const GraphPanel& graphs, const RecentFiles& recent, QWidget* window);

    void fillMenu(QMenu& menu);
    /// In the format of the extension. Throws InputError.
    void exportTo(const QString& path) const;

private:
    void askToExport(const QString& title, const QString& extension);

    Transport& m_transport;
    const GraphPanel& m_graphs;
    const RecentFiles& m_recent;
    QWidget* m_window;
};

} // namespace loopscope
