#pragma once

#include <QDialog>
#include <QList>
#include <QObject>

class QAction;
class QDoubleSpinBox;
class QMenu;

namespace loopscope {

class Graph;

/// Asks for a fixed range for a graph's y axis.
class RangeDialog : public QDialog {
    Q_OBJECT

public:
    RangeDialog(const Graph& graph, QWidget* parent);

    double low() const;
    double high() const;

private:
    QDoubleSpinBox* m_high;
    QDoubleSpinBox* m_low;
};

class GraphStack;
class TimeNavigator;

/// The timeline's actions, and the menus that hold them.
class GraphActions : public QObject {
    Q_OBJECT

public:
    /// Menus and dialogs belong to `widget`.
    GraphActions(QWidget& widget, GraphStack& stack, TimeNavigator& navigator);

    QAction* fit() const { return m_fit; }
    QAction* live() const { return m_live; }
    QAction* channels() const { return m_channels; }
    /// Ticks and enables them to match the graphs and the view.
    void update();

    void addTo(QMenu* menu);
    /// It starts with the axis of `graph`; if that is null, with a menu of every graph's.
    void popUp(QPoint globalPosition, Graph* graph);

signals:
    void graphsRequested(const QStringList& keys);
    void axisChanged();
    void zoomRequested(double factor);

private:
    void addGraphActions();
    void addAxesMenu(QMenu* menu);
    void addAxisActions(QMenu* menu, Graph& graph);
    void askForRange(Graph& graph);
    void askForChannels();
    void setGraphShown(const QString& key, bool shown);

    QWidget& m_widget;
    GraphStack& m_stack;
    TimeNavigator& m_navigator;
    QList<QAction*> m_graphActions;
    QList<QAction*> m_viewActions;
    QList<QAction*> m_selectionActions;
    QAction* m_fit = nullptr;
    QAction* m_live = nullptr;
    QAction* m_channels = nullptr;
};

} // namespace loopscope
