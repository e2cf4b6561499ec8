#include "app/window/run_exporter.h"

#include "app/files/exports.h"
#include "app/graphs/graph_panel.h"
#include "app/live/transport.h"
#include "app/window/actions.h"
#include "app/window/recent_files.h"

namespace loopscope {

RunExporter::RunExporter(Transport& transport, const GraphPanel& graphs, const RecentFiles& recent,
                         QWidget* window)
    : QObject(window), m_transport(transport), m_graphs(graphs), m_recent(recent), m_window(window)
{
}

void RunExporter::fillMenu(QMenu& menu)
{
    const auto add = [this](QMenu& to, const QString& text, const QString& tip, const QString& extension) {
        to.addAction(makeAction(m_window, text, tip, {}, [this, text, extension] {
            askToExport(QString(text).remove('&').remove(u'…'), extension);
        }));
    };
    add(menu, tr("Save Re&cording…"), tr("Keep the whole run, to replay exactly"), "loopscope");
    QMenu& exports = *menu.addMenu(tr("&Export Run"));
    add(exports, tr("&CSV…"), tr("The first lane, a row for each frame"), "csv");
    add(exports, tr("Chrome &Trace…"), tr("All lanes, for Perfetto"), "json");
    add(exports, tr("&Picture of the Graphs…"), tr("The whole run as a PNG"), "png");
}

void RunExporter::exportTo(const QString& path) const
{
    exportRun(m_transport.run(), path, {&m_transport.costs(), m_graphs.shownGraphs()});
}

void RunExporter::askToExport(const QString& title, const QString& extension)
{
    m_transport.pause(); // writing would stall a frame
    const QString path = askWhereToSave(m_window, title, m_recent.folder() + "/run." + extension);
    if (path.isEmpty())
        return;
    try {
        exportTo(path);
        emit m_transport.notice(tr("Saved %1").arg(path));
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

} // namespace loopscope
