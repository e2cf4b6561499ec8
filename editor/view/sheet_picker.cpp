#include "editor/view/sheet_picker.h"

#include "editor/art/game_art.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMouseEvent>
#include <QPainter>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>

namespace loopscope {
namespace {

/// A sheet, enlarged, under a grid of its tiles. A click or Enter accepts the dialog.
class SheetView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SheetView)

public:
    SheetView(const QImage& sheet, QDialog& dialog)
        : m_sheet(sheet),
          m_dialog(dialog),
          m_zoom(std::clamp(560 / std::max(sheet.width(), sheet.height()), 1, 8))
    {
        setObjectName("sheet");
        setAccessibleName(tr("Tile sheet"));
        setFixedSize(sheet.size() * m_zoom);
        setMouseTracking(true);
        setFocusPolicy(Qt::StrongFocus);
    }

    void setGrid(QSize tile, int margin, int spacing)
    {
        m_first = {QPoint(margin, margin), tile};
        m_pitch = tile + QSize(spacing, spacing);
        m_place = {};
        update();
    }

    QRect tile() const { return tileAt(m_place) & m_sheet.rect(); }

private:
    QRect tileAt(QPoint place) const
    {
        return m_first.translated(place.x() * m_pitch.width(), place.y() * m_pitch.height());
    }
    QRect onScreen(const QRect& area) const { return {area.topLeft() * m_zoom, area.size() * m_zoom}; }

    void moveTo(QPoint place)
    {
        if (place.x() >= 0 && place.y() >= 0 && m_sheet.rect().contains(tileAt(place)))
            m_place = place;
        update();
    }

    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), art::skyColour());
        painter.drawImage(rect(), m_sheet);
        const QColor line(255, 255, 255, 70);
        for (int x = m_first.x(); x < m_sheet.width(); x += m_pitch.width())
            painter.fillRect(x * m_zoom, 0, 1, height(), line);
        for (int y = m_first.y(); y < m_sheet.height(); y += m_pitch.height())
            painter.fillRect(0, y * m_zoom, width(), 1, line);
        painter.setPen(QPen(Qt::white, 2));
        painter.drawRect(onScreen(tile()).adjusted(1, 1, -1, -1));
    }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        const QPointF at = event->position() / m_zoom - m_first.topLeft();
        moveTo({static_cast<int>(at.x()) / m_pitch.width(), static_cast<int>(at.y()) / m_pitch.height()});
    }

    void mouseReleaseEvent(QMouseEvent* event) override
    {
        mouseMoveEvent(event);
        m_dialog.accept();
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        const std::map<int, QPoint> moves{
            {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
        if (moves.contains(event->key()))
            moveTo(m_place + moves.at(event->key()));
        else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            m_dialog.accept();
        else
            QWidget::keyPressEvent(event);
    }

    QImage m_sheet;
    QDialog& m_dialog;
    int m_zoom;
    QRect m_first;
    QSize m_pitch{1, 1};
    QPoint m_place;
};

QSize likelyTileSize(QSize sheet)
{
    const int shorter = std::min(sheet.width(), sheet.height());
    const int longer = std::max(sheet.width(), sheet.height());
    if (shorter == 64 && longer % 32 == 0 && longer < 4 * shorter)
        return {32, 32}; // likelier than a strip of so few large tiles
    if (shorter <= 64 && longer % shorter == 0)
        return {shorter, shorter};
    return {16, 16};
}

} // namespace

std::optional<QRect> askForTileOf(QWidget* parent, const QImage& sheet, const QString& forWhat, QRect last)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(SheetView::tr("Click the Tile for %1").arg(forWhat));
    auto* view = new SheetView(sheet, dialog);
    auto* row = new QHBoxLayout;
    const QSize size = last.isNull() ? likelyTileSize(sheet.size()) : last.size();
    std::vector<QSpinBox*> boxes;
    const auto applyGrid = [&] {
        view->setGrid({boxes[0]->value(), boxes[1]->value()}, boxes[2]->value(), boxes[3]->value());
    };
    for (const auto& [title, value] : {std::pair(SheetView::tr("&Width"), size.width()),
                                       {SheetView::tr("&Height"), size.height()},
                                       {SheetView::tr("&Margin"), 0},
                                       {SheetView::tr("&Spacing"), 0}}) {
        QSpinBox* box = boxes.emplace_back(new QSpinBox);
        box->setRange(value > 0 ? 1 : 0, 4096);
        box->setValue(value);
        auto* label = new QLabel(title);
        label->setBuddy(box);
        row->addWidget(label);
        row->addWidget(box, 1);
        QObject::connect(box, &QSpinBox::valueChanged, view, applyGrid);
    }
    applyGrid();
    auto* scroll = new QScrollArea;
    scroll->setWidget(view);
    scroll->setAlignment(Qt::AlignCenter);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    constexpr int wholePicture = QDialog::Accepted + 1;
    QObject::connect(
        buttons->addButton(SheetView::tr("Use the Whole &Picture"), QDialogButtonBox::ActionRole),
        &QPushButton::clicked, &dialog, [&] { dialog.done(wholePicture); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    for (QPushButton* button : buttons->findChildren<QPushButton*>())
        button->setAutoDefault(false);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addLayout(row);
    layout->addWidget(scroll);
    layout->addWidget(buttons);
    dialog.resize(620, 480);
    view->setFocus();
    const int result = dialog.exec();
    if (result == QDialog::Rejected)
        return std::nullopt;
    return result == wholePicture ? QRect() : view->tile();
}

} // namespace loopscope
