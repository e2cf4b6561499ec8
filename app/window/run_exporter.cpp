#include "app/window/run_exporter.h"

#include "app/graphs/graph_panel.h"
#include "app/graphs/run_graphs.h"
#include "app/session/session.h"
#include "app/store/exports.h"
#include "app/store/input_files.h"
#include "app/window/actions.h"
#include "app/window/file_opener.h"
#include "core/qt/file_identity.h"
#include "core/qt/file_io.h"

#include <QFileInfo>

namespace loopscope {

RunExporter::RunExporter(Session& session, const GraphPanel& graphs, const RecentFiles& recent,
                         const InputFiles& inputs, QWidget* window)
    : QObject(window),
      m_session(session),
      m_graphs(graphs),
      m_recent(recent),
      m_inputs(inputs),
      m_window(window)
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
    add(exports, tr("&Report…"),
        tr("A web page to send: the lanes side by side, the graphs and the findings"), "html");
    add(exports, tr("&CSV…"), tr("The selected lane, a row for each frame"), "csv");
    add(exports, tr("Chrome &Trace…"), tr("All lanes, for Perfetto"), "json");
    add(exports, tr("&Picture of the Graphs…"), tr("The graphs from start to end, as a PNG"), "png");
}

void RunExporter::exportTo(const QString& path, int lane) const
{
    refuseToOverwrite(path, m_inputs.all());
    const Run& run = m_session.run();
    const auto drawGraphs = [&](QSize size, const QPalette& palette) {
        // A picture cannot be scrolled, so it grows with the graphs, as far as Qt can paint.
        constexpr int leastGraphHeight = 80;
        constexpr int tallestPaintable = 32'000;
        const QStringList graphs = m_graphs.shownGraphs();
        const int needed = std::min(leastGraphHeight * static_cast<int>(graphs.size()), tallestPaintable);
        return pictureOfRun(run, size.expandedTo({0, needed}), palette, graphs);
    };
    exportRun({run, m_session.running(), drawGraphs, lane,
               m_session.running().frames.isEndless() ? std::nullopt : m_graphs.selection()},
              path);
    if (run.hasDroppedTraces())
        m_session.announce(QString::fromStdString(whatWasDropped(run)));
}

void RunExporter::askToExport(const QString& title, const QString& extension)
{
    m_session.transport().pause(); // writing would stall a frame
    const Frames frames = m_session.scenario().frames;
    // Not the capture's own name, which a CSV would replace.
    const QString name = frames.isOfAnotherProgram()
                             ? QFileInfo(QString::fromStdString(frames.name)).completeBaseName() + "-run"
                             : "run";
    const QString path = askWhereToSave(m_window, title, m_recent.folder() + '/' + name + '.' + extension);
    if (path.isEmpty())
        return;
    try {
        exportTo(path, m_session.inspectedLane());
        if (!m_session.run().hasDroppedTraces()) // or that notice stays up
            m_session.announce(tr("Saved %1").arg(path));
    } catch (const InputError& error) {
        showProblem(m_window, QString::fromUtf8(error.what()));
    }
}

} // namespace loopscope
