#pragma once

#include <QCache>
#include <QFont>
#include <QImage>

namespace loopscope {

/// The stage's words, painted once and kept, since laying out text costs more than all the rest of a frame.
/// The images are in device pixels.
class Captions {
public:
    void setStyle(const QFont& font, double pixelRatio);
    int lineHeight() const;

    /// One line on a dark pill, cut to fit `widest`, with a dot of `colour` if that is valid.
    QImage pill(const QString& text, int widest, const QColor& colour = {});
    /// Hearts and coins. `lives` below 0 leaves the hearts out.
    QImage score(int lives, int coinsTaken, int coins);
    QImage banner(const QString& title, const QString& detail, const QColor& colour, int widest);

private:
    QImage cached(const QString& key, const std::function<QImage()>& make);

    QFont m_font;
    QCache<QString, QImage> m_images{64};
};

} // namespace loopscope
